//! A rank that keeps near cells near.

use fewest::rank::Rank;
use fewest::{Fingerprint, Floor};

use crate::grid::Cell;

/// The engine makes its records 256 ranks at a time, as they are touched.
const SIDE: u32 = 16;
const AREA: u64 = (SIDE * SIDE) as u64;

/// Numbers the cells of one square of 16 × 16 after another, so that a search touches few pages of records.
#[derive(Clone, Copy)]
pub struct Squares {
    across: u32,
    down: u32,
}

impl Squares {
    pub fn covering(floor: &Floor) -> Self {
        Self { across: floor.width().div_ceil(SIDE), down: floor.height().div_ceil(SIDE) }
    }

    /// The rank of a cell that is on the map. Any other gets a number that means nothing.
    #[inline(always)]
    pub fn place(&self, (x, y): Cell) -> usize {
        let square = (y / SIDE).wrapping_mul(self.across).wrapping_add(x / SIDE);
        (square as usize).wrapping_mul(AREA as usize) | (y % SIDE * SIDE + x % SIDE) as usize
    }
}

impl Rank for Squares {
    type Value = Cell;

    #[inline(always)]
    fn count(&self) -> u64 {
        u64::from(self.across * self.down) * AREA
    }

    #[inline(always)]
    fn rank(&self, &(x, y): &Cell) -> Option<u64> {
        (x / SIDE < self.across && y / SIDE < self.down).then(|| self.place((x, y)) as u64)
    }

    #[inline(always)]
    fn unrank(&self, rank: u64) -> Cell {
        let (square, within) = ((rank / AREA) as u32, (rank % AREA) as u32);
        (square % self.across * SIDE + within % SIDE, square / self.across * SIDE + within / SIDE)
    }

    fn fingerprint(&self) -> Option<Fingerprint> {
        Some(Fingerprint::new("squares of cells").numbers([SIDE, self.across, self.down].map(u64::from)))
    }
}
