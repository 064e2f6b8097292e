//! Pancake flipping, a nibble to a pancake.

use fewest::pack::{self, Pack};
use fewest::rank::{Permutation, Rank};
use fewest::{Digits, TooLarge};

use super::Rules;

/// Stacks of `N` pancakes, up to 16.
pub struct Pancakes<const N: usize>;

/// The top pancake is the lowest nibble.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Stack<const N: usize>(pub u64);

impl<const N: usize> Rules for Pancakes<N> {
    type State = Stack<N>;

    const START: Stack<N> = Stack(0xFEDC_BA98_7654_3210 & u64::MAX >> (64 - 4 * N));

    #[inline(always)]
    fn successors(Stack(stack): Stack<N>) -> impl Iterator<Item = Stack<N>> {
        const LOW_NIBBLES: u64 = 0x0F0F_0F0F_0F0F_0F0F;
        let reversed = ((stack & LOW_NIBBLES) << 4 | stack >> 4 & LOW_NIBBLES).swap_bytes();
        (2..N + 1).map(move |flipped| {
            let rest = 64 - 4 * flipped;
            Stack(stack & !(u64::MAX >> rest) | reversed >> rest)
        })
    }

    fn packing() -> impl Pack<Value = Stack<N>> + Send + Sync {
        pack::word(|stack: &Stack<N>| stack.0, Stack)
    }

    fn rank() -> Result<impl Rank<Value = Stack<N>> + Send + Sync, TooLarge> {
        Permutation::new(N)
    }
}

impl<const N: usize> Digits for Stack<N> {
    #[inline(always)]
    fn zeros(_: usize) -> Self {
        Self(0)
    }

    #[inline(always)]
    fn holds(len: usize, largest: u64) -> bool {
        len <= N && largest < 16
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
