//! What a puzzle is to the `fewest` command. No puzzle is defined here.
//!
//! A puzzle implements two traits. Its [`Setup`] holds the user's arguments and loads instances from them. Its
//! [`Puzzle`] is one instance: the rules, the start and the names of things. Each instance goes to a [`Visitor`]
//! as a [`DynPuzzle`], so its search is compiled in its own crate, and no code downstream is generic over puzzles.
//!
//! This crate is internal to the `fewest` command, and may change in any release.

mod batch;
mod cell;
mod cost;
mod erased;
mod fact;
mod gcd;
pub mod heuristic_table;
pub mod input;
mod level_range;
pub mod look;
mod notation;
pub mod pages;
mod puzzle;
mod reading;
mod request;
mod run_length;
mod setup;

pub use batch::Batch;
pub use cell::{Cell, Direction};
pub use cost::{DynCost, PuzzleCost};
pub use erased::{
    Analysis, Answer, DynCensus, DynDistances, DynLayers, DynPath, DynPuzzle, DynState, Location, Progress,
    Query, SearchError, SearchErrorKind, SearchOptions, Solution, Work, query,
};
pub use fact::{Fact, Value};
pub use gcd::gcd;
pub use level_range::LevelRange;
pub use notation::{Notation, PRIMES, is_separator};
pub use puzzle::{PathOf, Puzzle};
pub use reading::Reading;
pub use request::{Request, Verb};
pub use run_length::expand_runs;
pub use setup::{LoadError, LoadOne, Setup, Visitor};
