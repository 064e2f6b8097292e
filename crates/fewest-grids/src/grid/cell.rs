//! Parsing, measuring and ranking cells.

use fewest::rank::{MixedRadix, Rank};
pub use fewest_puzzle::{Cell, Direction};

/// Reads `X,Y`.
pub fn parse_cell(text: &str) -> Result<Cell, &'static str> {
    let cell = text.split_once(',').and_then(|(x, y)| x.trim().parse().ok().zip(y.trim().parse().ok()));
    cell.ok_or("expected X,Y: the column and the row, from 0 at the top left")
}

/// The steps between two cells where there are no walls.
#[inline(always)]
pub fn manhattan(one: Cell, other: Cell) -> u32 {
    one.0.abs_diff(other.0) + one.1.abs_diff(other.1)
}

/// Numbers the cells of a rectangle row by row.
pub fn rank_cells(width: u32, height: u32) -> impl Rank<Value = Cell> {
    let cells = MixedRadix::<[u32; 2]>::new([width.into(), height.into()]);
    cells.expect("two 32-bit radices always fit").map(|&cell: &Cell| cell.into(), Cell::from)
}
