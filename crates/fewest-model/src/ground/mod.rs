//! Grounding: turns a program into the cells and operators of a [`Task`].
//!
//! Each move runs on expressions. When one operation needs a number, the states are split into cases, and the
//! operation runs again in each. A value that is only moved is never split on.

mod cases;
mod expression;
mod machine;

use fewest::Limits;
use fewest_operators::{Array, Condition, Effort, Exhausted, Formula, Operator, Source, Task, Value, Values};

use self::cases::Cases;
use self::expression::{Expr, Mark};
use self::machine::{Machine, Snapshot, Stop};
use crate::limits::{LARGEST_GROUNDED_CELL, LARGEST_GROUNDING, MAX_GROUNDING_STEPS};
use crate::program::{Atom, COST, Layout, Op, Program};

/// The model passes a limit of grounding.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TooLarge;

/// The block that is being run.
#[derive(Clone, Copy, PartialEq)]
enum Part {
    Goal,
    Forbid,
    Move(usize),
}

/// A case that has still to be run, from the operation at `at`.
struct Pending {
    snapshot: Snapshot,
    case: Condition,
    at: usize,
}

/// It can be interrupted, and goes on where it was.
pub struct Grounder<'p> {
    program: &'p Program,
    machine: Machine<'p>,
    part: Part,
    pending: Vec<Pending>,
    task: Task,
    /// The value that each cell's 0 stands for.
    firsts: Vec<i64>,
    /// The goal holds where one of these does.
    goals: Vec<Formula>,
    /// The bytes that the task may still take, and in all.
    room: usize,
    capacity: usize,
    spent: u64,
}

impl<'p> Grounder<'p> {
    /// It may use `memory` bytes. Without `with_goal`, no state is a goal.
    pub fn new(program: &'p Program, with_goal: bool, memory: usize) -> Result<Self, TooLarge> {
        let (mut task, mut firsts) = (Task::default(), Vec::new());
        for variable in &program.layout.variables {
            if variable.values.count > LARGEST_GROUNDED_CELL {
                return Err(TooLarge);
            }
            task.arrays.push(Array {
                first: firsts.len(),
                shape: variable.axes.iter().map(|axis| axis.count as usize).collect(),
            });
            firsts.resize(firsts.len() + variable.cells(), variable.values.first);
            task.domains.resize(firsts.len(), Values::below(variable.values.count as usize));
        }
        // Analysing the task takes as much again.
        let room = LARGEST_GROUNDING.min(memory / 3);
        let machine =
            Machine::new(program, task.domains.clone(), Effort::new(0, &Limits::default()), room / 2);
        let part = if with_goal && program.goal.is_some() { Part::Goal } else { Part::Forbid };
        let mut grounder = Self {
            program,
            machine,
            part,
            pending: Vec::new(),
            task,
            firsts,
            goals: Vec::new(),
            room,
            capacity: room,
            spent: 0,
        };
        grounder.begin(part);
        Ok(grounder)
    }

    /// Roughly the memory that it holds.
    pub fn bytes(&self) -> usize {
        self.capacity - self.room + self.machine.values.bytes()
    }

    /// The steps that the rest should take, to judge by the moves that are done.
    pub fn forecast(&self) -> Option<u64> {
        let Part::Move(done @ 1..) = self.part else { return None };
        Some(self.spent * (self.program.moves.len() - done) as u64 / done as u64)
    }

    /// Goes on for `steps`. `None` if those run out first, or the `limits` pass. The task has no starts yet.
    pub fn advance(&mut self, steps: u64, limits: &Limits) -> Result<Option<Task>, TooLarge> {
        self.machine.effort = Effort::new(steps.min(MAX_GROUNDING_STEPS.saturating_sub(self.spent)), limits);
        let outcome = self.finish();
        self.spent += self.machine.effort.spent();
        match outcome {
            Ok(()) => Ok(Some(std::mem::take(&mut self.task))),
            Err(Exhausted) if self.machine.effort.left() == 0 && self.spent < MAX_GROUNDING_STEPS => Ok(None),
            Err(Exhausted) => Err(TooLarge),
        }
    }

    fn finish(&mut self) -> Result<(), Exhausted> {
        loop {
            while let Some(pending) = self.pending.pop() {
                if let Err(Exhausted) = self.run(&pending) {
                    self.pending.push(pending);
                    return Err(Exhausted);
                }
            }
            let next = match self.part {
                Part::Goal => Part::Forbid,
                Part::Forbid => {
                    self.task.goal = self.goal()?;
                    Part::Move(0)
                }
                Part::Move(index) => Part::Move(index + 1),
            };
            if next == Part::Move(self.program.moves.len()) {
                return Ok(());
            }
            self.begin(next);
        }
    }

    fn begin(&mut self, part: Part) {
        self.part = part;
        self.machine.restore(Snapshot::default());
        if let Part::Move(index) = part {
            self.program
                .prepare(index)
                .1
                .for_each(|(slot, value)| self.machine.set(slot as usize, Expr::Constant(value), true));
        }
        self.pending.push(Pending { snapshot: self.machine.snapshot(), case: Condition::default(), at: 0 });
    }

    fn block(&self) -> &'p [Op] {
        match self.part {
            Part::Goal => self.program.goal.as_deref().unwrap_or_default(),
            Part::Forbid => &self.program.forbid,
            Part::Move(index) => &self.program.prepare(index).0.body,
        }
    }

    fn cases(&mut self) -> Cases<'_, 'p> {
        Cases { values: &mut self.machine.values, effort: &mut self.machine.effort, room: self.room }
    }

    /// Runs one case until it ends or must be split. If it fails, it can be run again.
    fn run(&mut self, &Pending { snapshot, ref case, mut at }: &Pending) -> Result<(), Exhausted> {
        self.machine.charge(8)?;
        self.machine.restore(snapshot);
        case.tests().iter().for_each(|(cell, values)| self.machine.values.narrow(*cell, values.clone()));
        let (block, mut snapshot) = (self.block(), self.machine.snapshot());
        let stop = loop {
            self.machine.charge(1)?;
            let Some(op) = block.get(at) else {
                match self.conclude() {
                    Ok(()) => return Ok(()),
                    Err(stop) => break stop,
                }
            };
            if let (Part::Forbid, &Op::Require(allowed)) = (self.part, op) {
                let allowed = self.machine.get(allowed);
                let forbidden = self.cases().of((allowed, false), Mark::default())?;
                self.charge(forbidden.iter().map(Task::condition_bytes).sum())?;
                self.task.forbidden.extend(forbidden);
            } else if let Err(stop) = self.machine.execute(op) {
                break stop;
            } else if let Op::Require(_) = op {
                let required = self.machine.required();
                self.machine.values.assume(required, true);
            }
            (at, snapshot) = (at + 1, self.machine.snapshot());
        };
        // What was required comes first: a move that is rejected neither fails nor needs a split.
        let (required, now) = (self.machine.required(), self.machine.values.mark());
        let cases = match stop {
            Stop::Exhausted => return Err(Exhausted),
            Stop::Rejected => return Ok(()),
            _ if required != Expr::TRUE => self.cases().of((required, true), now)?,
            Stop::Split(expr) => self.cases().simplifying(expr)?,
            Stop::Failed => {
                let failure = self.machine.values.condition(Mark::default());
                return self
                    .charge(Task::condition_bytes(&failure))
                    .map(|()| self.task.failures.push(failure));
            }
        };
        self.machine.charge(cases.len())?;
        self.pending.extend(cases.into_iter().rev().map(|case| Pending { snapshot, case, at }));
        Ok(())
    }

    fn charge(&mut self, bytes: usize) -> Result<(), Exhausted> {
        self.room = self.room.checked_sub(bytes).ok_or(Exhausted)?;
        Ok(())
    }

    /// Records a case that has run to its end.
    fn conclude(&mut self) -> Result<(), Stop> {
        let required = self.machine.required();
        match self.part {
            Part::Forbid => Ok(()),
            Part::Move(_) if required != Expr::TRUE => Err(Stop::Split(required)),
            Part::Move(_) => self.add_operator(),
            Part::Goal => {
                let (mut clauses, now) =
                    (vec![vec![self.machine.values.condition(Mark::default())]], self.machine.values.mark());
                let mut cases = self.cases();
                for conjunct in cases.conjuncts((required, true)) {
                    clauses.push(cases.of(conjunct, now)?);
                }
                self.charge(clauses.iter().flatten().map(Task::condition_bytes).sum())?;
                self.goals.push(Formula { clauses });
                Ok(())
            }
        }
    }

    fn add_operator(&mut self) -> Result<(), Stop> {
        let (cost, stores) = (self.machine.number(Atom::Slot(COST))? as u64, self.machine.stores());
        let values = &self.machine.values;
        let effect = |(cell, expr): (usize, Expr)| {
            let image = |value| (values.at(expr, value) - self.firsts[cell]) as Value;
            let source = match (expr, expr.cell()) {
                (Expr::Node(_), _) => return Err(Stop::Split(expr)),
                (Expr::Shifted(_, offset), Some(from)) if offset == self.firsts[cell] => Source::Copy(from),
                (_, Some(from)) => Source::function(from, &values.allowed[from], image),
                (_, None) => Source::Constant(image(0)),
            };
            Ok((cell, source))
        };
        let effects = stores.into_iter().map(effect).collect::<Result<_, _>>()?;
        let operator = Operator { precondition: values.condition(Mark::default()), effects, cost };
        let bytes = Task::operator_bytes(&operator);
        self.machine.charge(10 + bytes / 16)?;
        self.charge(bytes)?;
        self.task.operators.push(operator);
        Ok(())
    }

    fn goal(&mut self) -> Result<Formula, Exhausted> {
        if let [only] = &self.goals[..] {
            return Ok(only.clone());
        }
        let mut terms = Vec::new();
        for goal in &self.goals {
            let most = self.room / (32 * self.firsts.len().max(1));
            terms.extend(goal.terms(most.saturating_sub(terms.len()), &mut self.machine.effort)?);
        }
        Ok(Formula { clauses: vec![terms] })
    }
}

/// The values of the cells in the state with these words.
pub fn values(layout: &Layout, words: &[u64]) -> Vec<Value> {
    let cells =
        layout.variables.iter().flat_map(|variable| (0..variable.cells()).map(move |cell| (variable, cell)));
    cells.map(|(variable, cell)| (variable.get(words, cell) - variable.values.first) as Value).collect()
}

/// The converse of [`values`].
pub fn words(layout: &Layout, values: &[Value]) -> Vec<u64> {
    let cells =
        layout.variables.iter().flat_map(|variable| (0..variable.cells()).map(move |cell| (variable, cell)));
    let mut words = vec![0; layout.words()];
    cells.zip(values).for_each(|((variable, cell), &value)| {
        variable.set(&mut words, cell, variable.values.first + i64::from(value))
    });
    words
}
