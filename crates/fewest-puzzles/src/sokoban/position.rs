//! Where the player and the boxes are.

use std::cmp::Ordering;
use std::fmt::{self, Write};
use std::hash::{Hash, Hasher};

use fewest::pack::Pack;
use fewest::{Search, SyncSpace};
use smallvec::{SmallVec, smallvec};

use super::level::{Cell, Level};

/// The player's cell in the low 16 bits, then a bit for each cell that may hold a box. Boxes are alike, so
/// the set is all that matters.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position<W = Wide>(W);

const FIRST_BOX: usize = Cell::BITS as usize - 1;

/// The words of a position.
pub trait Words: Clone + Eq + AsRef<[u64]> + AsMut<[u64]> + Send + Sync + 'static {
    fn zeros(len: usize) -> Self;

    /// A search that keeps positions like `sample` compactly.
    fn search<'a, S: SyncSpace<State = Position<Self>>>(
        space: &'a S,
        sample: &Position<Self>,
    ) -> Search<'a, S>;
}

/// Enough for most levels, and much quicker than a length known only at run time.
pub type Narrow = [u64; 2];
pub const LAST_NARROW_CELL: Cell = 127 - FIRST_BOX as Cell;

impl Words for Narrow {
    fn zeros(_: usize) -> Self {
        [0; 2]
    }

    fn search<'a, S: SyncSpace<State = Position<Self>>>(space: &'a S, _: &Position<Self>) -> Search<'a, S> {
        Search::new(space)
    }
}

pub type Wide = SmallVec<[u64; 4]>;

impl Words for Wide {
    fn zeros(len: usize) -> Self {
        smallvec![0; len]
    }

    fn search<'a, S: SyncSpace<State = Position>>(space: &'a S, sample: &Position) -> Search<'a, S> {
        Search::new(space).packed(Packing(sample.0.len()))
    }
}

impl<W: Words> Hash for Position<W> {
    #[inline(always)]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.as_ref().iter().for_each(|&word| hasher.write_u64(word));
    }
}

impl<W: Words> Position<W> {
    /// No box may ever be past `last`.
    pub fn new(player: Cell, boxes: &[Cell], last: Cell) -> Self {
        let mut position = Self(W::zeros((FIRST_BOX + usize::from(last)) / 64 + 1));
        boxes.iter().for_each(|&cell| position.toggle(cell));
        position.with_player(player)
    }

    #[inline(always)]
    pub fn player(&self) -> Cell {
        self.0.as_ref()[0] as Cell
    }

    #[inline(always)]
    pub fn with_player(mut self, player: Cell) -> Self {
        self.0.as_mut()[0] ^= u64::from(self.player() ^ player);
        self
    }

    /// The same with one box moved, and the player elsewhere.
    #[inline(always)]
    pub fn after(&self, from: Cell, to: Cell, player: Cell) -> Self {
        let mut after = self.clone().with_player(player);
        after.toggle(from);
        after.toggle(to);
        after
    }

    /// The boxes where `map` takes them, with the player nowhere.
    #[inline(always)]
    pub fn mapped(&self, map: &[Cell]) -> Self {
        let mut image = self.clone();
        image.0.as_mut().fill(0);
        self.for_each_box(|cell| image.toggle(map[usize::from(cell)]));
        image
    }

    /// Orders positions by their boxes alone.
    #[inline(always)]
    pub fn compare_boxes(&self, other: &Self) -> Ordering {
        let first = (self.0.as_ref()[0] >> Cell::BITS).cmp(&(other.0.as_ref()[0] >> Cell::BITS));
        first.then_with(|| self.0.as_ref()[1..].iter().cmp(&other.0.as_ref()[1..]))
    }

    /// `cell` must not be a wall.
    pub fn has_box(&self, cell: Cell) -> bool {
        let bit = FIRST_BOX + usize::from(cell);
        self.0.as_ref().get(bit / 64).is_some_and(|word| word >> (bit % 64) & 1 == 1)
    }

    /// Shows the boxes in rising order.
    #[inline(always)]
    pub fn for_each_box(&self, mut each: impl FnMut(Cell)) {
        let mut wanted = u64::MAX << Cell::BITS;
        for (index, word) in self.0.as_ref().iter().enumerate() {
            let mut bits = word & std::mem::replace(&mut wanted, u64::MAX);
            while bits != 0 {
                each((index * 64 + bits.trailing_zeros() as usize - FIRST_BOX) as Cell);
                bits &= bits - 1;
            }
        }
    }

    /// Writes the player's place, and then the boxes'.
    pub fn write(&self, level: &Level, out: &mut impl Write) -> fmt::Result {
        let (x, y) = level.places[usize::from(self.player())];
        write!(out, "player {x},{y}  boxes")?;
        let mut places = Vec::new();
        self.for_each_box(|cell| places.push(level.places[usize::from(cell)]));
        places.sort_by_key(|&(x, y)| (y, x));
        places.iter().try_for_each(|(x, y)| write!(out, " {x},{y}"))
    }

    #[inline(always)]
    fn toggle(&mut self, cell: Cell) {
        let bit = FIRST_BOX + usize::from(cell);
        self.0.as_mut()[bit / 64] ^= 1 << (bit % 64);
    }
}

/// Positions of this many words.
struct Packing(usize);

impl Pack for Packing {
    type Value = Position;

    #[inline(always)]
    fn words(&self) -> usize {
        self.0
    }

    #[inline(always)]
    fn pack(&self, position: &Position, words: &mut [u64]) -> bool {
        words.iter_mut().zip(&position.0).for_each(|(word, &bits)| *word = bits);
        words.len() == position.0.len()
    }

    #[inline(always)]
    fn unpack(&self, words: &[u64]) -> Position {
        Position(SmallVec::from_slice(words))
    }
}
