//! Puzzles for the [`fewest`] engine: their rules, their readers and how they look.
//!
//! Each module has two parts. Its [`Setup`] is the command-line arguments, and turns them into instances.
//! Its [`Puzzle`] is one instance: the rules, the start and the names of things. A [`Visitor`] receives the
//! instances, so that what is done with them is written once for every puzzle.
//!
//! This crate is internal to the `fewest` command, and may change in any release.

pub mod arrows;
mod batch;
pub mod breach;
pub mod coins;
mod fact;
pub mod graph;
pub mod grid;
mod guide;
pub mod input;
pub mod jugs;
pub mod look;
pub mod maze;
pub mod mirror;
pub mod multiple;
mod multiset;
mod notation;
mod pages;
pub mod pancake;
mod puzzle;
pub mod right_hand;
mod setup;
pub mod sliding;
pub mod snake;
pub mod sokoban;
pub mod twisty;

use batch::Batch;
pub use fact::{Fact, Value};
pub use notation::Notation;
pub use puzzle::{PathOf, Puzzle};
pub use setup::{Request, Setup, Verb, Visitor};
