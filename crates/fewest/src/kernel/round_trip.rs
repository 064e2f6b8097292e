//! Checks that each state comes back from its key. One that did not would be taken for another, and a search could
//! then miss a path and call that a proof.

use std::slice;
use std::sync::{Arc, Mutex, PoisonError};

use crate::fingerprint::Fingerprint;
use crate::rank::Rank;

/// After quick round trips, the first state of a batch is still checked in full if this divides its key.
const SAMPLE: u64 = 61;

/// Holds the state that showed a declaration to be false, until the error is made.
pub struct Witness<T>(Mutex<Option<T>>);

// SAFETY: `new` needs `T: Send`, for which the mutex has both. Without these, code that is generic over a space would
// need that bound to share a `Search`.
unsafe impl<T> Send for Witness<T> {}
// SAFETY: the same.
unsafe impl<T> Sync for Witness<T> {}

impl<T: Clone> Witness<T> {
    pub fn new() -> Self
    where
        T: Send,
    {
        Self(Mutex::new(None))
    }

    #[cold]
    #[inline(never)]
    pub fn record(&self, state: &T) {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = Some(state.clone());
    }

    pub fn take(&self) -> Option<T> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).take()
    }

    /// Whether all of `states` come back from their keys, of which the first begins with `word`. One that does not is
    /// recorded. `quick` is the [quick round trip](Rank::quick_round_trip), and `full` decodes the key at a place.
    #[inline(always)]
    pub fn confirm(
        &self,
        (states, word): (&[T], u64),
        quick: impl Fn(T) -> Option<T>,
        full: &dyn Fn(usize) -> Option<T>,
    ) -> bool
    where
        T: Eq,
    {
        let is_kept = |state: &T| quick(state.clone()).is_some_and(|back| back == *state);
        if cfg!(debug_assertions) || !states.iter().fold(true, |all, state| all & is_kept(state)) {
            self.confirm_in_full(states, full)
        } else {
            !word.is_multiple_of(SAMPLE) || self.confirm_in_full(&states[..states.len().min(1)], full)
        }
    }

    #[inline(never)]
    fn confirm_in_full(&self, states: &[T], full: &dyn Fn(usize) -> Option<T>) -> bool
    where
        T: Eq,
    {
        let lost = (0..states.len()).find(|&at| full(at).is_some_and(|back| back != states[at]));
        lost.inspect(|&at| self.record(&states[at])).is_none()
    }
}

/// A rank that, given a witness, refuses the values that do not come back.
pub struct Checked<R: Rank>(pub R, pub Option<Arc<Witness<R::Value>>>);

impl<R: Rank<Value: Clone + Eq>> Checked<R> {
    #[inline(never)]
    fn come_back(&self, values: &[R::Value], ranks: &[u64], witness: &Witness<R::Value>) -> bool {
        // A rank out of range is refused later, and must not be unranked.
        let full = |at: usize| (ranks[at] < self.0.count()).then(|| self.0.unrank(ranks[at]));
        witness.confirm((values, ranks[0]), |value| self.0.quick_round_trip(value), &full)
    }
}

impl<R: Rank<Value: Clone + Eq>> Rank for Checked<R> {
    type Value = R::Value;

    #[inline(always)]
    fn count(&self) -> u64 {
        self.0.count()
    }

    #[inline(always)]
    fn rank(&self, value: &R::Value) -> Option<u64> {
        let rank = self.0.rank(value)?;
        let is_kept =
            self.1.as_ref().is_none_or(|witness| self.come_back(slice::from_ref(value), &[rank], witness));
        is_kept.then_some(rank)
    }

    #[inline(always)]
    fn rank_array<const N: usize>(&self, values: &[R::Value; N]) -> Option<[u64; N]> {
        let ranks = self.0.rank_array(values)?;
        self.1.as_ref().is_none_or(|witness| self.come_back(values, &ranks, witness)).then_some(ranks)
    }

    #[inline(always)]
    fn unrank(&self, rank: u64) -> R::Value {
        self.0.unrank(rank)
    }

    fn fingerprint(&self) -> Option<Fingerprint> {
        self.0.fingerprint()
    }
}
