//! The same work done with `pathfinding`, used well: states are integers, and none allocates.

pub mod graph;
pub mod maze;
mod scenario;

pub use graph::graph;
pub use maze::maze;
pub use scenario::scenario;

use crate::spaces::Rules;

/// Counts the states that the start can reach.
pub fn census<R: Rules>() -> u64 {
    pathfinding::prelude::bfs_reach(R::START, |&state| R::successors(state)).count() as u64
}
