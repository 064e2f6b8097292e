//! Ways to number states `0..count`, for [`Search::ranked`](crate::Search::ranked).
//!
//! | Rank | Numbers | Count |
//! | --- | --- | --- |
//! | [`MixedRadix`] | rows of digits, each below its own radix | the product of the radices |
//! | [`BitField`] | sets of flags in a word | 2ⁿ |
//! | [`Permutation`] | orders of `0..n` | n! |
//! | [`Combination`] | choices of k from `0..n`, for interchangeable things | n choose k |
//! | [`List`] | the values of a list, such as the open cells of a map | its length |
//! | [`rank_fields!`](crate::rank_fields) | structs of small fields | the product of the fields' counts |
//!
//! [`Rank::and`] pairs two ranks, and [`Rank::map`] fits one to your own type. A count past 2⁶⁴ − 1 is
//! refused when the rank is built.
//!
//! ```
//! use fewest::rank::{BitField, List, Rank};
//!
//! #[derive(Debug, PartialEq)]
//! struct Walker { cell: (u8, u8), coins: u64 }
//!
//! let cells = List::new([(0, 0), (0, 1), (1, 1)])?;
//! let rank = cells.and(BitField::new(4)?)?.map(|w: &Walker| (w.cell, w.coins), |(cell, coins)| Walker { cell, coins });
//! assert_eq!(rank.count(), 3 * 16);
//! assert_eq!(rank.unrank(21), Walker { cell: (0, 1), coins: 0b0101 });
//! # Ok::<(), fewest::TooLarge>(())
//! ```

mod combination;
mod compose;
mod divisor;
mod list;
mod permutation;
mod radix;

pub use combination::Combination;
pub use compose::{Map, Pair};
pub use list::List;
pub use permutation::Permutation;
pub use radix::{BitField, MixedRadix};

use crate::{Fingerprint, TooLarge};

pub(crate) const TOO_MANY: TooLarge = TooLarge("there are more than 2^64 - 1 values to rank");

/// A one-to-one numbering of values by `0..count`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a rank",
    note = "make one with `fewest::rank_fields!` or from the parts in `fewest::rank`; if this is a `Result`, add `?`",
    note = "a packing goes to `Search::packed`"
)]
pub trait Rank {
    /// What is numbered.
    type Value;

    /// How many values there are.
    fn count(&self) -> u64;

    /// The number of `value`, or `None` if it is not one of the values.
    fn rank(&self, value: &Self::Value) -> Option<u64>;

    /// The numbers of several values, or `None` if one has none. Override it to use vector instructions.
    #[inline(always)]
    fn rank_array<const N: usize>(&self, values: &[Self::Value; N]) -> Option<[u64; N]> {
        let mut ranks = [0; N];
        for (value, rank) in values.iter().zip(&mut ranks) {
            *rank = self.rank(value)?;
        }
        Some(ranks)
    }

    /// The value numbered `rank`, which must be below [`count`](Self::count).
    fn unrank(&self, rank: u64) -> Self::Value;

    /// Identifies the numbering, if it can be told from others.
    fn fingerprint(&self) -> Option<Fingerprint> {
        None
    }

    /// Whether it is sure that each value that has a rank comes back from it unchanged.
    ///
    /// Unless it is, a search unranks each state that it ranks, to check. Once a rank of your own is tested, return
    /// `true`, and a release build checks only a sample. The ready-made ranks are only sampled, though some return `false`.
    #[inline(always)]
    fn is_lossless(&self) -> bool {
        false
    }

    /// What a `value` that has a rank comes back as, if that can be told without ranking it. The ready-made ranks
    /// need to try only the closures of a [`map`](Self::map).
    #[doc(hidden)]
    #[inline(always)]
    fn quick_round_trip(&self, value: Self::Value) -> Option<Self::Value> {
        self.is_lossless().then_some(value)
    }

    /// Numbers pairs of this rank's values and another's. Pairs that differ only in the second are close.
    fn and<R: Rank>(self, second: R) -> Result<Pair<Self, R>, TooLarge>
    where
        Self: Sized,
    {
        Pair::new(self, second)
    }

    /// Numbers another type, through two closures that must undo each other. Name the type that the first takes.
    ///
    /// The fingerprint cannot see into them, so count them as part of the rules.
    fn map<T, To, From>(self, to: To, from: From) -> Map<Self, To, From>
    where
        Self: Sized,
        To: Fn(&T) -> Self::Value,
        From: Fn(Self::Value) -> T,
    {
        Map { inner: self, to, from, closures: None }
    }
}

impl<R: Rank> Rank for &R {
    type Value = R::Value;

    #[inline(always)]
    fn count(&self) -> u64 {
        R::count(self)
    }

    #[inline(always)]
    fn rank(&self, value: &R::Value) -> Option<u64> {
        R::rank(self, value)
    }

    #[inline(always)]
    fn rank_array<const N: usize>(&self, values: &[R::Value; N]) -> Option<[u64; N]> {
        R::rank_array(self, values)
    }

    #[inline(always)]
    fn unrank(&self, rank: u64) -> R::Value {
        R::unrank(self, rank)
    }

    #[inline(always)]
    fn quick_round_trip(&self, value: R::Value) -> Option<R::Value> {
        R::quick_round_trip(self, value)
    }

    fn fingerprint(&self) -> Option<Fingerprint> {
        R::fingerprint(self)
    }
}
