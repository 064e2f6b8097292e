//! What the puzzles on a map share: cells, steps and the text-map reader.

pub(crate) mod board;
mod cell;
pub(crate) mod floor;
pub(crate) mod landmarks;
pub(crate) mod read;
mod text_map;
pub(crate) mod zero_one;

pub use cell::{Cell, Direction};
pub(crate) use cell::{manhattan, parse_cell, rank_cells};
pub(crate) use read::{MOST_CELLS, MapFile, unexpected};
pub(crate) use text_map::{Mark, Summary, TextMap};
