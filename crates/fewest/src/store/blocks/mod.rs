//! Stores that keep many states in a word and move them all at once, without asking the rules.

mod arrangements;
mod groups;
mod move_tables;
mod planes;
mod shuffle;
mod tiles;
mod variant_moves;
mod zero_one_tiles;

pub use arrangements::Arrangements;
pub use groups::{BLANKS, Groups, MOST_LABELS, Row};
pub use move_tables::{MoveTables, block_key, split_key};
pub use planes::{Planes, ones};
pub use tiles::{Tiles, cell_key, key_cell};
pub use variant_moves::VariantMoves;
pub use zero_one_tiles::{ZeroOneFloor, ZeroOneTiles};

use super::visited::{SCAN, Sink};
use crate::error::Abort;
use crate::limits::Monitor;

/// A breadth-first search over keys of one word. A layer holds all the keys of one cost.
pub trait Blocks {
    /// Makes the layer of `starts` the current one, and counts it.
    fn seed(&mut self, starts: &[u64], monitor: &mut Monitor) -> Result<u64, Abort>;

    /// Replaces the current layer by the next, and counts it.
    fn expand(&mut self, monitor: &mut Monitor) -> Result<u64, Abort>;

    /// Shows the keys of the current layer.
    fn scan(&self, each: &mut Sink<'_>) -> Result<(), Abort>;

    /// Whether a key is in this layer or an earlier one. It is asked only if paths are wanted.
    fn is_reached(&self, key: u64) -> bool;

    /// The keys that the store takes to be one move from `key`, to check against the rules.
    fn neighbours(&self, key: u64) -> Vec<u64>;
}

/// Shows the set bits of some blocks as keys, about [`SCAN`] at a time.
#[inline(always)]
pub fn scan_blocks(
    blocks: impl Iterator<Item = (usize, u128)>,
    key: impl Fn(usize, u32) -> u64,
    each: &mut Sink<'_>,
) -> Result<(), Abort> {
    let mut keys = Vec::new();
    for (block, bits) in blocks {
        ones(bits).for_each(|bit| keys.push(key(block, bit)));
        if keys.len() >= SCAN {
            if !each(&keys)? {
                return Ok(());
            }
            keys.clear();
        }
    }
    each(&keys).map(drop)
}
