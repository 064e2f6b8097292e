//! The error with which a model's rules end a search.

use std::fmt;

use fewest::{Limits, Reason};

use crate::diagnostic::Diagnostic;

/// Why the moves from a state could not be made.
#[derive(Clone, Debug)]
pub enum RuntimeError {
    Rules {
        diagnostic: Diagnostic,
        during: During,
        /// The limits of the search that failed. They also bound the search for a path to the failing state.
        limits: Limits,
    },
    /// The search's limits have passed, and the executor's further allowance of steps is spent.
    Stopped(Reason),
}

/// What was being worked out when the rules failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum During {
    /// The move with this index.
    Move(usize),
    Goal,
    Bound,
}

impl RuntimeError {
    pub fn rules(diagnostic: Diagnostic, during: During) -> Self {
        Self::Rules { diagnostic, during, limits: Limits::current() }
    }
}

impl fmt::Display for RuntimeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Rules { diagnostic, .. } => &diagnostic.0.cause,
            Self::Stopped(_) => "the moves were cut off",
        })
    }
}
