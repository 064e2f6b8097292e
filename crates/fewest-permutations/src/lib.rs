//! The built-in puzzles that rearrange pieces: their rules, their readers and how they look.
//!
//! This crate is internal to the `fewest` command, and may change in any release.

mod multiset;
pub mod pancake;
pub mod sliding;
pub mod twisty;
mod typed;
