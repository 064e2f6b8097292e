//! A map in blocks of cells, so that one of any size fits a picture.

use fewest_puzzles::grid::Cell;
use fewest_puzzles::look::{Ground, Map};

/// The most blocks across or down in a file.
const FINE: u32 = 1024;

/// Squares of cells that cover a map, row by row.
#[derive(Clone, Copy, serde::Serialize)]
pub struct Blocks {
    /// In cells.
    pub side: u32,
    pub columns: u32,
    pub rows: u32,
}

/// How much of a block is wall, in quarters; or `None` if it is outside the puzzle.
pub type Patch = Option<u8>;

impl Blocks {
    /// The smallest blocks of which there are at most `columns` across and `rows` down.
    pub fn within(map: &Map<'_>, columns: u32, rows: u32) -> Self {
        let side = map.width.div_ceil(columns).max(map.height.div_ceil(rows));
        Self { side, columns: map.width.div_ceil(side), rows: map.height.div_ceil(side) }
    }

    pub fn fine(map: &Map<'_>) -> Self {
        Self::within(map, FINE, FINE)
    }

    pub fn count(self) -> usize {
        self.columns as usize * self.rows as usize
    }

    /// The width and height that they cover, in cells.
    pub fn extent(self) -> [f64; 2] {
        [self.columns, self.rows].map(|blocks| f64::from(blocks) * f64::from(self.side))
    }

    pub fn index(self, (x, y): Cell) -> usize {
        (y / self.side * self.columns + x / self.side) as usize
    }

    /// The first cell of a block.
    pub fn corner(self, index: usize) -> Cell {
        (index as u32 % self.columns * self.side, index as u32 / self.columns * self.side)
    }

    pub fn patches(self, map: &Map<'_>) -> Vec<Patch> {
        let patch = |index| {
            let (left, top) = self.corner(index);
            let (mut walls, mut inside) = (0, 0u64);
            for y in top..map.height.min(top + self.side) {
                for ground in (left..map.width.min(left + self.side)).map(|x| (map.ground)((x, y))) {
                    walls += u64::from(ground == Ground::Wall);
                    inside += u64::from(ground != Ground::Outside);
                }
            }
            Some((4 * walls + inside / 2).checked_div(inside)? as u8)
        };
        (0..self.count()).map(patch).collect()
    }
}
