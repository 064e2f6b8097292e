//! Ranks made of other ranks.

use super::divisor::Divisor;
use super::{Rank, TOO_MANY};
use crate::{Fingerprint, TooLarge};

/// The rank made by [`Rank::and`].
#[derive(Clone, Debug)]
pub struct Pair<A, B> {
    first: A,
    second: B,
    second_count: Divisor,
    count: u64,
}

impl<A: Rank, B: Rank> Pair<A, B> {
    pub(super) fn new(first: A, second: B) -> Result<Self, TooLarge> {
        let count = first.count().checked_mul(second.count()).ok_or(TOO_MANY)?;
        Ok(Self { second_count: Divisor::new(second.count()), first, second, count })
    }
}

impl<A: Rank, B: Rank> Rank for Pair<A, B> {
    type Value = (A::Value, B::Value);

    #[inline(always)]
    fn count(&self) -> u64 {
        self.count
    }

    #[inline(always)]
    fn rank(&self, (first, second): &Self::Value) -> Option<u64> {
        Some(self.first.rank(first)? * self.second_count.value + self.second.rank(second)?)
    }

    #[inline(always)]
    fn unrank(&self, rank: u64) -> Self::Value {
        let (first, second) = self.second_count.split(rank);
        (self.first.unrank(first), self.second.unrank(second))
    }

    #[inline(always)]
    fn quick_round_trip(&self, value: Self::Value) -> Option<Self::Value> {
        Some((self.first.quick_round_trip(value.0)?, self.second.quick_round_trip(value.1)?))
    }

    fn fingerprint(&self) -> Option<Fingerprint> {
        Some(Fingerprint::new("pair").part(self.first.fingerprint()?).part(self.second.fingerprint()?))
    }
}

/// The rank made by [`Rank::map`].
#[derive(Clone, Debug)]
pub struct Map<R, To, From> {
    pub(super) inner: R,
    pub(super) to: To,
    pub(super) from: From,
    /// What is known of the closures.
    pub(super) closures: Option<Fingerprint>,
}

impl<R, To, From> Map<R, To, From> {
    /// For the macros, which write the closures.
    #[doc(hidden)]
    pub fn described(self, closures: Fingerprint) -> Self {
        Self { closures: Some(closures), ..self }
    }
}

impl<T, R: Rank, To: Fn(&T) -> R::Value, From: Fn(R::Value) -> T> Rank for Map<R, To, From> {
    type Value = T;

    #[inline(always)]
    fn count(&self) -> u64 {
        self.inner.count()
    }

    #[inline(always)]
    fn rank(&self, value: &T) -> Option<u64> {
        self.inner.rank(&(self.to)(value))
    }

    #[inline(always)]
    fn rank_array<const N: usize>(&self, values: &[T; N]) -> Option<[u64; N]> {
        self.inner.rank_array(&std::array::from_fn(|at| (self.to)(&values[at])))
    }

    #[inline(always)]
    fn unrank(&self, rank: u64) -> T {
        (self.from)(self.inner.unrank(rank))
    }

    #[inline(always)]
    fn quick_round_trip(&self, value: T) -> Option<T> {
        self.inner.quick_round_trip((self.to)(&value)).map(&self.from)
    }

    fn fingerprint(&self) -> Option<Fingerprint> {
        Some(self.closures.into_iter().fold(self.inner.fingerprint()?, Fingerprint::part))
    }
}
