//! Potential heuristics: a weight for each fact, such that no operator lowers their sum by more than its cost.
//!
//! A linear program finds the weights that are best for one state. They are rounded, and then checked in integers.

use super::builder::Context;
use super::simplex::maximize;
use crate::effort::{Effort, Exhausted};
use crate::packed::Field;
use crate::task::{Cell, Condition, Operator, Value};

const MOST_OPERATORS: usize = 2000;
const MOST_FACTS: usize = 1000;
/// How many functions are added up at once.
const LANES: usize = 16;
/// Weights are in these parts of a cost. It has many divisors, so most solutions need no rounding.
const SCALE: i64 = 5040;
/// The program for a dead end has no optimum, so its potential is held to this many moves.
const HIGHEST: f64 = 1000.0;
/// The most states for which weights are sought.
const MOST_TRIES: usize = 64;

/// The greatest of several potentials.
#[derive(Clone)]
pub struct Potentials {
    /// Each cell, with the position of its first fact.
    cells: Vec<(Field, usize)>,
    /// For each fact, its weight in each function.
    weights: Vec<[i32; LANES]>,
    /// Minus the greatest sum in a goal state.
    offsets: [i32; LANES],
    count: usize,
}

/// An operator, as the facts that it ends, the facts that it begins, and its cost.
type Change = (Vec<usize>, Vec<usize>, u64);

/// The constraints on the weights.
struct Program {
    facts: usize,
    changes: Vec<Change>,
    /// For each alternative of the goal and each cell, the facts of which one holds.
    goals: Vec<Vec<Vec<usize>>>,
}

impl Potentials {
    /// `None` if the task is too large. It keeps the functions that it has when `effort` runs out.
    pub fn new(context: &Context, effort: &mut Effort) -> Result<Option<Self>, Exhausted> {
        let (task, mut firsts, mut facts) = (context.task, vec![0; context.task.domains.len()], 0);
        for cell in task.varying_cells() {
            (firsts[cell], facts) = (facts, facts + task.domains[cell].end());
        }
        let Some(program) = Program::new(context, facts, &|cell, value| firsts[cell] + usize::from(value))
        else {
            return Ok(None);
        };
        let cells = task.varying_cells().map(|cell| (context.layout.fields[cell], firsts[cell])).collect();
        let mut all = Self { cells, weights: vec![[0; LANES]; facts], offsets: [0; LANES], count: 0 };
        let (rows, samples) = (program.rows(), &context.samples.states);
        for state in samples.iter().step_by(samples.len().div_ceil(MOST_TRIES)) {
            let held =
                Vec::from_iter(all.cells.iter().map(|&(field, first)| first + usize::from(field.get(state))));
            let (weights, offset) =
                match program.solve(&rows, &held, HIGHEST * context.samples.move_cost as f64, effort) {
                    Ok(Some(function)) => function,
                    Ok(None) => continue,
                    Err(Exhausted) if all.count == 0 => return Err(Exhausted),
                    Err(Exhausted) => break,
                };
            let before = all.clone();
            all.weights.iter_mut().zip(weights).for_each(|(lanes, weight)| lanes[before.count] = weight);
            (all.offsets[before.count], all.count) = (offset, before.count + 1);
            if all.estimate(state) <= before.estimate(state) {
                all = before;
            } else if all.count == LANES {
                break;
            }
        }
        Ok(Some(all))
    }

    #[inline]
    pub fn estimate(&self, words: &[u64]) -> u64 {
        let mut sums = self.offsets;
        for &(field, first) in &self.cells {
            sums.iter_mut()
                .zip(&self.weights[first + usize::from(field.get(words))])
                .for_each(|(sum, weight)| *sum += weight);
        }
        (sums.into_iter().fold(0, i32::max) as u64).div_ceil(SCALE as u64)
    }

    pub fn len(&self) -> usize {
        self.count
    }

    /// The work of an estimate.
    pub fn steps(&self) -> u64 {
        1 + self.cells.len() as u64 / 6
    }
}

impl Program {
    fn new(context: &Context, facts: usize, fact: &dyn Fn(Cell, Value) -> usize) -> Option<Self> {
        let (task, mut changes) = (context.task, Vec::new());
        if facts > MOST_FACTS || task.operators.len() > MOST_OPERATORS {
            return None;
        }
        for operator in &task.operators {
            let cells = operator.effect_cells();
            if operator.cases(&cells, &task.domains) > MOST_OPERATORS - changes.len() {
                return None;
            }
            operator.split(&cells, &task.domains, &mut |Operator { precondition, effects, cost }| {
                let before =
                    |cell| precondition.get(cell).and_then(|values| values.only()).expect("it was split on");
                let (ended, begun) = effects
                    .iter()
                    .map(|(cell, source)| (fact(*cell, before(*cell)), fact(*cell, source.apply(0))))
                    .unzip();
                changes.push((ended, begun, cost));
            });
        }
        // Leaving out a clause only adds goals, which is safe.
        let goals = context.goals.iter().map(|goal| {
            let units = goal.clauses.iter().filter(|clause| clause.len() == 1);
            let term = units.fold(Condition::default(), |term, clause| term.and(&clause[0]));
            let choices =
                |cell| term.allowed(cell, &task.domains).iter().map(|value| fact(cell, value)).collect();
            task.varying_cells().map(choices).collect()
        });
        Some(Self { facts, changes, goals: goals.collect() })
    }

    /// The variables are the weights, the greatest sum in a goal state, and the greatest weight of each choice of
    /// facts that a goal leaves open.
    fn rows(&self) -> Vec<Vec<f64>> {
        let mut open = Vec::from_iter(self.goals.iter().flatten().filter(|choices| choices.len() != 1));
        open.sort_unstable();
        open.dedup();
        let (total, width) = (self.facts, self.facts + 1 + open.len());
        let row = |plus: &[usize], minus: &[usize], limit| {
            let mut row = vec![0.0; width + 1];
            plus.iter().for_each(|&variable| row[variable] += 1.0);
            minus.iter().for_each(|&variable| row[variable] -= 1.0);
            row[width] = limit;
            row
        };
        let mut rows =
            Vec::from_iter(self.changes.iter().map(|(ended, begun, cost)| row(ended, begun, *cost as f64)));
        for (choices, greatest) in open.iter().zip(total + 1..) {
            rows.extend(choices.iter().map(|&fact| row(&[fact], &[greatest], 0.0)));
        }
        for goal in &self.goals {
            let variable = |choices: &Vec<usize>| {
                open.binary_search(&choices).map_or_else(|_| choices[0], |at| total + 1 + at)
            };
            rows.push(row(&Vec::from_iter(goal.iter().map(variable)), &[total], 0.0));
        }
        rows
    }

    /// The weights and the offset that are best for the state in which the facts `held` hold. `None` if rounding
    /// spoils them.
    fn solve(
        &self,
        rows: &[Vec<f64>],
        held: &[usize],
        highest: f64,
        effort: &mut Effort,
    ) -> Result<Option<(Vec<i32>, i32)>, Exhausted> {
        let Some(first) = rows.first() else { return Ok(None) };
        effort.spend(rows.len() * (4 + first.len() / 16))?;
        let mut objective = vec![0.0; first.len() - 1];
        held.iter().for_each(|&fact| objective[fact] = 1.0);
        objective[self.facts] = -1.0;
        let rows = rows.iter().cloned().chain([[&objective[..], &[highest]].concat()]).collect();
        let solution = maximize(rows, &objective, effort)?;

        // With this cap no sum overflows.
        let cap = (i64::from(i32::MAX) / (held.len() as i64 + 1)) as f64;
        let weights = Vec::from_iter(
            solution[..self.facts]
                .iter()
                .map(|weight| (weight * SCALE as f64).round().clamp(0.0, cap) as i32),
        );
        let sum = |facts: &[usize]| facts.iter().map(|&fact| i128::from(weights[fact])).sum::<i128>();
        let holds =
            |(ended, begun, cost): &Change| sum(ended) - sum(begun) <= i128::from(*cost) * i128::from(SCALE);
        let greatest = |choices: &Vec<usize>| choices.iter().map(|&fact| weights[fact]).max().unwrap_or(0);
        let in_goal = self.goals.iter().map(|goal| goal.iter().map(greatest).sum::<i32>()).max().unwrap_or(0);
        Ok(self.changes.iter().all(holds).then_some((weights, -in_goal)))
    }
}
