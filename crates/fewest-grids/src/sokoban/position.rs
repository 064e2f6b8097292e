//! Where the player and the boxes are.

use std::cmp::Ordering;
use std::fmt::{self, Write};
use std::hash::{Hash, Hasher};
use std::marker::PhantomData;

use fewest::pack::Pack;
use smallvec::{SmallVec, smallvec};

use super::level::{Cell, Level};

/// The player's cell in the low 16 bits, then a bit for each cell that may hold a box. Boxes are alike, so
/// the set is all that matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position<W = Wide>(W);

const FIRST_BOX: usize = Cell::BITS as usize - 1;

/// The words of a position whose boxes are on cells up to `last`.
fn words_up_to(last: Cell) -> usize {
    (FIRST_BOX + usize::from(last)) / 64 + 1
}

/// What a box on `cell` adds to a position's first two words, which are its *head*.
pub fn head_of_box(cell: Cell) -> [u64; 2] {
    let bit = FIRST_BOX + usize::from(cell);
    [0, 1].map(|word| u64::from(bit / 64 == word) << (bit % 64))
}

/// How a position holds its words.
pub trait Words: Clone + Eq + AsRef<[u64]> + AsMut<[u64]> + Send + Sync + 'static {
    fn zeros(len: usize) -> Self;

    /// Takes words that [`zeros`](Self::zeros) has room for.
    fn from_words(words: &[u64]) -> Self;
}

/// Enough for most levels, and much quicker than a length known only at run time.
pub type Narrow = [u64; 2];
pub const LAST_NARROW_CELL: Cell = 127 - FIRST_BOX as Cell;

impl Words for Narrow {
    fn zeros(_: usize) -> Self {
        [0; 2]
    }

    #[inline]
    fn from_words(words: &[u64]) -> Self {
        [words[0], words.get(1).copied().unwrap_or(0)]
    }
}

pub type Wide = SmallVec<[u64; 4]>;

impl Words for Wide {
    fn zeros(len: usize) -> Self {
        smallvec![0; len]
    }

    #[inline]
    fn from_words(words: &[u64]) -> Self {
        SmallVec::from_slice(words)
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
        let mut position = Self(W::zeros(words_up_to(last)));
        boxes.iter().for_each(|&cell| position.toggle(cell));
        position.with_player(player)
    }

    /// The same position in one type for every width, so that what reads it is compiled once.
    #[inline]
    pub fn view(&self) -> Position<&[u64]> {
        Position(self.0.as_ref())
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

    /// The same without the box on `cell`.
    pub fn without(mut self, cell: Cell) -> Self {
        self.toggle(cell);
        self
    }

    /// The boxes where `map` takes them, with the player on cell 0.
    #[inline(always)]
    pub fn mapped(&self, map: &[Cell]) -> Self {
        let mut image = self.clone();
        image.0.as_mut().fill(0);
        self.for_each_box(|cell| image.toggle(map[usize::from(cell)]));
        image
    }

    /// The position of this width that has this [head](head_of_box), unless it takes more words.
    #[inline(always)]
    pub fn with_head(&self, head: [u64; 2]) -> Option<Self> {
        head.get(..self.0.as_ref().len()).map(W::from_words).map(Self)
    }

    /// Orders positions by their boxes alone.
    #[inline(always)]
    pub fn compare_boxes(&self, other: &Self) -> Ordering {
        let first = (self.0.as_ref()[0] >> Cell::BITS).cmp(&(other.0.as_ref()[0] >> Cell::BITS));
        first.then_with(|| self.0.as_ref()[1..].iter().cmp(&other.0.as_ref()[1..]))
    }

    #[inline(always)]
    fn toggle(&mut self, cell: Cell) {
        let bit = FIRST_BOX + usize::from(cell);
        self.0.as_mut()[bit / 64] ^= 1 << (bit % 64);
    }
}

impl<W: AsRef<[u64]>> Position<W> {
    #[inline(always)]
    pub fn player(&self) -> Cell {
        self.0.as_ref()[0] as Cell
    }

    /// `cell` must not be a wall.
    pub fn has_box(&self, cell: Cell) -> bool {
        let bit = FIRST_BOX + usize::from(cell);
        self.0.as_ref().get(bit / 64).is_some_and(|word| word >> (bit % 64) & 1 == 1)
    }

    /// Visits the boxes in ascending order.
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

    /// Writes the coordinates of the player, and then of the boxes.
    pub fn write(&self, level: &Level, out: &mut impl Write) -> fmt::Result {
        let (x, y) = level.places[usize::from(self.player())];
        write!(out, "player {x},{y}  boxes")?;
        let mut places = Vec::new();
        self.for_each_box(|cell| places.push(level.places[usize::from(cell)]));
        places.sort_by_key(|&(x, y)| (y, x));
        places.iter().try_for_each(|(x, y)| write!(out, " {x},{y}"))
    }
}

/// Packs a position in as few words as its level needs.
pub struct Packing<W> {
    words: usize,
    width: PhantomData<W>,
}

impl<W> Packing<W> {
    /// No box may ever be past `last`.
    pub fn up_to(last: Cell) -> Self {
        Self { words: words_up_to(last), width: PhantomData }
    }
}

impl<W: Words> Pack for Packing<W> {
    type Value = Position<W>;

    #[inline]
    fn words(&self) -> usize {
        self.words
    }

    #[inline]
    fn pack(&self, position: &Position<W>, words: &mut [u64]) -> bool {
        let mut excess = 0;
        for (index, &bits) in position.0.as_ref().iter().enumerate() {
            *words.get_mut(index).unwrap_or(&mut excess) |= bits;
        }
        excess == 0
    }

    #[inline]
    fn unpack(&self, words: &[u64]) -> Position<W> {
        Position(W::from_words(words))
    }
}
