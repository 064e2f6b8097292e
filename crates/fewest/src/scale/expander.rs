//! Makes the successors of a batch of keys, on all threads.

use crate::error::Abort;
use crate::kernel::Kernel;
use crate::limits::{Budget, Buffer, Monitor};

/// About how many words of successors each thread makes in one go, memory allowing.
const WORDS: usize = 1 << 16;
/// How many states are expanded between two polls, at most.
const STRIDE: usize = 64;

pub struct Expander<'a> {
    pub width: usize,
    /// The keys to expand, end to end.
    pub keys: Vec<u64>,
    /// How many words of them should yield a batch, to judge by the last one.
    pub wanted: usize,
    /// The words in a batch of each thread.
    words: usize,
    jobs: Vec<Job<'a>>,
}

/// One thread's share. Aligned, so that two share no cache line.
#[repr(align(128))]
struct Job<'a> {
    kernel: Box<dyn Kernel + 'a>,
    out: Buffer<u64>,
    result: Result<(), Abort>,
}

impl<'a> Expander<'a> {
    pub fn new(kernel: &(dyn Kernel + 'a), budget: &Budget, threads: usize) -> Self {
        let words = (budget.spare() / 256 / threads).clamp(1, WORDS);
        let jobs = Vec::from_iter((0..threads).map(|_| Job {
            kernel: kernel.fork(),
            out: Buffer::new(budget),
            result: Ok(()),
        }));
        Self { width: kernel.width(), keys: Vec::new(), wanted: 1, words, jobs }
    }

    pub fn is_full(&self) -> bool {
        self.keys.len() >= self.wanted
    }

    /// Empties [`keys`](Self::keys), and shows their successors in a few runs.
    pub fn expand(
        &mut self,
        monitor: &mut Monitor,
        mut each: impl FnMut(&[u64], &mut Monitor) -> Result<(), Abort>,
    ) -> Result<(), Abort> {
        let (width, batch) = (self.width, self.words * self.jobs.len());
        let states = self.keys.len() / width;
        let share = states.div_ceil(self.jobs.len()).max(4 * STRIDE) * width;
        let work = |(keys, Job { kernel, out, result }): (&[u64], &mut Job)| {
            out.clear();
            *result = keys.chunks(STRIDE * width).try_for_each(|keys| {
                out.budget().check()?;
                kernel.successors(keys, out)
            });
        };
        let jobs = self.keys.chunks(share).zip(&mut self.jobs);
        let (count, mut made) = (jobs.len(), 1);
        if count > 1 {
            monitor.pool.share(jobs, work)
        } else {
            jobs.for_each(work)
        }
        for Job { out, result, .. } in &mut self.jobs[..count] {
            std::mem::replace(result, Ok(()))?;
            made += out.len();
            each(out, monitor)?;
        }
        if self.is_full() {
            self.wanted = (self.keys.len() * batch / made).min(2 * self.keys.len()).clamp(1, batch);
        }
        self.keys.clear();
        monitor.poll()
    }
}
