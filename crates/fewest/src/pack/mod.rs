//! Ways to write a state in a few 64-bit words, for [`Search::packed`](crate::Search::packed).

mod fields;
mod map;

pub use fields::Fields;
pub use map::{Map, Word, word};

use crate::Fingerprint;

/// Writes values in a fixed number of words, and reads them back unchanged.
pub trait Pack {
    /// What is packed.
    type Value;

    /// How many words each value takes: at least one, and the same at every call. One is the fastest.
    fn words(&self) -> usize;

    /// Writes `value` into `words`, which are zero. Returns `false` if it does not fit.
    #[must_use]
    fn pack(&self, value: &Self::Value, words: &mut [u64]) -> bool;

    /// The value that was packed into `words`.
    fn unpack(&self, words: &[u64]) -> Self::Value;

    /// Identifies the layout, if it can be told from others.
    fn fingerprint(&self) -> Option<Fingerprint> {
        None
    }

    /// Packs another type, through two closures that must undo each other. Name the type that the first takes.
    ///
    /// The fingerprint cannot see into them, so count them as part of the rules.
    ///
    /// ```
    /// use fewest::pack::{Fields, Pack};
    ///
    /// struct Walker { x: u32, y: u32 }
    ///
    /// let pack = Fields::new([639, 479])?.map(|w: &Walker| [w.x, w.y], |[x, y]| Walker { x, y });
    /// assert_eq!(pack.unpack(&[4 << 10 | 3]).y, 4);
    /// # Ok::<(), fewest::TooLarge>(())
    /// ```
    fn map<T, To, From>(self, to: To, from: From) -> Map<Self, To, From>
    where
        Self: Sized,
        To: Fn(&T) -> Self::Value,
        From: Fn(Self::Value) -> T,
    {
        Map { inner: self, to, from }
    }
}

impl<P: Pack> Pack for &P {
    type Value = P::Value;

    #[inline(always)]
    fn words(&self) -> usize {
        P::words(self)
    }

    #[inline(always)]
    fn pack(&self, value: &P::Value, words: &mut [u64]) -> bool {
        P::pack(self, value, words)
    }

    #[inline(always)]
    fn unpack(&self, words: &[u64]) -> P::Value {
        P::unpack(self, words)
    }

    fn fingerprint(&self) -> Option<Fingerprint> {
        P::fingerprint(self)
    }
}
