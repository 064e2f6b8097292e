//! Builds ever larger heuristics, as work is granted.

use std::sync::Arc;

use fewest::Limits;

use super::Heuristic;
use super::database::{Databases, MOST_GOALS};
use super::pattern::Pattern;
use super::potentials::Potentials;
use super::samples::{Samples, Words};
use super::selection::Family;
use crate::effort::{Effort, Exhausted};
use crate::packed::Layout;
use crate::task::{Cell, Formula, Operator, Task};

/// The size of the first patterns, and the factor by which it grows.
const FIRST_LIMIT: u64 = 256;
const GROWTH: u64 = 4;
const LAST_LIMIT: u64 = 1 << 28;
/// Up to this size of pattern, every way to make and combine them is tried. Then only the best grows.
const TRIAL_LIMIT: u64 = 1 << 12;
/// While some way is untried, growth past that size counts as this many times its forecast.
const TRIAL_PATIENCE: u64 = 4;
/// A heuristic that takes longer to evaluate replaces one only if it is this many moves higher, on average.
const LEAST_GAIN: f64 = 0.2;
/// The steps for each abstract state, until they have been measured.
const FIRST_RATE: f64 = 30.0;
/// A try may take this many times its forecast, and this many steps more. The next is forecast at what it took.
const OVERRUN: u64 = 4;
const SLACK: u64 = 1_000_000;
/// The steps allowed for writing the goal as alternatives.
const GOAL_EFFORT: u64 = 500_000;

/// What every heuristic is built from.
pub struct Context<'a> {
    pub task: &'a Task,
    pub layout: &'a Layout,
    pub samples: &'a Samples,
    /// Cells of which no two ever have the same value.
    pub distinct: &'a [Cell],
    /// Whether symmetric images of reachable states are estimated too.
    pub is_symmetric: bool,
    /// A state is a goal if one of these holds.
    pub goals: Vec<Formula>,
}

impl Context<'_> {
    /// The states from which abstractions are explored.
    pub fn roots(&self) -> impl Iterator<Item = &Words> {
        self.samples.starts.iter().chain(&self.samples.states[1..if self.is_symmetric { 16 } else { 1 }])
    }
}

/// A way to make patterns and to combine them.
struct Candidate {
    family: usize,
    is_additive: bool,
    /// The size of the patterns to build next, those patterns, and the steps that they should take.
    limit: u64,
    patterns: Vec<Pattern>,
    forecast: u64,
    /// What the last ones gained over no heuristic.
    score: Option<f64>,
}

pub struct Builder<'a> {
    context: Context<'a>,
    families: Vec<Family<'a>>,
    candidates: Vec<Candidate>,
    /// The steps that the potentials should take. `None` once they are settled.
    potentials_forecast: Option<u64>,
    /// The steps that have been granted and not spent.
    credit: u64,
    pub best: Heuristic,
    /// Whether the last databases were a gain.
    pub is_gaining: bool,
}

impl Candidate {
    /// Moves on to the next larger patterns, which take `fixed` steps and `rate` for each state. `false` if there are
    /// none.
    fn grow(&mut self, context: &Context, family: &Family, (fixed, rate): (u64, f64)) -> bool {
        while self.limit < LAST_LIMIT {
            self.limit = FIRST_LIMIT.max(self.limit * GROWTH);
            let patterns = family.patterns(context, self.limit);
            if patterns != self.patterns {
                self.patterns = patterns;
                self.forecast = fixed.saturating_add((rate * self.size(context)) as u64);
                return true;
            }
        }
        false
    }

    fn is_past_trial(&self) -> bool {
        self.limit > TRIAL_LIMIT && self.score.is_some()
    }

    fn size(&self, context: &Context) -> f64 {
        self.patterns.iter().map(|pattern| Family::size(context, pattern) as f64).sum()
    }
}

impl<'a> Builder<'a> {
    pub fn new(
        task: &'a Task,
        layout: &'a Layout,
        samples: &'a Samples,
        distinct: &'a [Cell],
        is_symmetric: bool,
    ) -> Self {
        let goals = match task.goal.terms(MOST_GOALS, &mut Effort::new(GOAL_EFFORT, &Limits::default())) {
            Ok(terms) => terms.into_iter().map(|term| Formula { clauses: vec![vec![term]] }).collect(),
            Err(Exhausted) => vec![task.goal.clone()],
        };
        let context = Context { task, layout, samples, distinct, is_symmetric, goals };
        let families =
            Vec::from_iter([Family::of_cells(&context)].into_iter().chain(Family::of_values(&context)));
        let candidate = |family, is_additive| Candidate {
            family,
            is_additive,
            limit: 0,
            patterns: Vec::new(),
            forecast: 0,
            score: None,
        };
        let mut candidates = Vec::from_iter(
            (0..families.len())
                .flat_map(|family| [true, false].map(|is_additive| candidate(family, is_additive))),
        );
        candidates.retain_mut(|candidate| {
            let family = &families[candidate.family];
            // With shared items, a sum nearly always beats the greatest part.
            let is_open = (candidate.is_additive || family.shared.is_empty())
                && candidate.grow(&context, family, (0, FIRST_RATE));
            let pass: usize = family.operators.iter().map(Operator::steps).sum();
            candidate.forecast =
                candidate.forecast.saturating_add((2 * pass * candidate.patterns.len()) as u64);
            is_open
        });
        Self {
            context,
            families,
            candidates,
            potentials_forecast: Some(SLACK / OVERRUN),
            credit: 0,
            best: Heuristic::default(),
            is_gaining: true,
        }
    }

    /// Builds what it can with `steps` more, the cheapest first. It may use `room` bytes, of which the result may
    /// keep `kept`. Returns whether [`best`](Self::best) has changed.
    pub fn advance(&mut self, steps: u64, (room, kept): (usize, usize), limits: &Limits) -> bool {
        self.credit = self.credit.saturating_add(steps);
        let mut has_changed = false;
        loop {
            // Growth past the trials ends them, so it waits for those that cost not much more.
            let wait = |candidate: &Candidate| {
                if candidate.is_past_trial() && self.is_trying() { TRIAL_PATIENCE } else { 1 }
            };
            let databases = self
                .candidates
                .iter()
                .enumerate()
                .map(|(at, candidate)| (candidate.forecast.saturating_mul(wait(candidate)), Some(at)));
            let cheapest = databases.chain(self.potentials_forecast.map(|forecast| (forecast, None))).min();
            let Some((forecast, job)) =
                cheapest.filter(|&(forecast, _)| forecast <= self.credit && limits.check().is_ok())
            else {
                return has_changed;
            };
            let mut effort = Effort::new(forecast.saturating_mul(OVERRUN).saturating_add(SLACK), limits);
            has_changed |= match job {
                None => self.try_potentials(&mut effort),
                Some(at) if self.candidates[at].is_past_trial() && self.candidates.len() > 1 => {
                    self.candidates.sort_by(|one, other| {
                        other.score.unwrap_or(0.0).total_cmp(&one.score.unwrap_or(0.0))
                    });
                    self.candidates.truncate(1);
                    false
                }
                Some(at) => self.try_databases(at, (room, kept), &mut effort),
            };
            self.credit = self.credit.saturating_sub(effort.spent());
        }
    }

    /// Whether some way to make patterns has not been tried yet.
    pub fn is_trying(&self) -> bool {
        self.candidates.len() > 1 && self.candidates.iter().any(|candidate| candidate.score.is_none())
    }

    /// Takes `new` if it is better, and without its potentials if they add nothing.
    fn offer(&mut self, new: Heuristic) -> bool {
        let least_gain = if self.best.steps() == 0 { 0.0 } else { LEAST_GAIN };
        let is_better = self.context.samples.gain(&self.best, &new) > least_gain;
        if is_better {
            let without = Heuristic { potentials: None, ..new.clone() };
            self.best = if self.context.samples.gain(&without, &new) > least_gain { new } else { without };
        }
        is_better
    }

    fn try_potentials(&mut self, effort: &mut Effort) -> bool {
        let built = Potentials::new(&self.context, effort);
        self.potentials_forecast = built.is_err().then_some(effort.spent());
        let potentials = built.ok().flatten().map(Arc::new);
        potentials.is_some() && self.offer(Heuristic { potentials, ..self.best.clone() })
    }

    fn try_databases(&mut self, at: usize, (room, kept): (usize, usize), effort: &mut Effort) -> bool {
        let candidate = &self.candidates[at];
        let family = &self.families[candidate.family];
        let built =
            Databases::new(&self.context, (family, &candidate.patterns), candidate.is_additive, room, effort);
        let Some(databases) = built.ok().filter(|databases| databases.bytes() <= kept) else {
            if effort.left() == 0 {
                self.candidates[at].forecast = effort.spent();
            } else {
                self.candidates.remove(at);
            }
            return false;
        };
        let work = (
            effort.spent() - databases.search_steps,
            databases.search_steps as f64 / candidate.size(&self.context),
        );
        let alone = Heuristic { databases: Some(Arc::new(databases)), potentials: None };
        let score = self.context.samples.gain(&Heuristic::default(), &alone);
        self.candidates[at].score = Some(score);
        if !self.candidates[at].grow(&self.context, family, work) {
            self.candidates.remove(at);
        }
        let is_better = self.offer(Heuristic { databases: alone.databases, ..self.best.clone() });
        self.is_gaining = is_better || self.is_gaining && self.candidates.len() > 1;
        is_better
    }
}

#[cfg(test)]
impl Builder<'_> {
    /// The potentials, and each candidate's databases at the smallest sizes, or with `is_thorough`, at all.
    pub fn every_heuristic(&self, is_thorough: bool) -> Vec<Heuristic> {
        let (context, effort) = (&self.context, &mut Effort::new(u64::MAX, &Limits::default()));
        let potentials =
            is_thorough.then(|| Potentials::new(context, effort).unwrap()).flatten().map(Arc::new);
        let mut all = vec![Heuristic { potentials, databases: None }];
        for &Candidate { family, is_additive, .. } in &self.candidates {
            for limit in [1, 30, 100_000].into_iter().take(if is_thorough { 3 } else { 2 }) {
                let family = &self.families[family];
                let built = Databases::new(
                    context,
                    (family, &family.patterns(context, limit)),
                    is_additive,
                    usize::MAX,
                    effort,
                );
                all.push(Heuristic { databases: built.ok().map(Arc::new), potentials: None });
            }
        }
        all
    }
}
