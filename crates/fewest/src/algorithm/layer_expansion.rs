//! Makes a layer by asking a kernel for the moves of each key.

use std::hash::Hash;
use std::ops::Range;

use super::bfs::{LayerSource, LayerStore, Wanted};
use crate::error::Abort;
use crate::kernel::{ChunkSize, Expand};
use crate::limits::{Budget, Buffer, Monitor};
use crate::store::{ArenaLayers, Batch, SCAN, Sink, Visited};

/// How many keys a thread expands in one job. Thinner layers stay on one thread.
const JOB: u64 = 4096;

/// A store in which the way back from a goal can be found, with the help of a kernel `K`.
pub trait Retraceable<K: ?Sized>: Visited {
    /// The keys from one of the starts to a goal. `end` is a goal, and lies `depth` moves away.
    /// The store is of no use afterwards.
    fn retrace(
        &mut self,
        kernel: &mut K,
        starts_and_end: (&[Self::Word], &[Self::Word]),
        depth_and_wanted: (usize, Wanted),
        monitor: &mut Monitor,
    ) -> Result<Buffer<Self::Word>, Abort>;
}

impl<K: ?Sized, W: Clone + Eq + Hash, const WIDTH: usize> Retraceable<K> for ArenaLayers<W, WIDTH> {
    fn retrace(
        &mut self,
        _: &mut K,
        (_, end): (&[W], &[W]),
        (depth, _): (usize, Wanted),
        _: &mut Monitor,
    ) -> Result<Buffer<W>, Abort> {
        self.path_to(end, depth)
    }
}

pub struct LayerExpansion<K: ?Sized, V: Visited> {
    worker: Worker<K, V::Word>,
    visited: V,
    starts: Vec<V::Word>,
    wanted: Wanted,
    /// The keys in the current layer, once there is one, and in the next.
    in_layer: Option<u64>,
    in_next: u64,
    goal: Option<Vec<V::Word>>,
    /// Only some kernels can go to other threads, so this is chosen when the search is built.
    expand: fn(&mut Self, &mut Monitor) -> Result<(), Abort>,
}

/// What one thread needs to make successors. Aligned, so that two share no cache line.
#[repr(align(128))]
struct Worker<K: ?Sized, W> {
    kernel: Box<K>,
    batch: Batch<W>,
    chunk: ChunkSize,
    scratch: Vec<u64>,
}

impl<K: Expand<W> + ?Sized, W> Worker<K, W> {
    fn new(kernel: Box<K>, chunk: ChunkSize, budget: &Budget) -> Self {
        Self { kernel, batch: Batch::new(budget), chunk, scratch: Vec::new() }
    }

    /// Takes places from the start of `run`, until their successors make about one more batch.
    fn generate(&mut self, visited: &impl Visited<Word = W>, run: &mut Range<usize>) -> Result<(), Abort> {
        let enough = self.batch.keys.len() + ChunkSize::SUCCESSORS / 4 * 3 * self.kernel.width();
        while self.batch.keys.len() < enough && run.start < run.end {
            let first = run.start;
            let keys = visited.read(run, self.chunk.get(), &mut self.scratch);
            let expanded = self.kernel.successors(keys, &mut self.batch.keys);
            visited.prepare(&mut self.batch, first, self.kernel.ends()).and(expanded)?;
            self.chunk.adapt(self.kernel.ends());
        }
        Ok(())
    }

    /// Makes the successors of a whole run, and keeps those not seen yet.
    fn generate_unseen(
        &mut self,
        visited: &impl Visited<Word = W>,
        mut run: Range<usize>,
    ) -> Result<(), Abort> {
        while !run.is_empty() {
            let known = self.batch.keys.len();
            let generated = self.generate(visited, &mut run);
            visited.drop_seen(&mut self.batch, known);
            generated.and_then(|()| self.batch.keys.budget().check())?;
        }
        Ok(())
    }
}

impl<K: Expand<V::Word> + ?Sized, V: Visited> LayerExpansion<K, V> {
    pub fn new(kernel: Box<K>, visited: V, starts: Vec<V::Word>, wanted: Wanted, budget: &Budget) -> Self {
        let worker = Worker::new(kernel, ChunkSize::FIRST, budget);
        Self {
            worker,
            visited,
            starts,
            wanted,
            in_layer: None,
            in_next: 0,
            goal: None,
            expand: Self::expand_alone,
        }
    }

    fn seed(&mut self, monitor: &mut Monitor) -> Result<(), Abort> {
        let Worker { kernel, batch, .. } = &mut self.worker;
        batch.keys.extend_from_slice(&self.starts)?;
        self.visited.prepare(batch, 0, &[self.starts.len() / kernel.width()])?;
        self.insert(Ok(()), monitor)
    }

    fn expand_alone(&mut self, monitor: &mut Monitor) -> Result<(), Abort> {
        let (mut place, places) = (0, self.visited.places());
        while place < places {
            let mut run = place..places.min(place + monitor.stride());
            let generated = self.worker.generate(&self.visited, &mut run);
            self.insert(generated, monitor)?;
            if self.goal.is_some() {
                break;
            }
            monitor.tick(run.start - place)?;
            place = run.start;
        }
        Ok(())
    }

    /// Empties the batch into the store. A goal in it outranks a failure that came later, as it would without
    /// batches.
    fn insert(&mut self, generated: Result<(), Abort>, monitor: &mut Monitor) -> Result<(), Abort> {
        let Worker { kernel, batch, .. } = &mut self.worker;
        let new = self.visited.insert(batch)?;
        let count = (new.len() / kernel.width()) as u64;
        self.in_next += count;
        monitor.states += count;
        if self.wanted.is_path() {
            self.goal = kernel.first_goal(new)?.map(Vec::from);
        }
        batch.clear();
        if self.goal.is_some() { Ok(()) } else { generated }
    }
}

impl<K: Expand<V::Word> + Send + ?Sized, V: Visited<Word: Send> + Sync> LayerExpansion<K, V>
where
    Box<K>: Clone,
{
    pub fn with_threads(self) -> Self {
        Self { expand: Self::expand_together, ..self }
    }

    /// Threads make the moves and drop the keys seen before, which is most of the work. This thread then
    /// inserts the rest in order, so the result is the same as on one thread and nothing needs a lock.
    fn expand_together(&mut self, monitor: &mut Monitor) -> Result<(), Abort> {
        let jobs = self.in_layer.unwrap_or(0) / JOB;
        if monitor.pool.threads() == 1 || jobs < 2 {
            return self.expand_alone(monitor);
        }
        let places = self.visited.places();
        let share = places.div_ceil(jobs as usize);
        let mut runs = (0..places).step_by(share).map(|start| start..places.min(start + share));
        let fork = |_| (Worker::new(self.worker.kernel.clone(), self.worker.chunk, &monitor.budget), Ok(()));
        let mut workers = Vec::from_iter((0..runs.len().min(monitor.pool.threads() * 4)).map(fork));
        while runs.len() > 0 {
            let (visited, round) = (&self.visited, runs.len().min(workers.len()));
            monitor.pool.share(workers.iter_mut().zip(&mut runs), |((worker, generated), run)| {
                *generated = worker.generate_unseen(visited, run);
            });
            for (worker, generated) in &mut workers[..round] {
                std::mem::swap(&mut self.worker, worker);
                self.insert(std::mem::replace(generated, Ok(())), monitor)?;
                if self.goal.is_some() {
                    return Ok(());
                }
            }
            monitor.tick(round * share)?;
        }
        Ok(())
    }
}

impl<K: Expand<V::Word> + ?Sized, V: Visited> LayerSource for LayerExpansion<K, V> {
    fn advance(&mut self, monitor: &mut Monitor) -> Result<u64, Abort> {
        if self.in_layer.is_none() { self.seed(monitor) } else { (self.expand)(self, monitor) }?;
        if self.goal.is_none() {
            self.visited.next_layer()?;
        }
        Ok(*self.in_layer.insert(std::mem::take(&mut self.in_next)))
    }

    fn has_goal(&mut self, _: &mut Monitor) -> Result<bool, Abort> {
        Ok(self.goal.is_some())
    }
}

impl<K: Expand<V::Word> + ?Sized, V: Retraceable<K>> LayerStore<V::Word> for LayerExpansion<K, V> {
    fn scan(&self, each: &mut Sink<'_, V::Word>) -> Result<(), Abort> {
        let (mut run, mut scratch) = (0..self.visited.places(), Vec::new());
        while !run.is_empty() && each(self.visited.read(&mut run, SCAN, &mut scratch))? {}
        Ok(())
    }

    fn path(&mut self, depth: usize, monitor: &mut Monitor) -> Result<Buffer<V::Word>, Abort> {
        let goal = self.goal.as_ref().ok_or(Abort::RETRACE)?;
        self.worker.batch = Batch::new(&monitor.budget);
        self.visited.retrace(&mut self.worker.kernel, (&self.starts, goal), (depth, self.wanted), monitor)
    }
}
