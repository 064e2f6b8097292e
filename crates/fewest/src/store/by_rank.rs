//! A rank in the roles that the stores need.

use std::sync::Arc;

use super::{Keying, Numbering};
use crate::error::Trouble;
use crate::pack::Pack;
use crate::rank::Rank;

/// A rank as a one-word packing, and as a numbering if its count fits in 32 bits.
pub struct ByRank<R>(pub R);

impl<R: Rank> ByRank<R> {
    /// A user's rank is not trusted to stay below its count, as it indexes arrays.
    #[inline(always)]
    fn rank(&self, value: &R::Value) -> Option<u64> {
        self.0.rank(value).filter(|&rank| rank < self.0.count())
    }
}

impl<R: Rank> Pack for ByRank<R> {
    type Value = R::Value;

    #[inline(always)]
    fn words(&self) -> usize {
        1
    }

    #[inline(always)]
    fn pack(&self, value: &R::Value, words: &mut [u64]) -> bool {
        self.rank(value).map(|rank| words[0] = rank).is_some()
    }

    #[inline(always)]
    fn unpack(&self, words: &[u64]) -> R::Value {
        self.0.unrank(words[0])
    }
}

impl<R: Rank<Value: Eq>> Keying for Arc<ByRank<R>> {
    type State = R::Value;

    #[inline(always)]
    fn key(&self, state: &R::Value) -> Option<u64> {
        self.rank(state)
    }

    #[inline(always)]
    fn state(&self, key: u64) -> R::Value {
        self.0.unrank(key)
    }

    #[inline(always)]
    fn keys(&self, states: &[R::Value], keys: &mut [u64]) -> Option<()> {
        let ((arrays, odd_states), (ranks, odd_keys)) = (states.as_chunks::<32>(), keys.as_chunks_mut());
        for (array, ranks) in arrays.iter().zip(ranks) {
            *ranks = self.0.rank_array(array)?;
        }
        for (state, key) in odd_states.iter().zip(odd_keys) {
            *key = self.0.rank(state)?;
        }
        let count = self.0.count();
        keys.iter().fold(true, |all, &key| all & (key < count)).then_some(())
    }
}

impl<R: Rank> Numbering for Arc<ByRank<R>> {
    type State = R::Value;

    const SEARCHES: bool = false;

    #[inline(always)]
    fn approach(&self, _: &R::Value) -> u64 {
        0
    }

    #[inline(always)]
    fn number(&mut self, state: &R::Value, _: u64) -> Result<u32, Trouble> {
        self.find(state).ok_or(Trouble::ENCODING)
    }

    #[inline(always)]
    fn find(&self, state: &R::Value) -> Option<u32> {
        self.rank(state).map(|rank| rank as u32)
    }

    #[inline(always)]
    fn state(&self, id: u32) -> R::Value {
        self.0.unrank(id.into())
    }
}
