//! A rank that gives nearby cells nearby numbers.

use fewest::rank::Rank;
use fewest::{Fingerprint, Floor};

use crate::grid::Cell;

/// The engine allocates its records in pages of 256 ranks.
const SIDE: u32 = 16;
const AREA: u64 = (SIDE * SIDE) as u64;

/// Numbers the cells of one square of 16 × 16 after another, so that a search touches few pages of records.
#[derive(Clone, Copy)]
pub struct SquareRank {
    across: u32,
    down: u32,
}

impl SquareRank {
    pub fn covering(floor: &Floor) -> Self {
        Self { across: floor.width().div_ceil(SIDE), down: floor.height().div_ceil(SIDE) }
    }

    /// The rank of a cell that is on the map. For any other cell the number is arbitrary.
    #[inline(always)]
    fn index(&self, (x, y): Cell) -> usize {
        let square = (y / SIDE).wrapping_mul(self.across).wrapping_add(x / SIDE);
        (square as usize).wrapping_mul(AREA as usize) | (y % SIDE * SIDE + x % SIDE) as usize
    }
}

impl Rank for SquareRank {
    type Value = Cell;

    #[inline(always)]
    fn count(&self) -> u64 {
        u64::from(self.across * self.down) * AREA
    }

    #[inline(always)]
    fn rank(&self, &(x, y): &Cell) -> Option<u64> {
        (x / SIDE < self.across && y / SIDE < self.down).then(|| self.index((x, y)) as u64)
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

#[cfg(test)]
mod tests {
    use super::*;

    /// A map one cell thick has 16 ranks for each cell, so these are too large to load in a test.
    #[test]
    fn ranks_round_trip_on_both_sides_of_32_bits() {
        for squares in [(1 << 24) - 1, 1 << 24, (1 << 24) + 1, 1 << 27] {
            for (across, down) in [(squares, 1), (1, squares)] {
                let (rank, last) = (SquareRank { across, down }, (across * SIDE - 1, down * SIDE - 1));
                assert_eq!(rank.count(), u64::from(squares) * AREA);
                assert_eq!((rank.rank(&last), rank.unrank(rank.count() - 1)), (Some(rank.count() - 1), last));
            }
        }
    }
}
