//! A bit for each state of some blocks: seen, in the current layer, and in the next.

use super::wiring::{FULL, keep_unseen};
use crate::cpu;
use crate::error::Trouble;
use crate::limits::{Allowance, Buffer};
use crate::store::trail::mark;

pub struct Planes {
    pub seen: Buffer<u128>,
    pub current: Buffer<u128>,
    pub next: Buffer<u128>,
    /// The two bits of each state's mark, or nothing if no path is wanted.
    marks: Buffer<[u128; 2]>,
    depth: usize,
}

impl Planes {
    pub fn new(blocks: u64, paths: bool, allowance: &Allowance) -> Result<Self, Trouble> {
        Ok(Self {
            seen: Buffer::zeroed(allowance, blocks)?,
            current: Buffer::zeroed(allowance, blocks)?,
            next: Buffer::zeroed(allowance, blocks)?,
            marks: Buffer::zeroed(allowance, if paths { blocks } else { 0 })?,
            depth: 0,
        })
    }

    /// Takes what was seen out of the next layer, and counts the rest.
    pub fn keep_unseen(&mut self) -> u64 {
        cpu::tuned(
            #[inline(always)]
            || keep_unseen(&mut self.seen, &mut self.next),
        )
    }

    /// Makes the next layer the current one. The new next holds the old current.
    pub fn turn(&mut self) {
        std::mem::swap(&mut self.current, &mut self.next);
        let planes = [1, 2].map(|bit| if mark(self.depth) & bit == 0 { 0 } else { FULL });
        for (marks, block) in self.marks.iter_mut().zip(self.current.iter()).filter(|&(_, &block)| block != 0)
        {
            *marks = [marks[0] | block & planes[0], marks[1] | block & planes[1]];
        }
        self.depth += 1;
    }

    pub fn clear_next(&mut self) -> Result<(), Trouble> {
        for blocks in self.next.chunks_mut(1 << 21) {
            self.seen.allowance().check()?;
            // Pages that were never written stay unmapped.
            blocks.iter_mut().filter(|block| **block != 0).for_each(|block| *block = 0);
        }
        Ok(())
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
