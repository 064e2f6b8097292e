//! The stages of a batch on several threads. The query's own thread numbers, a second relaxes, and each makes moves
//! while it has nothing else to do. So the hash table and the records each stay in one core's cache.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::job::Job;
use super::{Progress, Stages};
use crate::cost::Cost;
use crate::error::Abort;
use crate::kernel::Numbering;
use crate::limits::Pool;
use crate::store::Frontier;

struct Pipeline<'a, C: Cost> {
    stages: &'a Stages<'a, C>,
    jobs: &'a [Mutex<Job<C>>],
    /// The first job whose moves no thread has begun.
    next: AtomicUsize,
}

impl<C: Cost> Stages<'_, C> {
    pub fn in_pipeline(
        &self,
        jobs: &[Mutex<Job<C>>],
        numbering: &mut dyn Numbering,
        frontier: &mut Frontier<C>,
        pool: &mut Pool,
    ) -> Progress {
        self.runs().zip(jobs).try_for_each(|(run, job)| lock(job).begin(run, self.ids, numbering))?;
        let (pipeline, (sender, receiver)) =
            (Pipeline { stages: self, jobs, next: 0.into() }, mpsc::channel());
        let (relaxer, mut progress) = (Mutex::new((frontier, receiver, Ok(()))), Ok((0, None)));
        pool.alongside(Box::new(|| progress = pipeline.number(numbering, sender)), &|thread| {
            if thread == 0 {
                let (frontier, receiver, relaxed) = &mut *lock(&relaxer);
                *relaxed = pipeline.relax(frontier, receiver);
            } else {
                while pipeline.generate_next() {}
            }
        });
        lock(&relaxer).2.clone().and(progress)
    }
}

impl<C: Cost> Pipeline<'_, C> {
    /// Returns whether there was a job left.
    fn generate_next(&self) -> bool {
        let job = self.jobs.get(self.next.fetch_add(1, Relaxed));
        job.inspect(|job| lock(job).generate(self.stages.lanes, self.stages.direction)).is_some()
    }

    fn number(&self, numbering: &mut dyn Numbering, numbered: Sender<usize>) -> Progress {
        let mut total = 0;
        for (at, job) in self.jobs.iter().enumerate() {
            while !job.try_lock().is_ok_and(|job| job.is_generated()) && self.generate_next() {}
            let mut job = lock(job);
            job.generate(self.stages.lanes, self.stages.direction);
            let (moves, goal) = job.number(numbering)?;
            drop(job);
            total += moves;
            let _ = numbered.send(at);
            if goal.is_some() {
                return Ok((total, goal));
            }
        }
        Ok((total, None))
    }

    fn relax(&self, frontier: &mut Frontier<C>, numbered: &Receiver<usize>) -> Result<(), Abort> {
        let relax =
            &mut |at: usize| lock(&self.jobs[at]).relax(self.stages.lanes, self.stages.batch, frontier);
        while self.generate_next() {
            numbered.try_iter().try_for_each(&mut *relax)?;
        }
        numbered.iter().try_for_each(relax)
    }
}

pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
