//! The puzzle that the examples share: reverse the top of a stack of pancakes.

#![allow(dead_code, reason = "the first example needs no `Space`")]

use std::convert::Infallible;

use fewest::{Census, Costs, Space};

pub const SIZE: usize = 10;

/// The sizes of the pancakes, top first, then zeros. Sixteen bytes can be flipped as one number.
pub type Stack = [u8; 16];

pub fn sorted() -> Stack {
    std::array::from_fn(|place| if place < SIZE { place as u8 } else { 0 })
}

#[inline]
pub fn flip(stack: Stack, count: usize) -> Stack {
    let (stack, rest) = (u128::from_le_bytes(stack), 128 - 8 * count);
    (stack.swap_bytes() >> rest | stack & !(u128::MAX >> rest)).to_le_bytes()
}

pub struct Pancakes;

impl Space for Pancakes {
    type State = Stack;
    /// How many pancakes are flipped.
    type Move = usize;
    type Cost = u32;
    type Error = Infallible;

    fn costs(&self) -> Costs {
        Costs::Unit
    }

    #[inline]
    fn moves(&self, &stack: &Stack, next: &mut impl FnMut(usize, Stack, u32)) -> Result<(), Infallible> {
        (2..=SIZE).for_each(|count| next(count, flip(stack, count), 1));
        Ok(())
    }

    fn is_goal(&self, stack: &Stack) -> Result<bool, Infallible> {
        Ok(*stack == sorted())
    }
}

pub fn report<C>(census: &Census<C>) {
    let stats = census.stats;
    println!("{} stacks, none more than {} flips from sorted", stats.states, census.layers.len() - 1);
    println!("{:.2?} and {} bytes at the peak", stats.elapsed, stats.peak_bytes);
}
