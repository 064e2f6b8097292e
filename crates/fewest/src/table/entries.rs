//! A few bits for each rank.

use crate::cpu::prefetch;
use crate::error::Abort;
use crate::limits::{Budget, Buffer};

/// What an entry says. In both, 0 is a state that reaches no goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meaning {
    /// The [`mark`](crate::store::mark) of the distance.
    Marks,
    /// [`GOAL`](Self::GOAL), or [`FIRST_MOVE`](Self::FIRST_MOVE) plus the place of the move to make.
    Moves,
}

impl Meaning {
    pub const GOAL: u64 = 1;
    pub const FIRST_MOVE: u64 = 2;

    /// The bits that an entry may have, fewest first. Each divides 64.
    pub fn widths(self) -> &'static [u32] {
        match self {
            Self::Marks => &[2],
            Self::Moves => &[4, 8, 16, 32],
        }
    }
}

/// The entries of a table under construction, lowest bits first.
pub struct Entries {
    pub words: Buffer<u64>,
    pub bits: u32,
}

impl Entries {
    pub fn new(ranks: u64, bits: u32, budget: &Budget) -> Result<Self, Abort> {
        Ok(Self { words: Buffer::zeroed(budget, ranks.div_ceil((64 / bits).into()))?, bits })
    }

    /// Like [`set`](Self::set), fetching ahead.
    pub fn set_all(&mut self, ranks: &[u64], entry: u64) {
        for (at, &rank) in ranks.iter().enumerate() {
            let ahead = ranks.get(at + 32).map_or(0, |rank| rank * u64::from(self.bits) / 64);
            prefetch(&self.words, ahead as usize);
            self.set(rank, entry);
        }
    }

    /// Writes an entry that is still 0.
    #[inline(always)]
    pub fn set(&mut self, rank: u64, entry: u64) {
        let bit = rank * u64::from(self.bits);
        self.words[(bit / 64) as usize] |= entry << (bit % 64);
    }
}
