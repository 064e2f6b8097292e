//! Flips, and the gap bound.

use std::convert::Infallible;
use std::fmt::{self, Write};

use fewest::pack::Fields;
use fewest::rank::Permutation;
use fewest::{Backward, Costs, Estimate, Method, Search, Space};

use super::stack::Stack;
use crate::input::InputError;
use crate::{Notation, Puzzle};

/// The rules. Only the order of sizes matters, so a stack holds labels: 0 for the smallest size, and so on.
pub struct Pancakes<S> {
    len: usize,
    /// The size that each label stands for.
    sizes: Vec<u64>,
    start: S,
    goal: S,
    packing: Fields<S>,
}

impl<S: Stack> Pancakes<S> {
    pub fn new(stack: &[u64]) -> Result<Self, InputError> {
        let mut sorted = stack.to_vec();
        sorted.sort_unstable();
        let mut sizes = sorted.clone();
        sizes.dedup();
        let packing = Fields::new(stack.iter().map(|_| sizes.len() as u64 - 1))?;
        let labelled = |stack: &[u64]| {
            let mut labels = S::zeros(stack.len());
            for (index, size) in stack.iter().enumerate() {
                labels.set_digit(index, sizes.partition_point(|smaller| smaller < size) as u64);
            }
            labels
        };
        Ok(Self { len: stack.len(), start: labelled(stack), goal: labelled(&sorted), sizes, packing })
    }

    fn has_repeats(&self) -> bool {
        self.sizes.len() < self.len
    }

    /// In the goal, each size touches the next larger just once. This counts the further times.
    fn surplus_steps(&self, stack: &S) -> u32 {
        let (mut met, mut surplus) = (0u128, 0);
        for index in 1..self.len {
            let (upper, lower) = (stack.digit(index - 1), stack.digit(index));
            if upper.abs_diff(lower) == 1 {
                // Labels past the mask go uncounted, which only weakens the bound.
                let step = 1u128.unbounded_shl(upper.min(lower) as u32);
                surplus += u32::from(met & step != 0);
                met |= step;
            }
        }
        surplus
    }
}

impl<S: Stack> Space for Pancakes<S> {
    type State = S;
    /// How many are flipped.
    type Move = u16;
    type Cost = u32;
    type Error = Infallible;

    fn costs(&self) -> Costs {
        Costs::Unit
    }

    #[inline]
    fn moves(&self, stack: &S, next: &mut impl FnMut(u16, S, u32)) -> Result<(), Infallible> {
        for count in 2..self.len + 1 {
            next(count as u16, stack.flipped(count), 1);
        }
        Ok(())
    }

    #[inline]
    fn is_goal(&self, stack: &S) -> Result<bool, Infallible> {
        Ok(*stack == self.goal)
    }

    fn goals(&self) -> Option<Vec<S>> {
        Some(vec![self.goal.clone()])
    }

    fn backward(&self) -> Backward {
        Backward::Reversible
    }

    /// A flip parts only one touching pair, so each pair that the goal lacks takes a flip of its own.
    #[inline]
    fn estimate(&self, stack: &S) -> Estimate<u32> {
        let wrong_on_plate = stack.digit(self.len - 1) != self.sizes.len() as u64 - 1;
        let surplus = if self.has_repeats() { self.surplus_steps(stack) } else { 0 };
        Estimate::AtLeast(stack.gaps(self.len) + u32::from(wrong_on_plate) + surplus)
    }
}

impl<S: Stack> Puzzle for Pancakes<S> {
    fn start(&self) -> S {
        self.start.clone()
    }

    fn search(&self) -> Search<'_, Self> {
        let search = Search::new(self).packed(self.packing.clone());
        if self.has_repeats() {
            // Many orders of flips give the same stack then, and IDA* would try them all.
            return search.prefer(Method::AStar);
        }
        let search = search.prefer(Method::IdaStar);
        match Permutation::new(self.len) {
            Ok(rank) => search.ranked(rank).permutation_blocks(self.len),
            Err(_) => search,
        }
    }

    fn write_move(&self, count: &u16, out: &mut impl Write) -> fmt::Result {
        write!(out, "flip {count}")
    }

    fn notation(&self) -> Notation {
        Notation::Phrases
    }

    fn write_state(&self, stack: &S, out: &mut impl Write) -> fmt::Result {
        let width = self.sizes.last().and_then(|largest| largest.checked_ilog10()).unwrap_or(0) as usize + 1;
        (0..self.len).try_for_each(|index| {
            let size = self.sizes[stack.digit(index) as usize];
            write!(out, "{}{size:>width$}", if index == 0 { "" } else { " " })
        })
    }
}
