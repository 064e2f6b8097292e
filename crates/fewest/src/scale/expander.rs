//! Makes the successors of a batch of keys, on all threads.

use super::{Pace, Rules, Snag};
use crate::limits::{Allowance, Buffer};

/// About how many words of successors each thread makes in one go, memory allowing.
const WORDS: usize = 1 << 16;
/// How many states are expanded between two looks at the limits, at most.
const STRIDE: usize = 64;

pub struct Expander<'a> {
    pub rules: &'a dyn Rules,
    /// The keys to expand, end to end.
    pub keys: Vec<u64>,
    /// How many words of them should yield a batch, going by the last.
    pub wanted: usize,
    /// The words in a batch of each thread.
    words: usize,
    jobs: Vec<(Buffer<u64>, Result<(), Snag>)>,
}

impl<'a> Expander<'a> {
    pub fn new(rules: &'a dyn Rules, allowance: &Allowance, threads: usize) -> Self {
        let words = (allowance.spare() / 256 / threads).clamp(1, WORDS);
        let jobs = Vec::from_iter((0..threads).map(|_| (Buffer::new(allowance), Ok(()))));
        Self { rules, keys: Vec::new(), wanted: 1, words, jobs }
    }

    pub fn is_full(&self) -> bool {
        self.keys.len() >= self.wanted
    }

    /// Empties [`keys`](Self::keys), and shows their successors in a few runs.
    pub fn expand(
        &mut self,
        pace: &mut Pace<'_>,
        mut each: impl FnMut(&[u64], &mut Pace<'_>) -> Result<(), Snag>,
    ) -> Result<(), Snag> {
        let (rules, width, batch) = (self.rules, self.rules.width(), self.words * self.jobs.len());
        let states = self.keys.len() / width;
        let share = states.div_ceil(self.jobs.len()).max(4 * STRIDE) * width;
        let work = |(keys, (out, result)): (&[u64], &mut (Buffer<u64>, Result<(), Snag>))| {
            // On this thread's stack, its length shares no cache line with another's.
            let mut own = std::mem::replace(out, Buffer::new(out.allowance()));
            own.clear();
            *result = keys.chunks(STRIDE * width).try_for_each(|keys| {
                own.allowance().check()?;
                rules.successors(keys, &mut own)
            });
            *out = own;
        };
        let jobs = self.keys.chunks(share).zip(&mut self.jobs);
        let (count, mut made) = (jobs.len(), 1);
        if count > 1 {
            pace.crew.share(jobs, work)
        } else {
            jobs.for_each(work)
        }
        for (out, result) in &mut self.jobs[..count] {
            std::mem::replace(result, Ok(()))?;
            made += out.len();
            each(out, pace)?;
        }
        if self.is_full() {
            self.wanted = (self.keys.len() * batch / made).min(2 * self.keys.len()).clamp(1, batch);
        }
        self.keys.clear();
        Ok(pace.poll()?)
    }
}
