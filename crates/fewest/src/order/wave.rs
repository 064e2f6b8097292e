//! Makes a layer by asking the space for each state's moves.

use std::convert::Infallible;
use std::ops::Range;

use super::Flood;
use super::moves::successors;
use crate::error::Halt;
use crate::limits::{Allowance, Buffer, Watch};
use crate::store::Visited;
use crate::{Costs, Space, SyncSpace, cpu};

/// How many successors wait together: enough to overlap their cache misses, few enough to stay in the cache.
const BATCH: usize = 1024;
/// How many states a thread expands in one go. Thinner layers stay on one thread.
const SHARE: u64 = 4096;

pub struct Wave<'a, S: Space, V: Visited> {
    space: &'a S,
    visited: V,
    batch: V::Batch,
    in_layer: u64,
    in_next: u64,
    seeking: bool,
    goal: Option<S::State>,
    /// Only some spaces can be shared by threads, so that way is chosen when the wave is built.
    expand: fn(&mut Self, &mut Watch<S::Cost>) -> Result<(), Halt<S>>,
}

impl<'a, S: Space, V: Visited<State = S::State>> Wave<'a, S, V> {
    pub fn new(space: &'a S, visited: V, seeking: bool) -> Self {
        let batch = visited.batch();
        Self {
            space,
            visited,
            batch,
            in_layer: 0,
            in_next: 0,
            seeking,
            goal: None,
            expand: Self::expand_alone,
        }
    }

    fn expand_alone(&mut self, watch: &mut Watch<S::Cost>) -> Result<(), Halt<S>> {
        let (mut place, places) = (0, self.visited.places());
        while place < places && self.goal.is_none() {
            let mut run = place..places.min(place + watch.stride());
            let staged = stage(self.space, &self.visited, &mut run, &mut self.batch);
            self.admit(staged, watch)?;
            watch.tick(run.start - place)?;
            place = run.start;
        }
        Ok(())
    }

    /// Admits the batch. A goal in it outranks a failure that came later, as it would without batches.
    #[inline(never)]
    fn admit(&mut self, staged: Result<(), Halt<S>>, watch: &mut Watch<S::Cost>) -> Result<(), Halt<S>> {
        let mut goal = Ok(None);
        let inspect = self.seeking.then_some(|state: &S::State| {
            if matches!(goal, Ok(None)) {
                goal =
                    Halt::blame(state, self.space.is_goal(state)).map(|found| found.then(|| state.clone()));
            }
        });
        let fresh = cpu::tuned(
            #[inline(always)]
            || self.visited.admit(&mut self.batch, inspect),
        )? as u64;
        self.in_next += fresh;
        watch.states += fresh;
        self.goal = goal?;
        if self.goal.is_some() { Ok(()) } else { staged }
    }

    fn turn(&mut self) -> Result<u64, Halt<S>> {
        if self.goal.is_none() {
            self.visited.turn()?;
        }
        self.in_layer = std::mem::take(&mut self.in_next);
        Ok(self.in_layer)
    }
}

impl<'a, S: SyncSpace, V: Visited<State = S::State, Batch: Send> + Sync> Wave<'a, S, V> {
    pub fn threaded(space: &'a S, visited: V, seeking: bool) -> Self {
        Self { expand: Self::expand_together, ..Self::new(space, visited, seeking) }
    }

    /// Threads make the moves and drop the states seen before, which is most of the work. This thread then
    /// admits the rest in order, so the result is the same as on one thread and nothing needs a lock.
    fn expand_together(&mut self, watch: &mut Watch<S::Cost>) -> Result<(), Halt<S>> {
        if watch.crew.threads() == 1 || self.in_layer < 2 * SHARE {
            return self.expand_alone(watch);
        }
        let places = self.visited.places();
        let share = places.div_ceil((self.in_layer / SHARE) as usize);
        let mut runs = (0..places).step_by(share).map(|start| start..places.min(start + share));
        let crew = runs.len().min(watch.crew.threads().saturating_mul(4));
        let mut jobs: Vec<_> = (0..crew).map(|_| (self.visited.batch(), Ok(()))).collect();
        let allowance = watch.allowance.clone();
        while runs.len() > 0 {
            let (space, visited, round) = (self.space, &self.visited, runs.len().min(crew));
            watch.crew.share(jobs.iter_mut().zip(&mut runs), |((batch, staged), run)| {
                *staged = stage_unseen(space, visited, run, batch, &allowance);
            });
            for (batch, staged) in &mut jobs[..round] {
                std::mem::swap(&mut self.batch, batch);
                self.admit(std::mem::replace(staged, Ok(())), watch)?;
                if self.goal.is_some() {
                    return Ok(());
                }
            }
            watch.tick(round * share)?;
        }
        Ok(())
    }
}

/// Takes places from the start of `run` and stages their successors, until a batch's worth are added.
#[inline(never)]
fn stage<S: Space, V: Visited<State = S::State>>(
    space: &S,
    visited: &V,
    run: &mut Range<usize>,
    batch: &mut V::Batch,
) -> Result<(), Halt<S>> {
    let enough = V::batch_len(batch) + BATCH;
    cpu::tuned(
        #[inline(always)]
        || {
            while V::batch_len(batch) < enough
                && let Some(place) = run.next()
            {
                visited.visit(
                    place,
                    #[inline(always)]
                    |state| {
                        successors(
                            space,
                            Costs::Unit,
                            state,
                            #[inline(always)]
                            |next, _| visited.stage(batch, next, place),
                        )
                    },
                )?;
            }
            Ok(())
        },
    )
}

fn stage_unseen<S: Space, V: Visited<State = S::State>>(
    space: &S,
    visited: &V,
    mut run: Range<usize>,
    batch: &mut V::Batch,
    allowance: &Allowance,
) -> Result<(), Halt<S>> {
    // Moved to this thread's stack: side by side in the jobs, their lengths would share a cache line.
    let mut own = std::mem::replace(batch, visited.batch());
    let mut result = Ok(());
    while !run.is_empty() && result.is_ok() {
        let sifted = V::batch_len(&own);
        let staged = stage(space, visited, &mut run, &mut own);
        let sifted = cpu::tuned(
            #[inline(always)]
            || visited.sift(&mut own, sifted),
        );
        result = staged.and_then(|()| Ok(sifted.and(allowance.check())?));
    }
    *batch = own;
    result
}

impl<S: Space, V: Visited<State = S::State>> Flood<S> for Wave<'_, S, V> {
    fn plant(&mut self, starts: &[S::State], watch: &mut Watch<S::Cost>) -> Result<u64, Halt<S>> {
        for start in starts {
            self.visited.stage(&mut self.batch, start.clone(), 0)?;
        }
        self.admit(Ok(()), watch)?;
        self.turn()
    }

    fn spread(&mut self, watch: &mut Watch<S::Cost>) -> Result<u64, Halt<S>> {
        (self.expand)(self, watch)?;
        self.turn()
    }

    fn visit(&self, each: &mut dyn FnMut(&S::State)) {
        for place in 0..self.visited.places() {
            let Ok(()) = self.visited.visit::<Infallible>(place, |state| {
                each(state);
                Ok(())
            });
        }
    }

    fn trace(
        &mut self,
        depth: usize,
        watch: &mut Watch<S::Cost>,
    ) -> Result<Option<Buffer<S::State>>, Halt<S>> {
        self.goal.take().map(|goal| self.visited.trace(self.space, goal, depth, watch)).transpose()
    }
}
