//! States to keys and back, a batch at a time.

use std::slice;
use std::sync::Arc;

use super::round_trip::Witness;
use crate::cpu;
use crate::error::Abort;
use crate::fingerprint::Fingerprint;
use crate::limits::Buffer;
use crate::pack::Pack;
use crate::rank::Rank;
use crate::store::blocks::{cell_key, key_cell};

pub trait Codec<T>: Send + Sync {
    /// The words in a key.
    fn width(&self) -> usize {
        1
    }

    fn fingerprint(&self) -> Option<Fingerprint> {
        None
    }

    /// Writes each state's key over zeros, and says whether they all have one.
    #[must_use]
    fn encode(&self, states: &[T], keys: &mut [u64]) -> bool;

    fn state(&self, key: &[u64]) -> T;

    /// Adds the state of each of `keys` to `states`.
    fn decode(&self, keys: &[u64], states: &mut Buffer<T>) -> Result<(), Abort> {
        cpu::tuned(
            #[inline(always)]
            || {
                for key in keys.chunks_exact(self.width()) {
                    states.push(self.state(key))?;
                }
                Ok(())
            },
        )
    }
}

impl<T> dyn Codec<T> + '_ {
    /// Adds the key of each state to `keys`. After a failure, what it added is of no use.
    #[inline(never)]
    pub fn append(&self, states: &[T], keys: &mut Buffer<u64>) -> Result<(), Abort> {
        let known = keys.len();
        keys.extend(std::iter::repeat_n(0, states.len() * self.width()))?;
        if self.encode(states, &mut keys[known..]) { Ok(()) } else { Err(Abort::ENCODING) }
    }

    /// The keys of `states`, if they all have one.
    #[inline(never)]
    pub fn keys(&self, states: &[T]) -> Option<Vec<u64>> {
        let mut keys = vec![0; states.len() * self.width()];
        (self.width() > 0 && self.encode(states, &mut keys)).then_some(keys)
    }

    /// The keys of those of `states` that have one.
    pub fn fitting_keys(&self, states: &[T]) -> Vec<u64> {
        let mut keys = Vec::new();
        for state in states {
            keys.extend_from_slice(&self.keys(slice::from_ref(state)).unwrap_or_default());
        }
        keys
    }

    /// Replaces `words` by the key of each state, or `None`. Keys must have one word.
    #[inline(never)]
    pub fn words(&self, states: &[T], words: &mut Vec<Option<u64>>) {
        words.clear();
        for state in states {
            let mut key = [0];
            words.push(self.encode(slice::from_ref(state), &mut key).then_some(key[0]));
        }
    }

    /// Whether `state` has a key, and comes back from it unchanged.
    #[inline(never)]
    pub fn round_trips(&self, state: &T) -> bool
    where
        T: Eq,
    {
        self.keys(slice::from_ref(state)).is_some_and(|key| self.state(&key) == *state)
    }
}

/// Given a witness, it refuses the states that do not come back from their keys.
pub struct Packing<P: Pack>(pub P, pub Option<Arc<Witness<P::Value>>>);

impl<P: Pack<Value: Clone + Eq + Send> + Send + Sync> Codec<P::Value> for Packing<P> {
    #[inline(always)]
    fn width(&self) -> usize {
        self.0.words()
    }

    fn fingerprint(&self) -> Option<Fingerprint> {
        self.0.fingerprint()
    }

    fn encode(&self, states: &[P::Value], keys: &mut [u64]) -> bool {
        let fit = cpu::tuned(
            #[inline(always)]
            || {
                let mut fit = true;
                for (state, key) in states.iter().zip(keys.chunks_exact_mut(self.0.words())) {
                    fit &= self.0.pack(state, key);
                }
                fit
            },
        );
        let full = |at: usize| Some(self.state(&keys[at * self.width()..][..self.width()]));
        let confirm = |(witness, &word): (&Arc<Witness<_>>, _)| {
            witness.confirm((states, word), |state| self.0.quick_round_trip(state), &full)
        };
        fit && self.1.as_ref().zip(keys.first()).is_none_or(confirm)
    }

    #[inline(always)]
    fn state(&self, key: &[u64]) -> P::Value {
        self.0.unpack(key)
    }
}

/// A user's rank is not trusted to stay below its count, as it indexes arrays.
pub struct Ranking<R>(pub R);

impl<R: Rank + Send + Sync> Codec<R::Value> for Ranking<R> {
    fn fingerprint(&self) -> Option<Fingerprint> {
        self.0.fingerprint()
    }

    fn encode(&self, states: &[R::Value], keys: &mut [u64]) -> bool {
        let ranked = cpu::tuned(
            #[inline(always)]
            || {
                let ((arrays, odd_states), (ranks, odd_keys)) =
                    (states.as_chunks::<32>(), keys.as_chunks_mut());
                for (array, ranks) in arrays.iter().zip(ranks) {
                    *ranks = self.0.rank_array(array)?;
                }
                for (state, key) in odd_states.iter().zip(odd_keys) {
                    *key = self.0.rank(state)?;
                }
                let count = self.0.count();
                keys.iter().fold(true, |all, &key| all & (key < count)).then_some(())
            },
        );
        ranked.is_some()
    }

    #[inline(always)]
    fn state(&self, key: &[u64]) -> R::Value {
        self.0.unrank(key[0])
    }
}

/// The cells of a grid, as the tile store names them.
pub struct Cells;

impl Codec<(u32, u32)> for Cells {
    fn encode(&self, cells: &[(u32, u32)], keys: &mut [u64]) -> bool {
        cells.iter().zip(keys).for_each(|(&cell, key)| *key = cell_key(cell));
        true
    }

    fn state(&self, key: &[u64]) -> (u32, u32) {
        key_cell(key[0])
    }
}
