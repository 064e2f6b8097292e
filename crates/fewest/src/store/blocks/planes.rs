//! Two bits for each state of some blocks: seen, and seen before the current layer.

use std::ops::Range;

use super::move_tables::FULL;
use crate::error::Abort;
use crate::limits::{Budget, Buffer};
use crate::store::marks::mark;

pub struct Planes {
    pub seen: Buffer<u128>,
    /// A search overwrites it with `seen` and the next layer together, and then calls
    /// [`next_layer`](Self::next_layer).
    pub earlier: Buffer<u128>,
    /// The two bits of each state's mark, or nothing if no path is wanted.
    marks: Buffer<[u128; 2]>,
    depth: usize,
}

impl Planes {
    pub fn new(blocks: u64, paths: bool, budget: &Budget) -> Result<Self, Abort> {
        Ok(Self {
            seen: Buffer::zeroed(budget, blocks)?,
            earlier: Buffer::zeroed(budget, blocks)?,
            marks: Buffer::zeroed(budget, if paths { blocks } else { 0 })?,
            depth: 0,
        })
    }

    /// Those of `blocks` that have states of the current layer, and those states.
    #[inline]
    pub fn layer(&self, blocks: Range<usize>) -> impl Iterator<Item = (usize, u128)> {
        let pairs = self.seen[blocks.clone()].iter().zip(&self.earlier[blocks.clone()]);
        blocks.zip(pairs.map(|(seen, earlier)| seen ^ earlier)).filter(|&(_, bits)| bits != 0)
    }

    pub fn next_layer(&mut self) {
        std::mem::swap(&mut self.seen, &mut self.earlier);
        let planes = [1, 2].map(|bit| if mark(self.depth) & bit == 0 { 0 } else { FULL });
        for (marks, (seen, earlier)) in self.marks.iter_mut().zip(self.seen.iter().zip(self.earlier.iter())) {
            // Pages that are never written stay unmapped.
            if seen != earlier {
                *marks = [0, 1].map(|bit| marks[bit] | (seen ^ earlier) & planes[bit]);
            }
        }
        self.depth += 1;
    }

    pub fn mark(&self, block: usize, bit: u32) -> u8 {
        let [low, high] = self.marks[block].map(|plane| (plane >> bit) as u8 & 1);
        low | high << 1
    }
}

/// The places of the set bits.
#[inline(always)]
pub fn ones(mut bits: u128) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros());
        bits &= bits.wrapping_sub(1);
        lowest
    })
}
