//! The moves into each state, as compressed sparse rows.

use super::batches::Batches;
use crate::cost::Cost;
use crate::cpu;
use crate::error::Abort;
use crate::kernel::Edges;
use crate::limits::{Buffer, Monitor};
use crate::space::Costs;

pub struct ReversedEdges<C> {
    /// Where the row of each id begins, and where the last ends.
    offsets: Buffer<u32>,
    sources: Buffer<u32>,
    /// Empty if every move costs 1.
    costs: Buffer<C>,
}

impl<C: Cost> ReversedEdges<C> {
    /// Reverses the moves of `states`, whose ids are below `ids`. It makes them twice, to count and to fill the
    /// rows, so that each edge is held only once.
    pub fn new(
        batches: &mut Batches<C>,
        states: &[u32],
        ids: u64,
        declared: Costs,
        monitor: &mut Monitor,
    ) -> Result<Self, Abort> {
        let mut offsets = Buffer::<u32>::zeroed(&monitor.budget, ids + 1)?;
        let mut total = 0u64;
        batches.all(states, monitor, &mut |_, edges| {
            total += edges.targets.len() as u64;
            u32::try_from(total).map_err(|_| Abort::MEMORY)?;
            for &target in edges.targets.iter() {
                *offsets.get_mut(target as usize).ok_or(Abort::RETRACE)? += 1;
            }
            Ok(true)
        })?;
        // Each offset starts at the end of its row, which is filled from the back.
        let mut end = 0;
        for offset in offsets.iter_mut() {
            end += *offset;
            *offset = end;
        }
        let (mut sources, mut costs) =
            (Buffer::zeroed(&monitor.budget, total)?, Buffer::new(&monitor.budget));
        costs
            .extend(std::iter::repeat_n(C::ZERO, if declared == Costs::Unit { 0 } else { sources.len() }))?;
        batches.all(states, monitor, &mut |ids, edges| {
            edges.targets.iter().for_each(|&target| cpu::prefetch(&offsets, target as usize));
            for (source, target, step) in edges.with_sources(ids) {
                let offset = offsets.get_mut(target as usize).filter(|at| **at > 0).ok_or(Abort::RETRACE)?;
                *offset -= 1;
                sources[*offset as usize] = source;
                costs.get_mut(*offset as usize).into_iter().for_each(|cost| *cost = step);
            }
            Ok(true)
        })?;
        Ok(Self { offsets, sources, costs })
    }

    /// Replaces `edges` by the moves into `id`, reversed.
    pub fn list(&self, id: u32, edges: &mut Edges<C>) -> Result<(), Abort> {
        let row = self.offsets[id as usize] as usize..self.offsets[id as usize + 1] as usize;
        let sources = self.sources.get(row.clone()).ok_or(Abort::RETRACE)?;
        edges.replace(sources, self.costs.get(row).unwrap_or_default())
    }
}
