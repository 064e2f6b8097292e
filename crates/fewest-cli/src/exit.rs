//! The ways a run can end.

use std::io;

use fewest_puzzles::input::InputError;

/// From best to worst. A run with several instances ends with the worst of theirs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    Success,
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
}
