//! The thread pool of one query.

use std::sync::Mutex;

use rayon::iter::{ParallelBridge, ParallelIterator};
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::deadline::Limits;

pub type Job<'a> = Box<dyn FnOnce() + Send + 'a>;

pub struct Pool {
    limits: Limits,
    threads: usize,
    pool: Option<ThreadPool>,
}

impl Pool {
    pub fn new(threads: usize, limits: Limits) -> Self {
        Self { limits, threads, pool: None }
    }

    pub fn threads(&self) -> usize {
        self.threads
    }

    /// Does `work` on each item, in no fixed order. Threads start at the first call, so a small search
    /// never pays for them; if the system refuses them, this thread does it all.
    pub fn share<T: Send>(&mut self, items: impl Iterator<Item = T> + Send, work: impl Fn(T) + Send + Sync) {
        // Each item waits in a slot, so that the pool's code is compiled only once.
        let slots = Vec::from_iter(items.map(|item| Mutex::new(Some(item))));
        self.count_to(slots.len(), &|at| {
            slots[at].lock().ok().and_then(|mut slot| slot.take()).into_iter().for_each(&work)
        });
    }

    /// Does jobs of different kinds, on this thread alone unless they are worth sharing. The first start first.
    pub fn run(&mut self, jobs: Vec<Job<'_>>, is_shared: bool) {
        if is_shared {
            self.share(jobs.into_iter(), |job| job())
        } else {
            jobs.into_iter().for_each(|job| job())
        }
    }

    /// Does `here` on this thread, and `elsewhere` on each of the others, numbered from 0. Without any, it does
    /// that of 0 afterwards.
    pub fn alongside(&mut self, here: Box<dyn FnOnce() + '_>, elsewhere: &(dyn Fn(usize) + Sync)) {
        self.start();
        let (Some(pool), limits) = (&self.pool, &self.limits) else {
            here();
            return elsewhere(0);
        };
        pool.in_place_scope(|scope| {
            (0..self.threads - 1).for_each(|thread| scope.spawn(move |_| limits.scope(|| elsewhere(thread))));
            here();
        });
    }

    fn count_to(&mut self, jobs: usize, work: &(dyn Fn(usize) + Sync)) {
        self.start();
        let Some(pool) = &self.pool else { return (0..jobs).for_each(work) };
        pool.install(|| (0..jobs).par_bridge().for_each(|job| self.limits.scope(|| work(job))));
    }

    fn start(&mut self) {
        if self.pool.is_none() && self.threads > 1 {
            self.pool = ThreadPoolBuilder::new().num_threads(self.threads).build().ok();
            self.threads = if self.pool.is_some() { self.threads } else { 1 };
        }
    }
}
