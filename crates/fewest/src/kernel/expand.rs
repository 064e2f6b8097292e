//! A space as breadth-first search sees it: the moves of a batch of keys.

use crate::error::Abort;
use crate::limits::Buffer;

/// Moves and goals, for keys that are rows of `W`. Several keys are given end to end.
pub(crate) trait Expand<W> {
    /// The words in a key.
    fn width(&self) -> usize;

    /// Adds the successors of each of `keys` to `out`, in the order of the moves. If it fails, it has added
    /// those of the keys before the one to blame.
    fn successors(&mut self, keys: &[W], out: &mut Buffer<W>) -> Result<(), Abort>;

    /// For each key that the last call of [`successors`](Self::successors) expanded: how many successors that
    /// call had made by then.
    fn ends(&self) -> &[usize];

    /// Shows the place of each goal among `keys`, until `each` returns `false`.
    fn find_goals(&mut self, keys: &[W], each: &mut dyn FnMut(usize) -> bool) -> Result<(), Abort>;

    /// The first goal among `keys`.
    fn first_goal<'k>(&mut self, keys: &'k [W]) -> Result<Option<&'k [W]>, Abort> {
        let mut first = None;
        self.find_goals(keys, &mut |at| first.replace(at).is_some())?;
        Ok(first.map(|at| &keys[at * self.width()..][..self.width()]))
    }
}

/// A space whose states are keys of 64-bit words. Each thread has its own.
pub(crate) trait Kernel: Expand<u64> + Send {
    fn fork<'a>(&self) -> Box<dyn Kernel + 'a>
    where
        Self: 'a;

    /// Replaces `out` by the successors of a key of one word, with `None` for those that have no key.
    fn neighbours(&mut self, key: u64, out: &mut Vec<Option<u64>>) -> Result<(), Abort>;
}

impl Clone for Box<dyn Kernel + '_> {
    fn clone(&self) -> Self {
        self.fork()
    }
}

/// How many keys to give a kernel in one call, so that it makes about [`SUCCESSORS`](Self::SUCCESSORS).
#[derive(Clone, Copy)]
pub struct ChunkSize(usize);

impl ChunkSize {
    /// Enough to overlap their cache misses, and few enough to stay in the cache.
    pub const SUCCESSORS: usize = 1024;
    pub const FIRST: Self = Self(1);
    /// This bounds the successors where the number of moves jumps.
    const LARGEST: usize = 256;

    pub fn get(self) -> usize {
        self.0
    }

    /// Adapts to the [`ends`](Expand::ends) of the last call.
    pub fn adapt(&mut self, ends: &[usize]) {
        if let Some(&made) = ends.last() {
            self.adapt_to(ends.len(), made);
        }
    }

    /// Adapts to a call that made this many successors of this many keys.
    pub fn adapt_to(&mut self, keys: usize, made: usize) {
        self.0 = (Self::SUCCESSORS * keys / made.max(1)).clamp(1, Self::LARGEST.min(2 * self.0));
    }
}
