//! What the puzzles on a map share: cells, steps and the text-map reader.

pub(crate) mod board;
mod cell;
mod draft;
mod text_map;
pub(crate) mod tolls;

pub use cell::{Cell, Direction};
pub(crate) use cell::{manhattan, parse_cell, rank_cells};
pub(crate) use draft::{Draft, MOST_CELLS, unexpected};
pub(crate) use text_map::{Mark, TextMap};
