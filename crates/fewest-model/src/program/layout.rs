//! The variables of a state, and which bits they take.

use std::ops::Range;

use super::Atom;

/// The type of a scalar, which says how to read its number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Scalar {
    /// A plain number.
    Number,
    /// A number that is shown as the character with that code.
    Character,
    /// False for 0 and true for 1.
    Bool,
    /// A member of the enum with this position in the file.
    Enum(u32),
    /// A position, in ascending order, among the tuples of the type at this place in [`Layout::tuples`].
    Tuple(u32),
}

/// Consecutive values: a type, or the indices along an axis.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Domain {
    pub scalar: Scalar,
    /// The least.
    pub first: i64,
    /// How many there are.
    pub count: i64,
}

impl Domain {
    pub const BOOL: Self = Self { scalar: Scalar::Bool, first: 0, count: 2 };

    pub fn last(self) -> i64 {
        self.first + (self.count - 1)
    }

    pub fn bounds(self) -> [Atom; 2] {
        [self.first.into(), self.last().into()]
    }
}

pub struct Enum {
    pub name: String,
    pub members: Vec<String>,
}

/// A `state` declaration: cells in reading order, end to end, each in as few bits as its values need.
pub struct Variable {
    /// As declared.
    pub name: String,
    /// The indices of each dimension. A set has a bool for each possible member, along a last axis.
    pub axes: Vec<Domain>,
    /// Whether it was declared as a `set of`.
    pub is_set: bool,
    /// What a cell may hold.
    pub values: Domain,
    pub first_bit: usize,
}

impl Variable {
    /// How many cells it has.
    pub fn cells(&self) -> usize {
        self.cells_from(0)
    }

    /// What a cell holds in the state with these words.
    #[inline]
    pub fn get(&self, words: &[u64], cell: usize) -> i64 {
        let (word, shift) = self.locate(cell);
        let at = |word: usize| words.get(word).map_or(0, |&word| u128::from(word));
        self.values.first + (((at(word) | at(word + 1) << 64) >> shift) as u64 & self.mask()) as i64
    }

    pub fn set(&self, words: &mut [u64], cell: usize, value: i64) {
        let (word, shift) = self.locate(cell);
        let [mask, bits] =
            [self.mask(), (value - self.values.first) as u64].map(|bits| u128::from(bits) << shift);
        for (word, half) in words.iter_mut().skip(word).zip([0, 64]) {
            *word = *word & !(mask >> half) as u64 | (bits >> half) as u64;
        }
    }

    fn locate(&self, cell: usize) -> (usize, usize) {
        let bit = self.first_bit + cell * self.width();
        (bit / 64, bit % 64)
    }

    /// The cells in a subarray with its first `axis` indices applied.
    pub fn cells_from(&self, axis: usize) -> usize {
        self.axes[axis..].iter().map(|axis| axis.count as usize).product()
    }

    /// The bits of a cell: at most 63.
    pub fn width(&self) -> usize {
        (i64::BITS - (self.values.count - 1).leading_zeros()) as usize
    }

    pub fn mask(&self) -> u64 {
        (1 << self.width()) - 1
    }

    pub fn bits(&self) -> Range<usize> {
        self.first_bit..self.first_bit + self.cells() * self.width()
    }

    /// Whether applying the first `axis` indices gives a set.
    pub fn is_set_at(&self, axis: usize) -> bool {
        self.is_set && axis + 1 == self.axes.len()
    }
}

/// The shape of a model's states.
#[derive(Default)]
pub struct Layout {
    /// In the order of the file.
    pub variables: Vec<Variable>,
    pub enums: Vec<Enum>,
    /// The values of each part, for each type of tuple.
    pub tuples: Vec<Vec<Domain>>,
}

impl Layout {
    /// The parts of the tuple at `position` in the type `id`.
    pub fn parts(&self, id: u32, mut position: i64) -> Vec<(Scalar, i64)> {
        let mut parts = Vec::from_iter(self.tuples[id as usize].iter().rev().map(|part| {
            let digit = position % part.count.max(1);
            position /= part.count.max(1);
            (part.scalar, part.first + digit)
        }));
        parts.reverse();
        parts
    }

    /// The size of a state.
    pub fn bits(&self) -> usize {
        self.variables.last().map_or(0, |variable| variable.bits().end)
    }

    /// The 64-bit words of a state: at least one.
    pub fn words(&self) -> usize {
        self.bits().div_ceil(64).max(1)
    }

    /// The variable of each cell that takes any bits, and the cell's place in it.
    pub fn cells(&self) -> impl Iterator<Item = (&Variable, usize)> {
        let varying = self.variables.iter().filter(|variable| variable.width() > 0);
        varying.flat_map(|variable| (0..variable.cells()).map(move |cell| (variable, cell)))
    }
}
