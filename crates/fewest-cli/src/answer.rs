//! Asking the engine, and its reply in the form that reports need.

use fewest::{Cost, Count, Distances, Error, Layer, Outcome, Reach, Reason, Search, Stats};
use fewest_puzzles::input::InputError;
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
}

impl<'a, P: Puzzle> Answer<'a, P> {
    pub fn find(
        request: &Request,
        puzzle: &'a P,
        search: &Search<'a, P>,
    ) -> Result<(Self, Stats), InputError> {
        let starts = [puzzle.start()];
        let explain = |error| explain(puzzle, error, request);
        if request.verb == Verb::Census {
            let census = search.census(starts).map_err(explain)?;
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

    pub fn exit(&self) -> Exit {
        match self {
            Self::Solved(_) | Self::Census { stop: None, .. } | Self::Distances(_) => Exit::Success,
            Self::Unsolvable => Exit::Unsolvable,
            Self::Stopped { .. } | Self::Census { stop: Some(_), .. } => Exit::Stopped,
        }
    }
}

fn explain<P: Puzzle>(puzzle: &P, error: Error<P::State, P::Error>, request: &Request) -> InputError {
    match &error {
        Error::Rules { state, error, .. } => puzzle.explain(state, error, request),
        _ => InputError::new(error.to_string()),
    }
}

impl TryFrom<Reason> for Stop {
    type Error = InputError;

    fn try_from(reason: Reason) -> Result<Self, InputError> {
        match reason {
            Reason::Time => Ok(Self::Time),
            Reason::Memory => Ok(Self::Memory),
            Reason::Cancelled => Ok(Self::Interrupt),
            Reason::Overflow => Err(InputError::new(OVERFLOW)),
            Reason::NegativeCost => Err(InputError::new("a move has a negative cost")),
            other => Err(InputError::new(format!("the search cannot go on: {other:?}"))),
        }
    }
}
