//! Graphs, jugs and multiples. Each module's `Args` implements [`Setup`](fewest_puzzle::Setup), and loads instances
//! of a [`Puzzle`](fewest_puzzle::Puzzle).
//!
//! This crate is internal to the `fewest` command, and may change in any release.

pub mod graph;
pub mod jugs;
pub mod multiple;
