//! A run of a batch's states, on its way through the three stages.

use std::ops::Range;

use crate::cost::Cost;
use crate::error::Abort;
use crate::kernel::{Direction, Edges, Lanes, Numbering};
use crate::limits::Budget;
use crate::store::{Entry, Frontier};

/// Aligned, so that two share no cache line.
#[repr(align(128))]
pub struct Job<C> {
    /// Where the graph keeps its states.
    lane: usize,
    /// Places in the batch.
    run: Range<usize>,
    /// Once its moves are made: whether they end before a goal.
    generated: Option<Result<bool, Abort>>,
    edges: Edges<C>,
}

impl<C: Cost> Job<C> {
    pub fn new(lane: usize, budget: &Budget) -> Self {
        Self { lane, run: 0..0, generated: None, edges: Edges::new(budget) }
    }

    pub fn begin(&mut self, run: Range<usize>, ids: &[u32], numbering: &dyn Numbering) -> Result<(), Abort> {
        (self.run, self.generated) = (run.clone(), None);
        numbering.load(self.lane, &ids[run])
    }

    pub fn is_generated(&self) -> bool {
        self.generated.is_some()
    }

    /// Makes the moves, unless that is done.
    pub fn generate(&mut self, lanes: &dyn Lanes<C>, (direction, stop_at_goal): (Direction, bool)) {
        self.generated
            .get_or_insert_with(|| lanes.expand(self.lane, direction, stop_at_goal, &mut self.edges));
    }

    /// Numbers the targets. Returns their count, and the place in the batch of the goal that it stopped at.
    pub fn number(&mut self, numbering: &mut dyn Numbering) -> Result<(usize, Option<usize>), Abort> {
        // A target that has no key comes before a failure of the rules.
        numbering.number(self.lane, &mut self.edges.targets)?;
        let is_at_goal = self.generated.clone().expect("the moves are made")?;
        Ok((self.edges.targets.len(), is_at_goal.then_some(self.run.start + self.edges.ends.len())))
    }

    pub fn relax(
        &self,
        lanes: &dyn Lanes<C>,
        batch: &[Entry<C>],
        frontier: &mut Frontier<C>,
    ) -> Result<(), Abort> {
        /// How many moves ahead a record starts to load.
        const LOOKAHEAD: usize = 32;
        let (edges, targets) = (&self.edges, &self.edges.targets[..]);
        lanes.with_heuristic(self.lane, &mut |heuristic| {
            let (mut start, mut loaded) = (0, 0);
            for (&source, &end) in batch[self.run.clone()].iter().zip(&edges.ends) {
                let ahead = targets.len().min(end + LOOKAHEAD);
                targets[std::mem::replace(&mut loaded, ahead)..ahead]
                    .iter()
                    .for_each(|&id| frontier.records.prefetch(id));
                edges.relax_run(
                    std::mem::replace(&mut start, end)..end,
                    frontier,
                    source,
                    heuristic,
                    |_, _| {},
                )?;
            }
            Ok(())
        })
    }
}
