//! Asking the engine, and its reply in the form that reports need.

use std::path::PathBuf;

use fewest::{
    Cost, Costs, Count, Distances, Error, Layer, Outcome, Reach, Reason, Search, Stats, Table, TableError,
};
use fewest_puzzles::input::{InputError, file_name};
use fewest_puzzles::{Fact, PathOf, Puzzle, Request, Verb};

use crate::exit::Exit;

pub const OVERFLOW: &str = "the costs add up to more than can be held exactly";

/// What a search of one instance found.
pub enum Answer<'a, P: Puzzle> {
    Solved(Solution<'a, P>),
    Unsolvable,
    Stopped { stop: Stop, lower_bound: P::Cost },
    Census { layers: Vec<Layer<P::Cost>>, stop: Option<Stop> },
    Distances(Distances<'a, P>),
}

pub struct Solution<'a, P: Puzzle> {
    pub path: PathOf<P>,
    /// How many paths are as cheap, if that was asked.
    pub count: Option<Count>,
    pub facts: Vec<Fact<'a>>,
}

/// Why a search gave up, when the input is not to blame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    Time,
    Memory,
    Interrupt,
    Disk,
    Peer,
}

/// The table to answer from, or to save.
pub enum TableFile {
    Open(Table, PathBuf),
    Output(PathBuf),
}

impl TableFile {
    pub fn open(path: PathBuf) -> Result<Self, InputError> {
        match Table::open(&path) {
            Ok(table) => Ok(Self::Open(table, path)),
            Err(error) => Err(InputError::new(error.to_string()).in_file(file_name(&path))),
        }
    }

    fn blame(&self, error: &TableError) -> InputError {
        let (Self::Open(_, path) | Self::Output(path)) = self;
        let fault = InputError::new(error.to_string());
        if matches!(error, TableError::Needs(_)) { fault } else { fault.in_file(file_name(path)) }
    }
}

impl<'a, P: Puzzle> Answer<'a, P> {
    pub fn find(
        request: &Request,
        puzzle: &'a P,
        search: &Search<'a, P>,
        table: Option<&TableFile>,
    ) -> Result<(Self, Stats), InputError> {
        let starts = [puzzle.start()];
        let explain = |error: Error<P::State, P::Error>| match (&error, table) {
            (Error::Rules { state, error, .. }, _) => puzzle.explain(state, error, request),
            (Error::Table(error), Some(table)) => table.blame(error),
            _ => InputError::new(error.to_string()),
        };
        if matches!(request.verb, Verb::Census | Verb::Table) {
            let census = match table {
                Some(TableFile::Output(path)) => search.save_table(path, &puzzle.title()),
                _ => search.census(starts),
            };
            let census = census.map_err(explain)?;
            let stop = census.stopped.map(Stop::try_from).transpose()?;
            return Ok((Self::Census { layers: census.layers, stop }, census.stats));
        }
        if puzzle.destinations().is_some() {
            return Ok(match search.distances(starts).map_err(explain)? {
                Reach::Complete(distances) => {
                    let stats = *distances.stats();
                    (Self::Distances(distances), stats)
                }
                Reach::Stopped { reason, stats, .. } => {
                    (Self::Stopped { stop: reason.try_into()?, lower_bound: Cost::ZERO }, stats)
                }
            });
        }
        let (count, outcome) = if request.counts {
            let solutions = search.solve_all(starts).map_err(explain)?;
            (solutions.count().cloned(), solutions.into_outcome())
        } else if let Some(TableFile::Open(table, _)) = table {
            (None, search.look_up(table, starts).map_err(explain)?)
        } else {
            (None, search.solve(starts).map_err(explain)?)
        };
        Ok(match outcome {
            Outcome::Solved { path, stats, .. } => {
                (Self::Solved(Solution { facts: puzzle.facts(&path), path, count }), stats)
            }
            Outcome::Unsolvable { stats, .. } => (Self::Unsolvable, stats),
            Outcome::Stopped { reason, lower_bound, stats, .. } => {
                (Self::Stopped { stop: reason.try_into()?, lower_bound }, stats)
            }
        })
    }

    pub fn stop(&self) -> Option<Stop> {
        match *self {
            Self::Stopped { stop, .. } => Some(stop),
            Self::Census { stop, .. } => stop,
            _ => None,
        }
    }

    /// What to try, if the search ran out of memory and could have gone on disk.
    pub fn hint(&self, puzzle: &P, stats: &Stats) -> Option<&'static str> {
        let could_spill =
            stats.traffic.is_none() && puzzle.costs() == Costs::Unit && puzzle.destinations().is_none();
        (could_spill && self.stop() == Some(Stop::Memory))
            .then_some("--spill DIR keeps a breadth-first search's layers on disk")
    }

    pub fn exit(&self) -> Exit {
        match self {
            Self::Solved(_) | Self::Census { stop: None, .. } | Self::Distances(_) => Exit::Success,
            Self::Unsolvable => Exit::Unsolvable,
            Self::Stopped { .. } | Self::Census { stop: Some(_), .. } => Exit::Stopped,
        }
    }
}

impl TryFrom<Reason> for Stop {
    type Error = InputError;

    fn try_from(reason: Reason) -> Result<Self, InputError> {
        match reason {
            Reason::Time => Ok(Self::Time),
            Reason::Memory => Ok(Self::Memory),
            Reason::Cancelled => Ok(Self::Interrupt),
            Reason::Disk => Ok(Self::Disk),
            Reason::Peer => Ok(Self::Peer),
            Reason::Overflow => Err(InputError::new(OVERFLOW)),
            Reason::NegativeCost => Err(InputError::new("a move has a negative cost")),
            other => Err(InputError::new(format!("the search cannot go on: {other:?}"))),
        }
    }
}
