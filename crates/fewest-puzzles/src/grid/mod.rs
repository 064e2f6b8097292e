//! What the puzzles on a map share: cells, steps and the text-map reader.

mod cell;
mod text_map;

pub use cell::{Cell, Direction, parse_cell};
pub use text_map::{MOST_CELLS, Mark, TextMap};
