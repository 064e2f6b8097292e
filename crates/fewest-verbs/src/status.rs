//! How an instance ends, and how many of a run's instances have ended each way.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

/// From best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    /// Solved, complete or valid.
    Success,
    /// Proved to have no solution, or for `check`, invalid.
    Unsolvable,
    /// A limit was reached.
    Stopped,
    /// The instance could not be read or searched.
    BadInput,
}

/// The statuses of a run's instances so far.
pub struct Summary {
    expected: usize,
    began: Instant,
    counts: BTreeMap<Status, usize>,
}

impl Summary {
    /// For a run of `expected` instances that begins now.
    pub fn new(expected: usize) -> Self {
        Self { expected, began: Instant::now(), counts: BTreeMap::new() }
    }

    /// Counts one more instance.
    pub fn add(&mut self, status: Status) {
        *self.counts.entry(status).or_default() += 1;
    }

    /// How many instances the run has.
    pub fn expected(&self) -> usize {
        self.expected
    }

    /// How many have been counted.
    pub fn finished(&self) -> usize {
        self.counts.values().sum()
    }

    /// The status of the whole run.
    pub fn worst(&self) -> Status {
        self.counts.keys().max().copied().unwrap_or(Status::Success)
    }

    pub(crate) fn count(&self, status: Status) -> usize {
        self.counts.get(&status).copied().unwrap_or(0)
    }

    pub(crate) fn elapsed(&self) -> Duration {
        self.began.elapsed()
    }
}
