//! From command-line arguments to instances.

use std::time::Duration;

use fewest::{Cancel, Method};

use crate::Puzzle;
use crate::input::InputError;

/// The arguments of one kind of puzzle. The type's doc comment is its help.
pub trait Setup: clap::Args {
    /// The word that follows the verb.
    const NAME: &'static str;
    /// Arguments that work with every verb, for the help. A file among them is `-`, fed with the sample.
    const EXAMPLE: &'static str;
    /// A sample input, if the puzzle reads a file.
    const SAMPLE: Option<&'static str> = None;

    /// Reads the input, and hands each instance to `visitor` in order.
    ///
    /// An instance is only lent, so many can share one map, and its type may depend on the input's size.
    fn load<V: Visitor>(&self, request: &Request, visitor: &mut V) -> Result<(), V::Error>;
}

/// Does something with each instance, whatever its type.
pub trait Visitor {
    /// What ends the run early.
    type Error: From<InputError>;

    /// Takes the next instance.
    fn visit<P: Puzzle>(&mut self, puzzle: &P) -> Result<(), Self::Error>;

    /// Hears of something doubtful in the input, which was read all the same.
    fn warn(&mut self, doubt: InputError);
}

/// What the caller wants of the instances.
#[derive(Clone, Debug)]
pub struct Request {
    /// Whether a goal must be given. A census needs none.
    pub needs_goal: bool,
    /// The bytes that the input and the search may take together.
    pub memory: usize,
    /// The method that the search will use. Plain search needs no tables for an estimate.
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
            needs_goal: true,
            memory: usize::MAX,
            method: Method::Auto,
            time_limit: None,
            cancel: Cancel::new(),
        }
    }
}

impl Request {
    /// Fails if holding `bytes` of input would pass the memory limit. Ask before allocating.
    pub fn afford(&self, bytes: usize) -> Result<(), InputError> {
        if bytes <= self.memory { Ok(()) } else { Err(InputError::out_of_memory()) }
    }
}
