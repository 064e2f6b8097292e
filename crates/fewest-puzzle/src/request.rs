//! What the caller wants of a puzzle.

use std::time::Duration;

use fewest::{Cancel, Limits, Method};

use crate::erased::DynState;
use crate::input::InputError;

/// What is to be done with each instance.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verb {
    /// Find a cheapest path.
    Solve,
    /// Count the states at each cost.
    Census,
    /// Replay the user's moves.
    Check,
    /// Find the dead ends, the hardest states and the states on cheapest paths.
    Analyse,
    /// Save the way from every state to a goal. No start need be given.
    Table,
}

/// What the caller wants of the instances.
///
/// A puzzle with more than one formulation picks by it.
#[derive(Clone, Debug)]
pub struct Request {
    /// What is to be done.
    pub verb: Verb,
    /// Whether the cheapest paths are to be counted. Each sequence of names must then be one path.
    pub counts: bool,
    /// How many of the cheapest paths are to be listed. They must be counted too.
    pub lists: usize,
    /// Whether each state of a solution is to be reported.
    pub with_states: bool,
    /// Whether the puzzle must load in the player's own moves, ready to search from any state that they reach.
    pub is_stepwise: bool,
    /// One of those states, to search from in place of the puzzle's own starts.
    pub start: Option<DynState>,
    /// Whether the search runs on disk or on a cluster. It then needs packed states, and moves that cost 1.
    pub is_out_of_core: bool,
    /// The bytes that the input and the search may take together.
    pub memory: usize,
    /// The method that the search will use. Uninformed search needs no tables for a heuristic.
    pub method: Method,
    /// How long each search may take, with any tables that it builds.
    pub time_limit: Option<Duration>,
    /// Stops the search, and the building of its tables.
    pub cancel: Cancel,
}

/// To solve, by any method and without limits.
impl Default for Request {
    fn default() -> Self {
        Self {
            verb: Verb::Solve,
            counts: false,
            lists: 0,
            with_states: false,
            is_stepwise: false,
            start: None,
            is_out_of_core: false,
            memory: usize::MAX,
            method: Method::Auto,
            time_limit: None,
            cancel: Cancel::new(),
        }
    }
}

impl Request {
    /// The time limit, counted from now, and the cancel switch.
    pub fn limits(&self) -> Limits {
        Limits::new(self.time_limit, &self.cancel)
    }

    /// Whether a goal must be given. A census needs none.
    pub fn needs_goal(&self) -> bool {
        self.verb != Verb::Census
    }

    /// Whether moves that the user typed will be replayed.
    pub fn replays(&self) -> bool {
        self.verb == Verb::Check || self.is_stepwise
    }

    /// Fails if holding `bytes` of input would pass the memory limit. Call it before allocating.
    #[inline]
    pub fn afford(&self, bytes: usize) -> Result<(), InputError> {
        if bytes <= self.memory { Ok(()) } else { Err(InputError::out_of_memory()) }
    }
}
