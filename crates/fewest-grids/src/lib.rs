//! The built-in puzzles that are played on a map: their rules, their readers and how they look.
//!
//! This crate is internal to the `fewest` command, and may change in any release.

pub mod arrows;
pub mod breach;
pub mod coins;
pub mod grid;
pub mod maze;
pub mod mirror;
pub mod right_hand;
pub mod snake;
pub mod sokoban;
