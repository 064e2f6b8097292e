//! A map in blocks of cells, so that one of any size fits a picture.

use fewest_puzzle::Cell;
use fewest_puzzle::look::{Ground, Map};

/// The most blocks across or down in a page or an SVG.
const FINE: u32 = 1024;

/// Squares of cells that cover a map, row by row.
#[derive(Clone, Copy, serde::Serialize)]
pub struct Blocks {
    /// In cells.
    pub side: u32,
    pub columns: u32,
    pub rows: u32,
}

/// What a block is made of.
#[derive(Clone, Copy)]
pub enum Fill {
    /// It is no part of the puzzle.
    Outside,
    /// So many quarters of it are wall, and the rest floor.
    Walls(u8),
    /// Most of it is painted, some with this one of the map's paints.
    Painted(u8),
}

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

    pub fn fills(self, map: &Map<'_>) -> Vec<Fill> {
        let fill = |index| {
            let (left, top) = self.corner(index);
            let (mut walls, mut inside, mut painted, mut paint) = (0, 0u64, 0, 0);
            for y in top..map.height.min(top + self.side) {
                for ground in (left..map.width.min(left + self.side)).map(|x| (map.ground)((x, y))) {
                    walls += u64::from(ground == Ground::Wall);
                    inside += u64::from(ground != Ground::Outside);
                    if let Ground::Painted(with) = ground {
                        (painted, paint) = (painted + 1, with);
                    }
                }
            }
            match inside {
                0 => Fill::Outside,
                _ if 2 * painted > inside => Fill::Painted(paint),
                _ => Fill::Walls(((4 * walls + inside / 2) / inside) as u8),
            }
        };
        (0..self.count()).map(fill).collect()
    }
}
