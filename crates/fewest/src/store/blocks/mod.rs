//! Stores that keep many states in a word and move them all at once, without asking the space.

mod arrangements;
mod catalogue;
mod planes;
mod shelves;
mod shuffle;
mod tiles;
mod variants;
mod wiring;

pub use arrangements::Arrangements;
pub use catalogue::Catalogue;
pub use planes::{Planes, ones};
pub use tiles::Tiles;
pub use wiring::Wiring;

use std::ops::ControlFlow;

use crate::Cost;
use crate::error::Trouble;
use crate::limits::Watch;

/// A breadth-first search over moves that cost 1 and can be undone.
pub trait Blocks {
    type State;

    /// Makes `starts` the current layer, and counts it.
    fn plant(&mut self, starts: &[Self::State]) -> Result<u64, Trouble>;

    /// Replaces the current layer by the next, and counts it.
    fn spread<C: Cost>(&mut self, watch: &mut Watch<C>) -> Result<u64, Trouble>;

    /// Shows the states of the current layer.
    fn visit<B>(&self, each: impl FnMut(&Self::State) -> ControlFlow<B>) -> ControlFlow<B>;

    /// The [`mark`](super::trail::mark) of a state's depth, or 0 if it has not been reached.
    /// It is kept only if paths were asked for.
    fn mark(&self, state: &Self::State) -> u8;

    /// The states that the store takes to be one move from `state`, to check against the space.
    fn neighbours(&self, state: &Self::State) -> Vec<Self::State>;
}
