//! The ways a run can end.

use std::io;

use fewest_puzzle::LoadError;
use fewest_puzzle::input::InputError;
use fewest_verbs::Status;

/// The exit code after Ctrl-C.
pub const INTERRUPTED: u8 = 130;

pub fn code(status: Status) -> u8 {
    match status {
        Status::Success => 0,
        Status::Unsolvable => 1,
        Status::BadInput => 2,
        Status::Stopped => 3,
    }
}

/// What ends a run without a result.
#[derive(Debug, thiserror::Error)]
pub enum Failure {
    /// Also a request for help or the version.
    #[error(transparent)]
    Usage(#[from] clap::Error),
    #[error(transparent)]
    Run(#[from] LoadError),
    /// Another process of the cluster did not start, within the time to wait or the time limit.
    #[error("{0}")]
    Absent(fewest_cluster::JoinError, fewest::Reason),
}

impl From<InputError> for Failure {
    fn from(fault: InputError) -> Self {
        Self::Run(fault.into())
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Run(error.into())
    }
}
