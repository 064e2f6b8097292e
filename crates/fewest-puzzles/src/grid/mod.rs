//! What the puzzles on a map share: cells, steps and the text-map reader.

pub(crate) mod board;
mod cell;
mod text_map;
pub(crate) mod tolls;

pub use cell::{Cell, Direction, manhattan, parse_cell, rank_cells};
pub(crate) use text_map::{Draft, unexpected};
pub use text_map::{MOST_CELLS, Mark, TextMap};
