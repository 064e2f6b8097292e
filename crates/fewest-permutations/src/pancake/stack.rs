//! The state types for stacks, from the fastest to the largest.

use std::hash::Hash;

use fewest::Digits;

/// Labels, top first. An array is padded with zeros, so methods are told how many there are.
pub trait Stack: Digits + Clone + Eq + Hash + Send + Sync + 'static {
    /// The tallest stack that this type is used for, with a burnt pancake counted twice.
    const MAX_FACES: usize;

    /// The stack with its top `count` reversed, for a count of 1 or more.
    fn flipped(&self, count: usize) -> Self;

    /// How many adjacent pairs among the top `len` have labels more than 1 apart.
    fn gaps(&self, len: usize) -> u32;
}

impl Stack for [u8; 16] {
    const MAX_FACES: usize = 16;

    #[inline(always)]
    fn flipped(&self, count: usize) -> Self {
        let (word, spare) = (u128::from_le_bytes(*self), 128 - 8 * count);
        (word.swap_bytes() >> spare | word & !(u128::MAX >> spare)).to_le_bytes()
    }

    #[inline(always)]
    fn gaps(&self, len: usize) -> u32 {
        byte_gaps(&self[..len])
    }
}

impl Stack for [u8; 64] {
    /// As many as a tree of 64 lanes serves, so that this type needs no wider one.
    const MAX_FACES: usize = 62;

    #[inline(always)]
    fn flipped(&self, count: usize) -> Self {
        let mut stack = *self;
        stack[..count].reverse();
        stack
    }

    #[inline(always)]
    fn gaps(&self, len: usize) -> u32 {
        byte_gaps(&self[..len])
    }
}

impl Stack for Vec<u16> {
    const MAX_FACES: usize = usize::MAX;

    fn flipped(&self, count: usize) -> Self {
        let mut stack = self.clone();
        stack[..count].reverse();
        stack
    }

    fn gaps(&self, len: usize) -> u32 {
        self[..len].windows(2).map(|pair| u32::from(pair[0].abs_diff(pair[1]) > 1)).sum()
    }
}

/// Counts in a byte, so that the loop compiles to a few vector instructions.
#[inline(always)]
fn byte_gaps(labels: &[u8]) -> u32 {
    let pairs = labels.iter().zip(&labels[1..]);
    pairs.fold(0u8, |gaps, (upper, &lower)| gaps + u8::from(upper.abs_diff(lower) > 1)).into()
}
