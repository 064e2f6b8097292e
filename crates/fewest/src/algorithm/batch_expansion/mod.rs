//! Expands many states of one key together, so that their cache misses overlap and threads can share them.
//!
//! [Jobs](Job) make the moves and keep those that improve on the records, which they only read. Those are then
//! relaxed in order. So the result does not depend on how a batch is cut into jobs, nor on the threads.

mod job;

use std::sync::mpsc;

use crate::cost::Cost;
use crate::error::Abort;
use crate::kernel::Graph;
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
/// About the most moves in a batch, and the fewest in a job for another thread.
const MOST_MOVES: usize = 1 << 17;
const JOB_MOVES: usize = 1 << 11;
const JOBS_PER_THREAD: usize = 4;

pub struct BatchExpansion<C: Cost> {
    /// Some may be stale.
    batch: Buffer<Entry<C>>,
    jobs: Vec<Job<C>>,
    /// How many of them the last batch used.
    used: usize,
    /// The moves of a state in the last batch, rounded up.
    branching: usize,
}

impl<C: Cost> BatchExpansion<C> {
    pub fn new(budget: &Budget) -> Self {
        Self { batch: Buffer::new(budget), jobs: Vec::new(), used: 0, branching: MOST_MOVES / SMALLEST }
    }

    /// The states of the last batch, in order.
    pub fn ids(&self) -> impl Iterator<Item = &[u32]> {
        self.jobs[..self.used].iter().map(Job::ids)
    }

    /// Expands the frontier's top and some of its ties, and returns their number. But if `stop_at_goal` and it
    /// meets one, it leaves that on top and returns `None`.
    #[inline(never)]
    pub fn expand(
        &mut self,
        graph: &mut dyn Graph<C>,
        frontier: &mut Frontier<C>,
        stop_at_goal: bool,
        pool: &mut Pool,
    ) -> Result<Option<usize>, Abort> {
        let most = (frontier.expanded / SHARE_OF_WORK).min((MOST_MOVES / self.branching) as u64);
        frontier.take_ties(most as usize, &mut self.batch)?;
        // A* goes on from the last entry queued, which should follow from the state that was on top.
        if frontier.order == Order::CostPlusHeuristic {
            self.batch.reverse();
        }
        let len = self.batch.len();
        let wanted = (len * self.branching / JOB_MOVES).min(pool.threads().saturating_mul(JOBS_PER_THREAD));
        let is_shared = pool.threads() > 1 && len > SMALLEST && graph.as_sync().is_some();
        self.used = if is_shared { wanted.clamp(1, len) } else { 1 };
        while self.jobs.len() < self.used {
            self.jobs.push(Job::new(graph.add_lane(), self.batch.budget()));
        }
        if self.used == 1 {
            self.expand_alone(graph, frontier, stop_at_goal)?;
        } else {
            self.expand_together(graph, frontier, stop_at_goal, pool)?;
        }

        let jobs = &self.jobs[..self.used];
        if let Some(first) = jobs.iter().position(Job::is_at_goal) {
            let later = jobs[first + 1..].iter().flat_map(Job::sources);
            frontier.put_back(jobs[first].rest().iter().chain(later).copied())?;
            // The lanes of the later jobs still keep states.
            self.jobs.clear();
            return Ok(None);
        }
        let (expanded, moves) =
            (self.ids().map(<[_]>::len).sum(), jobs.iter().map(Job::moves).sum::<usize>());
        self.branching = moves.div_ceil(expanded).max(1);
        frontier.expanded += expanded as u64;
        frontier.top = frontier.pop()?;
        Ok(Some(expanded))
    }

    /// Relaxes each chunk at once, while its slots and records are in the cache.
    fn expand_alone(
        &mut self,
        graph: &mut dyn Graph<C>,
        frontier: &mut Frontier<C>,
        stop_at_goal: bool,
    ) -> Result<(), Abort> {
        let job = &mut self.jobs[0];
        job.begin(&self.batch, &frontier.records)?;
        while !job.is_done() {
            job.generate(graph, frontier, stop_at_goal)?;
            job.register(graph)?;
            job.relax(frontier)?;
        }
        Ok(())
    }

    fn expand_together(
        &mut self,
        graph: &mut dyn Graph<C>,
        frontier: &mut Frontier<C>,
        stop_at_goal: bool,
        pool: &mut Pool,
    ) -> Result<(), Abort> {
        let (batch, count, shared) = (&self.batch[..], self.used, graph.as_sync().expect("it was asked"));
        let (jobs, mut results) = (&mut self.jobs[..count], vec![Ok(()); count]);
        pool.share(jobs.iter_mut().zip(&mut results).enumerate(), |(at, (job, result))| {
            *result = job
                .begin(&batch[at * batch.len() / count..(at + 1) * batch.len() / count], &frontier.records);
            while result.is_ok() && !job.is_done() {
                *result = job.generate(shared, frontier, stop_at_goal);
            }
        });
        // What comes after a goal does not count, not even a failure.
        let count = jobs.iter().position(Job::is_at_goal).map_or(count, |first| first + 1);
        results.into_iter().take(count).collect::<Result<(), _>>()?;

        // One thread numbers the new states, while another relaxes the jobs that it has passed on.
        let ((sender, receiver), mut relaxed) = (mpsc::channel::<&mut Job<C>>(), Ok(()));
        let (mut to_register, mut registered) = (Some((&mut jobs[..count], sender)), Ok(()));
        let (mut receiver, result) = (Some(receiver), &mut relaxed);
        pool.join(
            &mut || {
                let Some((jobs, sender)) = to_register.take() else { return };
                registered =
                    jobs.iter_mut().try_for_each(|job| job.register(graph).map(|()| drop(sender.send(job))));
            },
            &mut move || {
                *result = receiver.take().into_iter().flatten().try_for_each(|job| job.relax(frontier))
            },
        );
        registered.and(relaxed)
    }
}
