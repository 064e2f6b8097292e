//! A search's rank with its type erased.

use std::sync::Arc;

use crate::error::Trouble;
use crate::rank::Rank;
use crate::store::{ByRank, Keying, Numbering};
use crate::{Fingerprint, cpu};

pub trait Ranking<T>: Send + Sync {
    fn count(&self) -> u64;

    fn fingerprint(&self) -> Option<Fingerprint>;

    fn rank(&self, state: &T) -> Option<u64>;

    /// Writes the rank of each state, or returns `None`.
    fn ranks(&self, states: &[T], ranks: &mut [u64]) -> Option<()>;

    fn unrank(&self, rank: u64) -> T;
}

impl<R: Rank<Value: Eq> + Send + Sync> Ranking<R::Value> for Arc<ByRank<R>> {
    fn count(&self) -> u64 {
        self.0.count()
    }

    fn fingerprint(&self) -> Option<Fingerprint> {
        self.0.fingerprint()
    }

    fn rank(&self, state: &R::Value) -> Option<u64> {
        self.key(state)
    }

    fn ranks(&self, states: &[R::Value], ranks: &mut [u64]) -> Option<()> {
        cpu::tuned(
            #[inline(always)]
            || self.keys(states, ranks),
        )
    }

    fn unrank(&self, rank: u64) -> R::Value {
        self.0.unrank(rank)
    }
}

/// For a count that fits in 32 bits.
impl<T> Numbering for &(dyn Ranking<T> + '_) {
    type State = T;

    const SEARCHES: bool = false;

    fn approach(&self, _: &T) -> u64 {
        0
    }

    fn number(&mut self, state: &T, _: u64) -> Result<u32, Trouble> {
        self.find(state).ok_or(Trouble::ENCODING)
    }

    fn find(&self, state: &T) -> Option<u32> {
        self.rank(state).map(|rank| rank as u32)
    }

    fn state(&self, id: u32) -> T {
        self.unrank(id.into())
    }
}
