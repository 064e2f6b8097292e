//! Where states are kept. The orders of search see a store through one of three traits:
//!
//! | Trait | Serves | Stores |
//! | --- | --- | --- |
//! | [`Visited`] | BFS, a batch of states at a time | [`Listed`], [`Keyed`] |
//! | [`Blocks`] | BFS, a whole layer at a time | [`Arrangements`], [`Tiles`] |
//! | [`Numbering`] | every search that keeps a cost per state | [`Interner`], [`ByRank`] |

mod arena;
mod blocks;
mod buckets;
mod by_rank;
mod interner;
mod key_layer;
mod key_set;
mod keyed;
mod listed;
mod log;
mod records;
mod trail;

pub use arena::{Arena, Whole, Words};
pub use blocks::{Arrangements, Blocks, Catalogue, Planes, Tiles, Wiring, ones};
pub use by_rank::ByRank;
pub use interner::Interner;
pub use key_layer::KeyLayer;
pub use key_set::KeySet;
pub use keyed::{Keyed, Keying, OneWord};
pub use listed::Listed;
pub use records::Records;
pub use trail::{Trail, mark, walk_back};

use crate::Space;
use crate::error::{Halt, Trouble};
use crate::limits::{Buffer, Watch};

/// The states that a breadth-first search has seen, with its current layer and the next.
///
/// Successors are staged in a batch and admitted together, so that their cache misses overlap.
pub trait Visited {
    type State;
    type Batch;

    fn batch(&self) -> Self::Batch;

    fn batch_len(batch: &Self::Batch) -> usize;

    /// The current layer is spread over this many places, each with any number of states.
    fn places(&self) -> usize;

    fn visit<E>(&self, place: usize, each: impl FnMut(&Self::State) -> Result<(), E>) -> Result<(), E>;

    /// Adds to `batch` a successor of a state at `place`.
    fn stage(&self, batch: &mut Self::Batch, state: Self::State, place: usize) -> Result<(), Trouble>;

    /// Drops from `batch[from..]` the states already seen. Threads can do this side by side.
    fn sift(&self, batch: &mut Self::Batch, from: usize) -> Result<(), Trouble>;

    /// Empties `batch`. Its unseen states join the next layer, and are counted and shown to `inspect`.
    fn admit(
        &mut self,
        batch: &mut Self::Batch,
        inspect: Option<impl FnMut(&Self::State)>,
    ) -> Result<usize, Trouble>;

    /// Makes the next layer the current one.
    fn turn(&mut self) -> Result<(), Trouble>;

    /// The states from a start to `end`, which lies `depth` moves away.
    fn trace<S: Space<State = Self::State>>(
        &self,
        space: &S,
        end: Self::State,
        depth: usize,
        watch: &mut Watch<S::Cost>,
    ) -> Result<Buffer<Self::State>, Halt<S>>;
}

/// Gives each state an id below `u32::MAX`.
pub trait Numbering {
    type State;

    /// Whether numbering searches a table, so that it pays to approach several states first.
    const SEARCHES: bool;

    /// Starts to load what [`number`](Self::number) will need, and returns a hint for it.
    fn approach(&self, state: &Self::State) -> u64;

    fn number(&mut self, state: &Self::State, hint: u64) -> Result<u32, Trouble>;

    /// The id of `state`, if it has one.
    fn find(&self, state: &Self::State) -> Option<u32>;

    fn state(&self, id: u32) -> Self::State;
}
