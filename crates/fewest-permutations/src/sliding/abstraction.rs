//! The abstract space in which only one pattern's tiles count, and the BFS that fills its database.

use std::convert::Infallible;

use fewest::pack::Pack;
use fewest::{Backward, Costs, Digits, Limits, Search, Space, Step, Store, prefetch};

use super::board::Shape;

/// The most tiles in a pattern.
const MAX_TILES: usize = 8;
/// The fewest tiles that the block store serves.
const BLOCK_TILES: usize = 5;
/// Entries are written in batches of this size, each prefetched `AHEAD` writes early.
const BATCH: usize = 2048;
const AHEAD: usize = 32;

/// Moves of other tiles are free, so a state keeps only the connected region of the blank, and every move costs
/// 1.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct AbstractState {
    /// The tiles in reading order.
    order: [u8; MAX_TILES],
    /// A bit for each cell.
    occupied: u32,
    region: u32,
}

impl Digits for AbstractState {
    fn zeros(_: usize) -> Self {
        Self { order: [0; MAX_TILES], occupied: 0, region: 0 }
    }

    fn holds(len: usize, largest: u64) -> bool {
        <[u8; MAX_TILES]>::holds(len, largest)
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

/// The packing for patterns that are too small for the block store.
struct TwoWords;

impl Pack for TwoWords {
    type Value = AbstractState;

    fn words(&self) -> usize {
        2
    }

    fn pack(&self, state: &AbstractState, words: &mut [u64]) -> bool {
        words.copy_from_slice(&[
            u64::from_le_bytes(state.order),
            u64::from(state.occupied) << 32 | u64::from(state.region),
        ]);
        true
    }

    fn unpack(&self, words: &[u64]) -> AbstractState {
        AbstractState {
            order: words[0].to_le_bytes(),
            occupied: (words[1] >> 32) as u32,
            region: words[1] as u32,
        }
    }
}

struct AbstractSpace {
    width: usize,
    all: u32,
    left_column: u32,
}

impl AbstractSpace {
    /// The neighbours of these cells.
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

impl Space for AbstractSpace {
    type State = AbstractState;
    type Move = ();
    type Cost = u32;
    type Error = Infallible;

    fn costs(&self) -> Costs {
        Costs::Unit
    }

    fn moves(
        &self,
        pattern: &AbstractState,
        next: &mut impl FnMut((), AbstractState, u32),
    ) -> Result<(), Infallible> {
        for from in each_bit(self.around(pattern.region) & pattern.occupied) {
            for to in each_bit(self.around(from) & pattern.region) {
                let (mut order, others) = (pattern.order, pattern.occupied ^ from);
                let [old, new] = [from, to].map(|cell| (others & (cell - 1)).count_ones() as usize);
                if old < new {
                    order[old..=new].rotate_left(1)
                } else {
                    order[new..=old].rotate_right(1)
                }
                next(
                    (),
                    AbstractState { order, occupied: others | to, region: self.region(from, others | to) },
                    1,
                );
            }
        }
        Ok(())
    }

    fn is_goal(&self, _: &AbstractState) -> Result<bool, Infallible> {
        Ok(false)
    }

    fn backward(&self) -> Backward {
        Backward::Reversible
    }
}

/// Writes the distance to the goal, plus one, for each placement of the tiles whose goal cells are `homes`. An
/// index is the tiles' cells as digits, least significant first.
///
/// It is `None` if the calling search's limits pass, or it needs more than `memory`.
pub fn fill(
    database: &mut [u8],
    (shape, blank): (Shape, usize),
    homes: &[usize],
    memory: usize,
) -> Option<()> {
    let bits = |cells: &mut dyn Iterator<Item = usize>| cells.map(|cell| 1 << cell).sum();
    let space = AbstractSpace {
        width: shape.width,
        all: bits(&mut (0..shape.cells())),
        left_column: bits(&mut (0..shape.cells()).step_by(shape.width)),
    };
    let occupied = bits(&mut homes.iter().copied());
    let order = std::array::from_fn(|tile| if tile < homes.len() { tile as u8 } else { 0 });
    let goal = AbstractState { order, occupied, region: space.region(1 << blank, occupied) };

    let mut search = Search::keyed(&space).packed(TwoWords).within(&Limits::current()).memory_limit(memory);
    if homes.len() >= BLOCK_TILES {
        search = search.permutation_blocks_with(homes.len(), u32::MAX.into()).store(Store::Blocks);
    }
    let weights: [usize; MAX_TILES] = std::array::from_fn(|tile| shape.cells().wrapping_pow(tile as u32));
    let mut layers = search.layers([goal]).ok()?;
    let (mut places, mut known, mut cells) = (Vec::new(), 0, [0; MAX_TILES]);
    loop {
        let entry = match layers.step().ok()? {
            Step::Layer(layer) => u8::try_from(layer.cost + 1).unwrap_or(u8::MAX),
            Step::Done => return Some(()),
            Step::Stopped(_) => return None,
        };
        // The entry is the minimum over the blank's regions. Subtracting 1 makes an unset entry the largest.
        let mut enter = |places: &mut Vec<usize>| {
            for (at, &place) in places.iter().enumerate() {
                prefetch(database, places.get(at + AHEAD).copied().unwrap_or(0));
                database[place] = database[place].wrapping_sub(1).min(entry - 1) + 1;
            }
            places.clear();
        };
        layers.for_each_state(|pattern| {
            // States with the same occupied cells come in runs, so those are decoded once for each run.
            if pattern.occupied != known {
                cells
                    .iter_mut()
                    .zip(each_bit(pattern.occupied))
                    .for_each(|(cell, bit)| *cell = bit.trailing_zeros() as usize);
                known = pattern.occupied;
            }
            places.push(
                (0..MAX_TILES)
                    .map(|at| cells[at] * weights[usize::from(pattern.order[at]) % MAX_TILES])
                    .sum(),
            );
            if places.len() == BATCH {
                enter(&mut places);
            }
        });
        enter(&mut places);
    }
}
