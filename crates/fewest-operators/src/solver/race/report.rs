//! What the race found, and how.

use fewest::{Algorithm, Stats};

use super::{Race, Side};
use crate::heuristic::Heuristic;
use crate::solver::{Derived, Run};
use crate::task::Value;

/// What [`Derived::solve`] found.
pub struct Report<'a> {
    /// Its statistics add up all the searches, and name the algorithm of the last.
    pub run: Run,
    /// What the last search used, in words.
    pub used: Vec<String>,
    /// Whether the ending depends on the caller's bound.
    pub trusts_bound: bool,
    pub(super) derived: &'a Derived,
    pub(super) heuristic: Option<Heuristic>,
}

impl Report<'_> {
    /// The memory of the heuristic, if the last search had one.
    pub fn heuristic_bytes(&self) -> Option<usize> {
        self.heuristic.as_ref().map(Heuristic::bytes)
    }

    /// That heuristic for a state that can be reached. `None` if no goal can be reached from there.
    pub fn estimate(&self, state: Vec<Value>) -> Option<u64> {
        self.heuristic.as_ref().map_or(Some(0), |heuristic| heuristic.estimate(&self.derived.pack(state)))
    }
}

impl Race<'_> {
    pub(super) fn describe(&self, side: Side, heuristic: &Heuristic, stats: Option<&Stats>) -> Vec<String> {
        let count = |count: usize, what| {
            (count > 0).then(|| format!("{count} {what}{}", if count == 1 { "" } else { "s" }))
        };
        let (derived, is_informed) = (self.derived, side == Side::Informed);
        let is_reduced =
            derived.canonical.is_some() && (side == Side::Blind || is_informed && self.bound.is_none());
        let symmetry = if derived.symmetries == u64::MAX {
            "symmetry".into()
        } else {
            format!("{} symmetries", derived.symmetries)
        };
        let is_two_way = stats.is_some_and(|stats| stats.algorithm == Algorithm::Bidirectional);
        let backwards = derived.backwards.as_ref().ok().filter(|_| is_two_way);
        let (databases, potentials) = if is_informed { heuristic.parts() } else { (0, 0) };
        let parts = [
            count(derived.task.operators.len(), "operator").filter(|_| !self.is_plain(side)),
            is_reduced.then_some(symmetry),
            backwards.and_then(|backwards| {
                count(backwards.goals.len() / derived.rules.layout.words, "goal state")
            }),
            backwards.map(|backwards| {
                if backwards.operators.is_none() { "reversible moves" } else { "moves backwards" }.into()
            }),
            count(databases, "pattern database"),
            count(potentials, "potential"),
        ];
        parts.into_iter().flatten().collect()
    }
}
