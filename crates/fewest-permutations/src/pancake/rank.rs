//! The rank of a stack: its permutation of sizes, followed by a bit for each burnt pancake.

use fewest::Fingerprint;
use fewest::rank::{Permutation, Rank};

use super::rules::Pancakes;
use super::stack::Stack;
use crate::multiset::Multiset;

pub struct StackRank<'a, S> {
    rules: &'a Pancakes<S>,
    orders: Orders<S>,
    /// A bit for each burnt pancake.
    side_bits: usize,
    count: u64,
}

enum Orders<S> {
    Distinct(Permutation<S>),
    Repeated(Multiset),
}

impl<'a, S: Stack> StackRank<'a, S> {
    /// `None` if there are too many stacks.
    pub fn new(rules: &'a Pancakes<S>) -> Option<Self> {
        let (count, orders) = if rules.has_repeats() {
            let multiset = Multiset::new(rules.copies())?;
            (multiset.count(), Orders::Repeated(multiset))
        } else {
            let permutation = Permutation::new(rules.len).ok()?;
            (permutation.count(), Orders::Distinct(permutation))
        };
        let side_bits = if rules.burnt { rules.len } else { 0 };
        Some(Self {
            rules,
            orders,
            side_bits,
            count: count.checked_mul(1u64.checked_shl(side_bits as u32)?)?,
        })
    }

    #[inline(always)]
    fn with_sides(&self, order: u64, stack: &S) -> u64 {
        (0..self.side_bits).fold(order, |rank, index| rank << 1 | stack.digit(self.rules.len + index))
    }
}

impl<S: Stack> Rank for StackRank<'_, S> {
    type Value = S;

    #[inline(always)]
    fn count(&self) -> u64 {
        self.count
    }

    #[inline]
    fn rank(&self, stack: &S) -> Option<u64> {
        let order = match &self.orders {
            Orders::Distinct(permutation) => permutation.rank(stack),
            Orders::Repeated(multiset) => {
                multiset.rank((0..self.rules.len).map(|index| stack.digit(index) as usize))
            }
        };
        Some(self.with_sides(order?, stack))
    }

    #[inline(always)]
    fn rank_array<const N: usize>(&self, stacks: &[S; N]) -> Option<[u64; N]> {
        let mut ranks = [0; N];
        if let Orders::Distinct(permutation) = &self.orders {
            ranks = permutation.rank_array(stacks)?;
            if self.side_bits > 0 {
                ranks.iter_mut().zip(stacks).for_each(|(rank, stack)| *rank = self.with_sides(*rank, stack));
            }
        } else {
            for (rank, stack) in ranks.iter_mut().zip(stacks) {
                *rank = self.rank(stack)?;
            }
        }
        Some(ranks)
    }

    #[inline]
    fn unrank(&self, rank: u64) -> S {
        let order = rank >> self.side_bits;
        let sides = (1..)
            .map(|from_top| self.side_bits.checked_sub(from_top).is_some_and(|bit| rank >> bit & 1 == 1));
        match &self.orders {
            Orders::Distinct(permutation) => {
                let labels = permutation.unrank(order);
                if self.side_bits == 0 {
                    return labels;
                }
                self.rules.stack((0..self.rules.len).map(|index| labels.digit(index)).zip(sides))
            }
            Orders::Repeated(multiset) => {
                self.rules.stack(multiset.unrank(order).map(|label| label as u64).zip(sides))
            }
        }
    }

    fn fingerprint(&self) -> Option<Fingerprint> {
        Some(Fingerprint::new("stacks by order and sides"))
    }
}
