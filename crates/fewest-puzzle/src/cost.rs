//! Costs with their type erased.

use std::fmt::Display;

use fewest::Cost;

/// A cost that converts to a `u128` and back. The conversion must preserve order and sums.
pub trait PuzzleCost: Cost + Display + Into<u128> + TryFrom<u128> {}

impl<C: Cost + Display + Into<u128> + TryFrom<u128>> PuzzleCost for C {}

/// A cost in some puzzle's own units. Only that puzzle can [write](crate::DynPuzzle::write_cost) it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct DynCost(u128);

impl DynCost {
    /// No cost, in any units.
    pub const ZERO: Self = Self(0);

    /// The sum, which may still be too large for the puzzle to [hold](crate::DynPuzzle::holds_cost).
    #[inline]
    pub fn checked_add(self, other: Self) -> Option<Self> {
        self.0.checked_add(other.0).map(Self)
    }

    /// The difference, or zero if `other` is greater.
    pub fn saturating_sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }

    /// Erases the type of `cost`.
    #[inline]
    pub fn new(cost: impl PuzzleCost) -> Self {
        Self(cost.into())
    }

    /// The converse, if `C` holds it.
    #[inline]
    pub fn typed<C: PuzzleCost>(self) -> Option<C> {
        self.0.try_into().ok()
    }
}
