//! From command-line arguments to instances.

use std::time::Duration;

use fewest::{Cancel, Method};

use crate::input::InputError;
use crate::{Fact, Puzzle};

/// The arguments of one kind of puzzle. The type's doc comment is its help.
pub trait Setup: clap::Args {
    /// The word that follows the verb.
    const NAME: &'static str;
    /// Arguments for the help. A file among them is `-`, fed with the sample.
    const EXAMPLE: &'static str;
    /// Arguments for the help of the `census` verb, if those do not suit it.
    const CENSUS_EXAMPLE: &'static str = Self::EXAMPLE;
    /// Arguments for the help of the `table` verb, if the puzzle has tables.
    const TABLE_EXAMPLE: Option<&'static str> = None;
    /// A sample input: the puzzle's file, or a batch.
    const SAMPLE: Option<&'static str> = None;
    /// Further samples, each with a name that no puzzle has.
    const MORE_SAMPLES: &'static [(&'static str, &'static str)] = &[];
    /// Arguments that read a sample from standard input.
    const SAMPLE_ARGUMENTS: &'static str = Self::EXAMPLE;

    /// Reads the input, and hands each instance to `visitor` in order.
    ///
    /// An instance is only lent, so many can share one map, and its type may depend on the input's size.
    fn load<V: Visitor>(&self, request: &Request, visitor: &mut V) -> Result<(), V::Error>;
}

/// Does something with each instance, whatever its type.
///
/// An input with one instance needs only [`visit`](Self::visit). A collection calls
/// [`announce`](Self::announce), and then [`visit_labelled`](Self::visit_labelled) or
/// [`reject`](Self::reject) for each.
pub trait Visitor {
    /// What ends the run early.
    type Error: From<InputError>;

    /// Takes the next instance.
    fn visit<P: Puzzle>(&mut self, puzzle: &P) -> Result<(), Self::Error>;

    /// Hears how many instances will follow, bad ones included. Unless told, it expects one.
    fn announce(&mut self, instances: usize) -> Result<(), Self::Error> {
        let _ = instances;
        Ok(())
    }

    /// After [`announce`](Self::announce), may hear the labels of each instance to come, to line them up.
    fn foresee(&mut self, labels: &[Fact<'_>]) {
        let _ = labels;
    }

    /// Takes the next instance, with labels that tell it from the others.
    fn visit_labelled<P: Puzzle>(&mut self, labels: &[Fact<'_>], puzzle: &P) -> Result<(), Self::Error> {
        let _ = labels;
        self.visit(puzzle)
    }

    /// Hears that the next instance is bad. Among several, the run goes on.
    fn reject(&mut self, labels: &[Fact<'_>], fault: InputError) -> Result<(), Self::Error> {
        let _ = labels;
        Err(fault.into())
    }

    /// Hears of something doubtful in the input, which was read all the same.
    fn warn(&mut self, doubt: InputError);
}

/// What is to be done with each instance.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verb {
    /// Find a cheapest path.
    Solve,
    /// Count the states at each cost.
    Census,
    /// Replay the user's moves.
    Check,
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
    /// Whether the search runs on disk or on a cluster. It then needs packed states, and moves that cost 1.
    pub is_far: bool,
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
            verb: Verb::Solve,
            counts: false,
            is_far: false,
            memory: usize::MAX,
            method: Method::Auto,
            time_limit: None,
            cancel: Cancel::new(),
        }
    }
}

impl Request {
    /// Whether a goal must be given. A census needs none.
    pub fn needs_goal(&self) -> bool {
        self.verb != Verb::Census
    }

    /// Fails if holding `bytes` of input would pass the memory limit. Ask before allocating.
    pub fn afford(&self, bytes: usize) -> Result<(), InputError> {
        if bytes <= self.memory { Ok(()) } else { Err(InputError::out_of_memory()) }
    }
}
