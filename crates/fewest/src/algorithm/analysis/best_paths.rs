//! The states on cheapest paths, found from the costs to go.

use std::cmp::Reverse;

use num_bigint::BigUint;

use super::batches::Batches;
use super::cost_to_go::CostToGo;
use crate::algorithm::dag::count_paths;
use crate::cost::Cost;
use crate::error::Abort;
use crate::kernel::Graph;
use crate::limits::{Buffer, Monitor};
use crate::store::IdSet;

pub struct BestPaths {
    /// In falling cost to go.
    pub states: Buffer<u32>,
    pub has_free_move: bool,
    starts: Vec<u32>,
}

impl BestPaths {
    /// From the starts whose cost to go is `least`, it follows each move that loses nothing.
    pub fn new<C: Cost>(
        batches: &mut Batches<C>,
        starts: &[u32],
        least: Option<C>,
        to_go: &CostToGo<C>,
        monitor: &mut Monitor,
    ) -> Result<Self, Abort> {
        let starts =
            Vec::from_iter(starts.iter().copied().filter(|&id| least.is_some() && to_go.get(id) == least));
        let (mut states, mut seen) = (Buffer::new(&monitor.budget), IdSet::new(&monitor.budget));
        seen.push_new(&starts, &mut states)?;
        let (mut place, mut best, mut has_free_move) = (0, Vec::new(), false);
        while place < states.len() {
            let edges = batches.expand_first(&states[place..], monitor)?;
            let moves = edges.with_sources(&states[place..]);
            best.clear();
            best.extend(
                moves
                    .filter(|&(id, next, step)| cost_through(to_go, next, step) == to_go.get(id))
                    .inspect(|&(.., step)| has_free_move |= step == C::ZERO)
                    .map(|edge| edge.1),
            );
            seen.push_new(&best, &mut states)?;
            place += edges.ends.len();
        }
        sort_falling(&mut states, &|id| to_go.level(id));
        Ok(Self { states, has_free_move, starts })
    }

    /// No move among the states may be free.
    pub fn count<C: Cost>(
        &self,
        graph: &mut dyn Graph<C>,
        to_go: &CostToGo<C>,
        monitor: &mut Monitor,
    ) -> Result<BigUint, Abort> {
        let mut members = self.states.iter().filter_map(|&id| Some((to_go.get(id)?, id)));
        let is_best = |here, next, step| cost_through(to_go, next, step) == Some(here);
        count_paths(graph, &self.starts, (&mut members, C::ZERO), &is_best, monitor)
    }
}

/// The least cost to a goal by way of a move to `next`.
fn cost_through<C: Cost>(to_go: &CostToGo<C>, next: u32, step: C) -> Option<C> {
    to_go.get(next)?.checked_add(step)
}

/// Not generic, so that the sort is compiled once.
fn sort_falling(ids: &mut [u32], key: &dyn Fn(u32) -> u32) {
    ids.sort_unstable_by_key(|&id| Reverse(key(id)));
}
