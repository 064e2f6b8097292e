//! Depth mod 3, which is enough to walk back where moves cost 1 and can be undone: the depths of neighbours
//! then differ by at most 1.

use crate::error::Abort;
use crate::limits::{Budget, Buffer};

/// A depth in two bits, with 0 left for states not reached.
#[inline]
pub fn mark(depth: usize) -> u8 {
    (depth % 3) as u8 + 1
}

/// The mark of the depth before the one that has this mark.
pub fn mark_before(mark: u8) -> u8 {
    (mark + 1) % 3 + 1
}

/// A [`mark`] for each rank.
pub struct Marks(Buffer<u64>);

impl Marks {
    pub fn new(budget: &Budget, count: u64) -> Result<Self, Abort> {
        Buffer::zeroed(budget, count.div_ceil(32)).map(Self)
    }

    /// Marks ranks that have no mark yet.
    pub fn set_all(&mut self, ranks: &[u64], mark: u8) {
        ranks.iter().for_each(|&rank| self.0[rank as usize / 32] |= u64::from(mark) << (rank % 32 * 2));
    }

    pub fn get(&self, rank: u64) -> u8 {
        (self.0[rank as usize / 32] >> (rank % 32 * 2)) as u8 & 3
    }
}
