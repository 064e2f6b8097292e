//! A state of up to 64 bits.

use fewest::Digits;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Word(pub u64);

/// Cells of four bits, as a model of [`Permutations`](crate::analysis::Permutations) has.
impl Digits for Word {
    #[inline(always)]
    fn zeros(_: usize) -> Self {
        Self(0)
    }

    #[inline(always)]
    fn holds(len: usize, largest: u64) -> bool {
        len <= 16 && largest < 16
    }

    #[inline(always)]
    fn digit(&self, index: usize) -> u64 {
        self.0 >> (4 * index) & 15
    }

    #[inline(always)]
    fn set_digit(&mut self, index: usize, digit: u64) {
        self.0 = self.0 & !(15 << (4 * index)) | digit << (4 * index);
    }
}
