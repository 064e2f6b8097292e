//! Expands many states of one key together, so that their cache misses overlap and threads can share them.
//!
//! A batch is cut into [jobs](Job), and each goes through three stages: its moves are made, their targets are
//! numbered, and those are relaxed. The last two take the jobs in order, so the result does not depend on the threads.

mod job;
mod pipeline;

use std::sync::Mutex;

use crate::cost::Cost;
use crate::error::Abort;
use crate::kernel::{ChunkSize, Direction, Graph, Lanes, Numbering};
use crate::limits::{Budget, Buffer, Pool};
use crate::store::{Entry, Frontier, Order};
use job::Job;

/// Fewer ties than this are expanded one at a time.
const SMALLEST: usize = 8;
/// A batch is at most this fraction of the work so far. That bounds the work wasted by looking past the state
/// that A\* would take next, and the time between two polls.
const SHARE_OF_WORK: u64 = 256;
/// A batch is due with this many ties in the queue, once this many states are expanded.
pub const DUE: (usize, u64) = (SMALLEST, SMALLEST as u64 * SHARE_OF_WORK);
/// About the most moves in a batch, and the fewest that are worth waking a thread for.
const MOST_MOVES: usize = 1 << 17;
const SHARED_MOVES: usize = 1 << 14;

pub struct BatchExpansion<C: Cost> {
    batch: Buffer<Entry<C>>,
    ids: Buffer<u32>,
    jobs: Vec<Mutex<Job<C>>>,
    /// The moves of a state in the last batch, rounded up.
    branching: usize,
}

/// What the stages of a batch share.
struct Stages<'a, C: Cost> {
    batch: &'a [Entry<C>],
    ids: &'a [u32],
    lanes: &'a dyn Lanes<C>,
    /// The states in a job.
    share: usize,
    /// With whether to stop at a goal.
    direction: (Direction, bool),
}

/// How many moves were relaxed, and the place in the batch of the goal that ended them.
type Progress = Result<(usize, Option<usize>), Abort>;

impl<C: Cost> BatchExpansion<C> {
    pub fn new(budget: &Budget) -> Self {
        let (batch, ids) = (Buffer::new(budget), Buffer::new(budget));
        Self { batch, ids, jobs: Vec::new(), branching: MOST_MOVES / SMALLEST }
    }

    /// The states of the last batch.
    pub fn ids(&self) -> &[u32] {
        &self.ids
    }

    /// Expands the frontier's top and some of its ties, or else up to `near` entries with the least keys. But if
    /// `stop_at_goal` and it meets one, it leaves that on top and returns `true`.
    #[inline(never)]
    pub fn expand(
        &mut self,
        graph: &mut dyn Graph<C>,
        frontier: &mut Frontier<C>,
        (stop_at_goal, near): (bool, usize),
        pool: &mut Pool,
    ) -> Result<bool, Abort> {
        let Self { batch, ids, jobs, branching } = self;
        let most = (frontier.expanded / SHARE_OF_WORK).min((MOST_MOVES / *branching) as u64) as usize;
        frontier.take((most, near), batch)?;
        // A* goes on from the last entry queued, which should follow from the state that was on top.
        if frontier.order == Order::CostPlusHeuristic {
            batch.reverse();
        }
        ids.clear();
        ids.extend(batch.iter().map(|entry| entry.id))?;

        let is_shared =
            pool.threads() > 1 && batch.len() > SMALLEST && batch.len() * *branching >= SHARED_MOVES;
        let moves = (batch.len() * *branching / 16).clamp(ChunkSize::SUCCESSORS, 4 * ChunkSize::SUCCESSORS);
        let share = (if is_shared { moves } else { ChunkSize::SUCCESSORS } / *branching).max(1);
        let count = if is_shared { batch.len().div_ceil(share) } else { 1 };
        while jobs.len() < count {
            jobs.push(Mutex::new(Job::new(graph.add_lane(), batch.budget())));
        }
        let (direction, mut progress) = ((Direction::of(frontier.order), stop_at_goal), Ok((0, None)));
        graph.split(&mut |numbering, lanes| {
            let stages = Stages { batch, ids, lanes, share, direction };
            progress = match is_shared {
                true => stages.in_pipeline(&jobs[..count], numbering, frontier, pool),
                false => stages.in_turn(&mut pipeline::lock(&jobs[0]), numbering, frontier),
            };
        });

        let (moves, goal) = progress?;
        if let Some(goal) = goal {
            return frontier.put_back(batch[goal..].iter().copied()).map(|()| true);
        }
        *branching = moves.div_ceil(batch.len()).max(1);
        frontier.expanded += batch.len() as u64;
        frontier.top = frontier.pop()?;
        Ok(false)
    }
}

impl<C: Cost> Stages<'_, C> {
    fn runs(&self) -> impl Iterator<Item = std::ops::Range<usize>> {
        (0..self.ids.len()).step_by(self.share).map(|start| start..self.ids.len().min(start + self.share))
    }

    fn in_turn(
        &self,
        job: &mut Job<C>,
        numbering: &mut dyn Numbering,
        frontier: &mut Frontier<C>,
    ) -> Progress {
        let mut total = 0;
        for run in self.runs() {
            job.begin(run, self.ids, numbering)?;
            job.generate(self.lanes, self.direction);
            let (moves, goal) = job.number(numbering)?;
            job.relax(self.lanes, self.batch, frontier)?;
            total += moves;
            if goal.is_some() {
                return Ok((total, goal));
            }
        }
        Ok((total, None))
    }
}
