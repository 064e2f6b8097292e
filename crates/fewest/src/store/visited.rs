//! What breadth-first search needs of a store that takes keys one by one.

use std::ops::Range;

use crate::error::Abort;
use crate::limits::{Budget, Buffer};

/// About how many keys a store shows at once, when a whole layer is scanned.
pub const SCAN: usize = 1024;

/// Takes keys, end to end, and says whether it wants more.
pub type Sink<'a, W = u64> = dyn FnMut(&[W]) -> Result<bool, Abort> + 'a;

/// Successors that are inserted together, so that their cache misses overlap.
pub struct Batch<W> {
    pub keys: Buffer<W>,
    /// For each key, if the store needs them: its hash, and the id of its parent.
    pub(super) hashes: Buffer<u64>,
    pub(super) parents: Buffer<u32>,
    /// The first place whose successors these are, if the store needs it.
    pub(super) first: Option<usize>,
}

impl<W> Batch<W> {
    pub fn new(budget: &Budget) -> Self {
        Self {
            keys: Buffer::new(budget),
            hashes: Buffer::new(budget),
            parents: Buffer::new(budget),
            first: None,
        }
    }

    pub fn clear(&mut self) {
        self.keys.clear();
        self.hashes.clear();
        self.parents.clear();
        self.first = None;
    }
}

/// The keys that a breadth-first search has seen, with its current layer and the next.
pub trait Visited {
    /// A key is a row of these: 64-bit words, or one whole state.
    type Word: Clone;

    /// The current layer is spread over this many places, each with any number of keys.
    fn places(&self) -> usize;

    /// Takes places from the start of `run` until they hold about `wanted` keys, and returns those keys.
    fn read<'k>(
        &'k self,
        run: &mut Range<usize>,
        wanted: usize,
        scratch: &'k mut Vec<u64>,
    ) -> &'k [Self::Word];

    /// Prepares the keys just added to `batch`. They are the successors of those read from the place `first`
    /// on, and `ends` says where the successors of each end.
    fn prepare(&self, batch: &mut Batch<Self::Word>, first: usize, ends: &[usize]) -> Result<(), Abort>;

    /// Drops the keys already seen, from word `from` of the batch on. Threads can do this side by side.
    fn drop_seen(&self, batch: &mut Batch<Self::Word>, from: usize);

    /// Adds the unseen keys of `batch` to the next layer, and returns them. The batch must then be cleared.
    fn insert<'k>(&'k mut self, batch: &'k mut Batch<Self::Word>) -> Result<&'k [Self::Word], Abort>;

    /// Makes the next layer the current one.
    fn next_layer(&mut self) -> Result<(), Abort>;
}
