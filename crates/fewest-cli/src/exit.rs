//! The ways a run can end.

use std::collections::BTreeMap;
use std::io;
use std::time::Instant;

use fewest_puzzles::input::InputError;

/// From best to worst. A run with several instances ends with the worst of theirs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    Success,
    /// Or, for `check`, invalid.
    Unsolvable,
    Stopped,
    BadInput,
    Interrupted,
}

impl Exit {
    pub fn code(self) -> u8 {
        match self {
            Self::Success => 0,
            Self::Unsolvable => 1,
            Self::BadInput => 2,
            Self::Stopped => 3,
            Self::Interrupted => 130,
        }
    }
}

/// How the instances of a run have fared so far.
pub struct Tally {
    pub expected: usize,
    pub began: Instant,
    counts: BTreeMap<Exit, usize>,
}

impl Tally {
    pub fn new(expected: usize) -> Self {
        Self { expected, began: Instant::now(), counts: BTreeMap::new() }
    }

    pub fn add(&mut self, exit: Exit) {
        *self.counts.entry(exit).or_default() += 1;
    }

    pub fn of(&self, exit: Exit) -> usize {
        self.counts.get(&exit).copied().unwrap_or(0)
    }

    pub fn finished(&self) -> usize {
        self.counts.values().sum()
    }

    pub fn worst(&self) -> Exit {
        self.counts.keys().max().copied().unwrap_or(Exit::Success)
    }
}

/// What ends a run without a result.
#[derive(Debug, thiserror::Error)]
pub enum Failure {
    /// Also a request for help or the version.
    #[error(transparent)]
    Usage(#[from] clap::Error),
    #[error(transparent)]
    Input(#[from] InputError),
    #[error("cannot write the result: {0}")]
    Output(#[from] io::Error),
    /// Another process of the cluster never came.
    #[error(transparent)]
    Absent(fewest_cluster::JoinError),
    /// Ctrl-C, which skips the instances that remain.
    #[error("interrupted")]
    Interrupted,
}
