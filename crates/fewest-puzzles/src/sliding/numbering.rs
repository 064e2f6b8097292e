//! The rank of a board, among those that moves can reach.

use fewest::Fingerprint;
use fewest::rank::{Permutation, Rank};

use super::rules::{Order, Sliding};

/// The blank's cell, and then the order of the tiles. Two orders that differ in the first two tiles have
/// neighbouring ranks, and only one of them can be reached, so the order's rank is halved.
pub struct Numbering<'a, S> {
    rules: &'a Sliding<'a, S>,
    /// One of the boards that are numbered, and its parity.
    anchor: (&'a S, bool),
    /// In a line, the tiles have only one order.
    permutation: Option<Permutation<S>>,
    orders: u64,
}

impl<'a, S: Order> Numbering<'a, S> {
    /// `None` if there are too many boards.
    pub fn new(rules: &'a Sliding<'a, S>, anchor: &'a S) -> Option<Self> {
        let permutation = (!rules.shape.is_line()).then(|| Permutation::new(rules.tiles)).transpose().ok()?;
        let orders = permutation.as_ref().map_or(1, |permutation| permutation.count() / 2);
        orders.checked_mul(rules.shape.cells() as u64)?;
        Some(Self { rules, anchor: (anchor, rules.parity(anchor)), permutation, orders })
    }
}

impl<S: Order> Rank for Numbering<'_, S> {
    type Value = S;

    fn count(&self) -> u64 {
        self.orders * self.rules.shape.cells() as u64
    }

    fn rank(&self, state: &S) -> Option<u64> {
        let order = match &self.permutation {
            Some(permutation) => {
                permutation.rank(state).filter(|_| self.rules.parity(state) == self.anchor.1)? / 2
            }
            None => self.rules.are_joined(state, self.anchor.0).then_some(0)?,
        };
        Some(self.rules.blank(state) as u64 * self.orders + order)
    }

    fn unrank(&self, rank: u64) -> S {
        let mut state = self.anchor.0.clone();
        state.set_digit(self.rules.tiles, rank / self.orders);
        if let Some(permutation) = &self.permutation {
            let order = permutation.unrank(rank % self.orders * 2);
            (0..self.rules.tiles).for_each(|index| state.set_digit(index, order.digit(index)));
            if self.rules.parity(&state) != self.anchor.1 {
                [(0, 1), (1, 0)].into_iter().for_each(|(to, from)| state.set_digit(to, order.digit(from)));
            }
        }
        state
    }

    fn fingerprint(&self) -> Option<Fingerprint> {
        Some(Fingerprint::new("boards by blank and half order"))
    }
}
