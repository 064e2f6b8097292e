//! States from a seeded random walk, on which heuristics are compared.

use super::Heuristic;
use crate::packed::{Canonical, MOST_WORDS, Rules};
use crate::task::Task;

const SAMPLES: usize = 400;
/// The moves between two samples.
const STRIDE: usize = 3;

pub type Words = [u64; MOST_WORDS];

pub struct Samples {
    /// As the search sees them.
    pub starts: Vec<Words>,
    /// As the search would see them, a start first.
    pub states: Vec<Words>,
    /// The real states before and after each move.
    pub moves: Vec<[Words; 2]>,
    /// The mean number of successors.
    pub branching: u64,
    /// The mean cost of a move, and at least 1.
    pub move_cost: u64,
}

impl Samples {
    pub fn new(task: &Task, rules: &Rules, canonical: Option<&Canonical>) -> Self {
        let starts = Vec::<Words>::from_iter(task.starts.iter().map(|start| rules.layout.pack(start)));
        let (form, mut rng) =
            (|state| canonical.map_or(state, |canonical| canonical.of(state)), fastrand::Rng::with_seed(1));
        let (mut states, mut moves, mut successors) = (Vec::new(), Vec::new(), Vec::new());
        let (mut state, mut branches, mut costs) = (starts[0], 0, 0u64);
        for step in 0..SAMPLES * STRIDE {
            successors.clear();
            rules.forward.for_each(&state, |_, next, cost| successors.push((next, cost)));
            successors.retain(|(next, _)| !rules.forbidden.any(next));
            let (next, cost) = rng.choice(&successors).copied().unwrap_or((starts[step % starts.len()], 0));
            if step % STRIDE == 0 {
                states.push(form(state));
                moves.extend((!successors.is_empty()).then_some([state, next]));
            }
            (state, branches, costs) = (next, branches + successors.len(), costs.saturating_add(cost));
        }
        let steps = (SAMPLES * STRIDE) as u64;
        Self {
            starts: starts.into_iter().map(form).collect(),
            states,
            moves,
            branching: (branches as u64).div_ceil(steps),
            move_cost: costs.div_ceil(steps).max(1),
        }
    }

    /// By how many moves `new` is above `old`, on average. A dead end counts as well above every other bound.
    pub fn gain(&self, old: &Heuristic, new: &Heuristic) -> f64 {
        let bounds =
            Vec::from_iter(self.states.iter().map(|state| [old.estimate(state), new.estimate(state)]));
        let moves = |bound: u64| bound as f64 / self.move_cost as f64;
        let dead_end = 10.0 + 2.0 * moves(bounds.iter().flatten().flatten().copied().max().unwrap_or(0));
        let gains = bounds.iter().map(|[old, new]| new.map_or(dead_end, moves) - old.map_or(dead_end, moves));
        gains.sum::<f64>() / bounds.len() as f64
    }
}
