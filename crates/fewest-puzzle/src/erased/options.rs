//! What to search for, how, and why that can fail.

use std::path::Path;
use std::time::Duration;

use fewest::{Cluster, Store, Table};

use crate::cost::DynCost;
use crate::input::InputError;
use crate::request::Request;

/// A query of the engine, from the puzzle's start.
#[derive(Clone, Copy)]
pub enum Query<'a> {
    /// Find a cheapest path.
    Solve,
    /// Find a cheapest path, count them all, and list as many as the request asks for.
    Count,
    /// Read a cheapest path from a table.
    LookUp(&'a Table),
    /// Find the least cost to each of the puzzle's destinations.
    Distances,
    /// Count the states at each cost.
    Census,
    /// Find the cost to go of every state, and what follows from that.
    Analyse,
    /// Save a table in this file.
    SaveTable(&'a Path),
}

/// How to run a search.
#[derive(Clone, Copy)]
pub struct SearchOptions<'a> {
    /// Gives the method and the limits. The puzzle's own bytes count against the memory limit.
    pub request: &'a Request,
    /// How many threads may share the work.
    pub threads: usize,
    /// The store to use, in place of the best that fits.
    pub store: Option<Store>,
    /// Where the layers are kept.
    pub location: Location<'a>,
    /// Called at most 20 times a second.
    pub progress: Option<&'a (dyn Fn(&Progress) + Sync)>,
}

impl<'a> SearchOptions<'a> {
    /// In memory, on one thread.
    pub fn new(request: &'a Request) -> Self {
        Self { request, threads: 1, store: None, location: Location::Memory, progress: None }
    }
}

/// Where a search keeps its layers.
#[derive(Clone, Copy)]
pub enum Location<'a> {
    /// In this process.
    Memory,
    /// In a spill folder.
    Folder(&'a Path),
    /// Across the processes of a cluster.
    Cluster(&'a dyn Cluster),
}

/// A [`fewest::Progress`] of any puzzle.
pub struct Progress {
    /// The states reached so far.
    pub states: u64,
    /// No solution costs less.
    pub lower_bound: DynCost,
    /// The time since the search began.
    pub elapsed: Duration,
    /// The memory that the search holds.
    pub bytes: usize,
}

/// A [`fewest::Error`] of any puzzle.
#[derive(Debug)]
pub struct SearchError {
    /// What is at fault.
    pub kind: SearchErrorKind,
    /// What to tell the user.
    pub fault: InputError,
}

/// What a [`SearchError`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SearchErrorKind {
    /// The method asked for does not fit.
    UnfitMethod,
    /// The store asked for does not fit.
    UnfitStore,
    /// The table's file, which the message does not name.
    TableFile,
    /// The puzzle's own code failed.
    Rules,
    /// Anything else.
    Other,
}
