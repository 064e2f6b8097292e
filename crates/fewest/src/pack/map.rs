//! Packings made of closures.

use super::Pack;
use crate::Fingerprint;

/// The packing made by [`Pack::map`].
#[derive(Clone, Debug)]
pub struct Map<P, To, From> {
    pub(super) inner: P,
    pub(super) to: To,
    pub(super) from: From,
    /// What is known of the closures.
    pub(super) closures: Option<Fingerprint>,
}

impl<P, To, From> Map<P, To, From> {
    /// For the macros, which write the closures.
    #[doc(hidden)]
    pub fn described(self, closures: Fingerprint) -> Self {
        Self { closures: Some(closures), ..self }
    }
}

impl<T, P: Pack, To: Fn(&T) -> P::Value, From: Fn(P::Value) -> T> Pack for Map<P, To, From> {
    type Value = T;

    #[inline(always)]
    fn words(&self) -> usize {
        self.inner.words()
    }

    #[inline(always)]
    fn pack(&self, value: &T, words: &mut [u64]) -> bool {
        self.inner.pack(&(self.to)(value), words)
    }

    #[inline(always)]
    fn unpack(&self, words: &[u64]) -> T {
        (self.from)(self.inner.unpack(words))
    }

    #[inline(always)]
    fn quick_round_trip(&self, value: T) -> Option<T> {
        self.inner.quick_round_trip((self.to)(&value)).map(&self.from)
    }

    fn fingerprint(&self) -> Option<Fingerprint> {
        Some(self.closures.into_iter().fold(self.inner.fingerprint()?, Fingerprint::part))
    }
}

/// Packs into one word with two closures, which must undo each other. It has no fingerprint.
///
/// ```
/// use fewest::pack::{self, Pack};
///
/// let pair = pack::word(|&(x, y): &(u32, u32)| u64::from(x) << 32 | u64::from(y), |w| ((w >> 32) as u32, w as u32));
/// assert_eq!(pair.unpack(&[3 << 32 | 4]), (3, 4));
/// ```
pub fn word<T, To: Fn(&T) -> u64, From: Fn(u64) -> T>(pack: To, unpack: From) -> Map<Word, To, From> {
    Word.map(pack, unpack)
}

/// A `u64` as it is: what [`word`] maps to.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Word;

impl Pack for Word {
    type Value = u64;

    #[inline(always)]
    fn words(&self) -> usize {
        1
    }

    #[inline(always)]
    fn pack(&self, &value: &u64, words: &mut [u64]) -> bool {
        words[0] = value;
        true
    }

    #[inline(always)]
    fn unpack(&self, words: &[u64]) -> u64 {
        words[0]
    }

    #[inline(always)]
    fn is_lossless(&self) -> bool {
        true
    }
}
