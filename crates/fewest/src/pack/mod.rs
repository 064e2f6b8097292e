//! Ways to write a state in a few 64-bit words, for [`Search::packed`](crate::Search::packed).
//! For a struct, see [`pack_fields!`](crate::pack_fields).

mod fields;
mod map;

pub use fields::Fields;
pub use map::{Map, Word, word};

use crate::Fingerprint;

/// Writes values in a fixed number of words, and reads them back unchanged. A search checks that of each state.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a packing",
    note = "make one with `fewest::pack_fields!`, `pack::word` or `pack::Fields`; if this is a `Result`, add `?`",
    note = "a rank goes to `Search::ranked`, and serves as a packing too"
)]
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

    /// Whether it is sure that each value that fits comes back unchanged. See [`Rank::is_lossless`](crate::rank::Rank::is_lossless).
    #[inline(always)]
    fn is_lossless(&self) -> bool {
        false
    }

    /// As for a [`Rank`](crate::rank::Rank).
    #[doc(hidden)]
    #[inline(always)]
    fn quick_round_trip(&self, value: Self::Value) -> Option<Self::Value> {
        self.is_lossless().then_some(value)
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
        Map { inner: self, to, from, closures: None }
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

    #[inline(always)]
    fn quick_round_trip(&self, value: P::Value) -> Option<P::Value> {
        P::quick_round_trip(self, value)
    }

    fn fingerprint(&self) -> Option<Fingerprint> {
        P::fingerprint(self)
    }
}
