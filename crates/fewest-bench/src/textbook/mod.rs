//! The same work as a contest programmer would write it: an array and a queue. They trust their input.

mod bfs;
mod zero_one;

pub use bfs::{coins, mirror, snake};
pub use zero_one::{arrows, breach, road};

use anyhow::{Context, Result};

/// The names of the steps, in the order of [`TextMap::steps`].
const NAMES: &[u8; 4] = b"UDLR";
const ARROWS: &[u8; 4] = b"^v<>";

/// The text is the map, and a cell is its offset. All rows have the same length.
struct TextMap {
    text: Vec<u8>,
    stride: usize,
}

impl TextMap {
    fn read(file: &std::path::Path) -> Result<Self> {
        let text = std::fs::read(file)?;
        let stride = text.iter().position(|&byte| byte == b'\n').context("no rows")? + 1;
        Ok(Self { text, stride })
    }

    fn find(&self, symbol: u8) -> Result<usize> {
        self.text.iter().position(|&byte| byte == symbol).context("a mark is missing")
    }

    /// The offsets up, down, left and right, which may be off the map.
    fn steps(&self, cell: usize) -> [usize; 4] {
        [cell.wrapping_sub(self.stride), cell + self.stride, cell.wrapping_sub(1), cell + 1]
    }

    fn has(&self, cell: usize) -> bool {
        self.text.get(cell).is_some_and(|&byte| byte != b'\n')
    }

    fn is_open(&self, cell: usize) -> bool {
        self.text.get(cell).is_some_and(|&byte| byte > b'#')
    }
}
