//! A few tiles alone on the board, and the census that makes their pattern database.

use std::convert::Infallible;

use fewest::{Backward, Costs, Digits, Search, Space, Step, Store, prefetch};

use super::board::Shape;
use crate::guide::Patience;

/// The most tiles in a pattern.
const MOST_TILES: usize = 8;
/// The fewest that the block store serves.
const BLOCK_TILES: usize = 5;
/// How many entries are written together, and how far ahead each is fetched.
const BATCH: usize = 2048;
const AHEAD: usize = 32;

/// The other tiles move for nothing, so the blank is anywhere in its region, and every move costs 1.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Pattern {
    /// The tiles in reading order.
    order: [u8; MOST_TILES],
    /// A bit for each cell.
    occupied: u32,
    region: u32,
}

impl Digits for Pattern {
    fn zeros(_: usize) -> Self {
        Self { order: [0; MOST_TILES], occupied: 0, region: 0 }
    }

    fn holds(len: usize, largest: u64) -> bool {
        <[u8; MOST_TILES]>::holds(len, largest)
    }

    #[inline(always)]
    fn digit(&self, index: usize) -> u64 {
        self.order.digit(index)
    }

    #[inline(always)]
    fn set_digit(&mut self, index: usize, digit: u64) {
        self.order.set_digit(index, digit);
    }
}

struct Patterns {
    width: usize,
    all: u32,
    left_column: u32,
}

impl Patterns {
    /// The cells beside any of these.
    fn around(&self, cells: u32) -> u32 {
        let sideways = (cells & !self.left_column) >> 1 | cells << 1 & !self.left_column;
        (sideways | cells << self.width | cells >> self.width) & self.all
    }

    fn region(&self, mut cells: u32, occupied: u32) -> u32 {
        while let more @ 1.. = self.around(cells) & !(cells | occupied) {
            cells |= more;
        }
        cells
    }
}

/// Each set bit on its own, lowest first.
#[inline(always)]
fn each_bit(mut bits: u32) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let lowest = bits & bits.wrapping_neg();
        bits ^= lowest;
        (lowest != 0).then_some(lowest)
    })
}

impl Space for Patterns {
    type State = Pattern;
    type Move = ();
    type Cost = u32;
    type Error = Infallible;

    fn costs(&self) -> Costs {
        Costs::Unit
    }

    fn moves(&self, pattern: &Pattern, next: &mut impl FnMut((), Pattern, u32)) -> Result<(), Infallible> {
        for from in each_bit(self.around(pattern.region) & pattern.occupied) {
            for to in each_bit(self.around(from) & pattern.region) {
                let (mut order, others) = (pattern.order, pattern.occupied ^ from);
                let [old, new] = [from, to].map(|cell| (others & (cell - 1)).count_ones() as usize);
                if old < new {
                    order[old..=new].rotate_left(1)
                } else {
                    order[new..=old].rotate_right(1)
                }
                next((), Pattern { order, occupied: others | to, region: self.region(from, others | to) }, 1);
            }
        }
        Ok(())
    }

    fn is_goal(&self, _: &Pattern) -> Result<bool, Infallible> {
        Ok(false)
    }

    fn backward(&self) -> Backward {
        Backward::Reversible
    }
}

/// Writes one more than the fewest moves of these tiles that bring them home, for each way to place them.
/// The index has a digit for each tile in the order of their homes, lowest first: its cell.
///
/// It is `None` if it ran out of patience or of `memory`.
pub fn fill(
    database: &mut [u8],
    (shape, blank): (Shape, usize),
    homes: &[usize],
    patience: &Patience,
    memory: usize,
) -> Option<()> {
    let bits = |cells: &mut dyn Iterator<Item = usize>| cells.map(|cell| 1 << cell).sum();
    let space = Patterns {
        width: shape.width,
        all: bits(&mut (0..shape.cells())),
        left_column: bits(&mut (0..shape.cells()).step_by(shape.width)),
    };
    let occupied = bits(&mut homes.iter().copied());
    let order = std::array::from_fn(|tile| if tile < homes.len() { tile as u8 } else { 0 });
    let goal = Pattern { order, occupied, region: space.region(1 << blank, occupied) };

    let mut search = patience.limit(Search::new(&space)).memory_limit(memory);
    if homes.len() >= BLOCK_TILES {
        search = search.permutation_blocks_with(homes.len(), u32::MAX.into()).store(Store::Blocks);
    }
    let weights: [usize; MOST_TILES] = std::array::from_fn(|tile| shape.cells().wrapping_pow(tile as u32));
    let mut layers = search.layers([goal]).ok()?;
    let (mut places, mut known, mut cells) = (Vec::new(), 0, [0; MOST_TILES]);
    loop {
        let entry = match layers.step().ok()? {
            Step::Layer(layer) => u8::try_from(layer.cost + 1).unwrap_or(u8::MAX),
            Step::Done => return Some(()),
            Step::Stopped(_) => return None,
        };
        // Of the blank's regions, the nearest counts.
        let mut enter = |places: &mut Vec<usize>| {
            for (at, &place) in places.iter().enumerate() {
                prefetch(database, places.get(at + AHEAD).copied().unwrap_or(0));
                database[place] = database[place].wrapping_sub(1).min(entry - 1) + 1;
            }
            places.clear();
        };
        layers.for_each_state(|pattern| {
            // Patterns with the same cells come together.
            if pattern.occupied != known {
                cells
                    .iter_mut()
                    .zip(each_bit(pattern.occupied))
                    .for_each(|(cell, bit)| *cell = bit.trailing_zeros() as usize);
                known = pattern.occupied;
            }
            places.push(
                (0..MOST_TILES)
                    .map(|at| cells[at] * weights[usize::from(pattern.order[at]) % MOST_TILES])
                    .sum(),
            );
            if places.len() == BATCH {
                enter(&mut places);
            }
        });
        enter(&mut places);
    }
}
