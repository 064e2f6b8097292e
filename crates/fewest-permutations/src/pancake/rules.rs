//! Flips, and the gap heuristic.

use std::convert::Infallible;

use fewest::pack::Fields;
use fewest::{Backward, Costs, Estimate, Fingerprint, Space};
use fewest_puzzle::input::InputError;

use super::stack::Stack;

/// A size, and whether its burnt side is up.
pub type Pancake = (u64, bool);

/// The rules. Only the order of sizes matters, so a stack holds labels: 0 for the smallest size, and so on.
/// If the pancakes are burnt, a digit for each follows: 1 where the burnt side is up.
pub struct Pancakes<S> {
    pub len: usize,
    pub burnt: bool,
    /// The size that each label stands for.
    pub sizes: Vec<u64>,
    pub start: S,
    goal: S,
    pub packing: Fields<S>,
}

impl<S: Stack> Pancakes<S> {
    pub fn new(stack: &[Pancake], burnt: bool) -> Result<Self, InputError> {
        let sorted = sorted_sizes(stack);
        let mut sizes = sorted.clone();
        sizes.dedup();
        let sides = stack.iter().filter(|_| burnt).map(|_| 1);
        let packing = Fields::new(stack.iter().map(|_| sizes.len() as u64 - 1).chain(sides))?;
        let mut rules =
            Self { len: stack.len(), burnt, sizes, start: S::zeros(0), goal: S::zeros(0), packing };
        let label = |size| rules.sizes.partition_point(|&smaller| smaller < size) as u64;
        (rules.start, rules.goal) = (
            rules.stack(stack.iter().map(|&(size, turned)| (label(size), turned))),
            rules.stack(sorted.iter().map(|&size| (label(size), false))),
        );
        Ok(rules)
    }

    /// The stack of these labels, each with whether it is turned.
    pub fn stack(&self, pancakes: impl Iterator<Item = (u64, bool)>) -> S {
        let mut stack = S::zeros(self.len << u8::from(self.burnt));
        for (index, (label, turned)) in pancakes.enumerate() {
            stack.set_digit(index, label);
            if turned {
                stack.set_digit(self.len + index, 1);
            }
        }
        stack
    }

    /// Whether the pancake at `index` has a burnt side, and that side is up.
    #[inline(always)]
    pub fn is_turned(&self, stack: &S, index: usize) -> bool {
        self.burnt && stack.digit(self.len + index) == 1
    }

    pub fn has_repeats(&self) -> bool {
        self.sizes.len() < self.len
    }

    /// How many there are of each size.
    pub fn copies(&self) -> Vec<u32> {
        let mut copies = vec![0; self.sizes.len()];
        (0..self.len).for_each(|index| copies[self.goal.digit(index) as usize] += 1);
        copies
    }

    fn flipped_over(&self, stack: &S, count: usize) -> S {
        let mut after = stack.flipped(count);
        (0..count).for_each(|index| {
            after.set_digit(self.len + index, stack.digit(self.len + count - 1 - index) ^ 1)
        });
        after
    }

    /// Counts the adjacent pairs that are consecutive in size but wrongly oriented for each other.
    fn wrong_sides(&self, stack: &S) -> u32 {
        let is_wrong = |&index: &usize| {
            let (upper, lower, turned) =
                (stack.digit(index - 1), stack.digit(index), self.is_turned(stack, index));
            let agree =
                self.is_turned(stack, index - 1) == turned && (upper == lower || (upper > lower) == turned);
            upper.abs_diff(lower) <= 1 && !agree
        };
        (1..self.len).filter(is_wrong).count() as u32
    }

    /// In the goal, each size is adjacent to the next larger exactly once. This counts the extra adjacencies.
    fn surplus_steps(&self, stack: &S) -> u32 {
        let (mut met, mut surplus) = (0u128, 0);
        for index in 1..self.len {
            let (upper, lower) = (stack.digit(index - 1), stack.digit(index));
            if upper.abs_diff(lower) == 1 {
                // Labels of 128 or more are not counted, which only weakens the heuristic.
                let step = 1u128.unbounded_shl(upper.min(lower) as u32);
                surplus += u32::from(met & step != 0);
                met |= step;
            }
        }
        surplus
    }
}

fn sorted_sizes(stack: &[Pancake]) -> Vec<u64> {
    let mut sizes = Vec::from_iter(stack.iter().map(|&(size, _)| size));
    sizes.sort_unstable();
    sizes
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
        for count in 2 - usize::from(self.burnt)..self.len + 1 {
            next(
                count as u16,
                if self.burnt { self.flipped_over(stack, count) } else { stack.flipped(count) },
                1,
            );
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

    /// The gap heuristic. A flip changes only one adjacency, so each adjacency that the goal lacks costs a flip.
    #[inline]
    fn estimate(&self, stack: &S) -> Estimate<u32> {
        let bottom = self.len - 1;
        let wrong_on_plate =
            stack.digit(bottom) != self.sizes.len() as u64 - 1 || self.is_turned(stack, bottom);
        let near_misses = match (self.burnt, self.has_repeats()) {
            (true, _) => self.wrong_sides(stack),
            (false, true) => self.surplus_steps(stack),
            (false, false) => 0,
        };
        Estimate::AtLeast(stack.gaps(self.len) + u32::from(wrong_on_plate) + near_misses)
    }

    fn fingerprint(&self) -> Option<Fingerprint> {
        let kind = if self.burnt { "burnt pancakes" } else { "pancakes" };
        Some(Fingerprint::new(kind).numbers(self.copies().into_iter().map(u64::from)))
    }
}
