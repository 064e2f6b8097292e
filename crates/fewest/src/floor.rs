//! The open cells of a grid.

use crate::{Fingerprint, TooLarge};

/// Which cells of a grid can be walked on, for [`Search::grid_tiles`](crate::Search::grid_tiles) and
/// [`Search::zero_one_tiles`](crate::Search::zero_one_tiles).
///
/// A cell is `(x, y)`: column and row, from 0. It takes one bit, in words of 8 × 8 cells.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Floor {
    width: u32,
    height: u32,
    /// Tiles per row. A closed column and two closed rows surround the grid, so that a step needs no test
    /// for the edge and cannot wrap round it.
    pub(crate) stride: usize,
    /// Bit `8 * (y % 8) + x % 8` of each.
    pub(crate) tiles: Vec<u64>,
}

impl Floor {
    /// A grid of closed cells. Fails past 2³² tiles, or if the memory is not to be had.
    pub fn new(width: u32, height: u32) -> Result<Self, TooLarge> {
        let stride = width.div_ceil(8) + 1;
        let tiles =
            stride.checked_mul(height.div_ceil(8) + 2).map(|len| bytemuck::try_zeroed_vec(len as usize));
        let tiles = tiles.and_then(Result::ok).ok_or(TooLarge("the grid is too large"))?;
        Ok(Self { width, height, stride: stride as usize, tiles })
    }

    /// The number of columns.
    pub fn width(&self) -> u32 {
        self.width
    }

    /// The number of rows.
    pub fn height(&self) -> u32 {
        self.height
    }

    /// Whether a cell is open. None outside the grid is.
    #[inline]
    pub fn is_open(&self, cell: (u32, u32)) -> bool {
        self.locate(cell).is_some_and(|(tile, bit)| self.tiles[tile] & bit != 0)
    }

    /// Opens a cell, if it is in the grid.
    pub fn open(&mut self, cell: (u32, u32)) {
        if let Some((tile, bit)) = self.locate(cell) {
            self.tiles[tile] |= bit;
        }
    }

    /// Opens many cells of row `y` at once: column x if bit `x % 8` of `bits[x / 8]` is set.
    /// Cells outside the grid are passed over.
    pub fn open_row(&mut self, y: u32, bits: &[u8]) {
        let Some((first, _)) = self.locate((0, y)) else { return };
        let row = &mut self.tiles[first..first + self.stride - 1];
        for (tile, &cells) in row.iter_mut().zip(bits) {
            *tile |= u64::from(cells) << (y % 8 * 8);
        }
        let inside = 0xFF >> (self.width.wrapping_neg() % 8);
        row[self.stride - 2] &= 0x0101_0101_0101_0101 * inside;
    }

    /// Identifies the size and the open cells, as a part of a space's fingerprint.
    pub fn fingerprint(&self) -> Fingerprint {
        Fingerprint::new("floor")
            .numbers([self.width, self.height].map(u64::from))
            .numbers(self.tiles.iter().copied())
    }

    /// The tile of a cell in the grid, and its bit there.
    #[inline]
    pub(crate) fn locate(&self, (x, y): (u32, u32)) -> Option<(usize, u64)> {
        let inside = x < self.width && y < self.height;
        inside.then(|| ((y as usize / 8 + 1) * self.stride + x as usize / 8, 1 << (y % 8 * 8 + x % 8)))
    }

    pub(crate) fn cell(&self, tile: usize, bit: u32) -> (u32, u32) {
        ((tile % self.stride) as u32 * 8 + bit % 8, (tile / self.stride - 1) as u32 * 8 + bit / 8)
    }
}
