//! States that are rows of small numbers.

use crate::TooLarge;

/// A row of whole numbers, which the ready-made ranks and packings can read and write.
///
/// Arrays and vectors of unsigned integers have it. An array may be longer than the row, and the rest
/// must then stay zero; that serves a length known only at run time without allocating. Implement it to
/// use a state of your own, such as nibbles in a word.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a row of digits",
    note = "use an array or a `Vec` of unsigned integers, or implement `fewest::Digits`",
    note = "for a struct, with signed fields or enums, use `fewest::rank_fields!` or `fewest::pack_fields!`"
)]
pub trait Digits: Sized {
    /// A row of `len` zeros. It is asked only for lengths that [`holds`](Self::holds) accepts.
    fn zeros(len: usize) -> Self;

    /// Whether the type has room for `len` digits, each up to `largest`.
    fn holds(len: usize, largest: u64) -> bool;

    /// How many digits this row has, if that varies from row to row. One of the wrong length has no rank.
    #[inline(always)]
    fn digit_count(&self) -> Option<usize> {
        None
    }

    /// The digit at `index`.
    fn digit(&self, index: usize) -> u64;

    /// Replaces the digit at `index`.
    fn set_digit(&mut self, index: usize, digit: u64);

    /// Whether the digits from `len` on, which a rank of that length passes over, are zero as far as is known.
    #[doc(hidden)]
    #[inline(always)]
    fn is_zero_from(&self, len: usize) -> bool {
        let _ = len;
        true
    }
}

pub(crate) fn require_room<V: Digits>(len: usize, largest: u64) -> Result<(), TooLarge> {
    V::holds(len, largest).then_some(()).ok_or(TooLarge("the state's type is too small for these digits"))
}

#[inline(always)]
pub(crate) fn has_len(row: &impl Digits, len: usize) -> bool {
    row.digit_count().is_none_or(|count| count == len)
}

macro_rules! indexed_digits {
    ($digit:ty) => {
        #[inline(always)]
        fn digit(&self, index: usize) -> u64 {
            self[index] as u64
        }

        #[inline(always)]
        fn set_digit(&mut self, index: usize, digit: u64) {
            self[index] = digit as $digit;
        }
    };
}

macro_rules! rows_of {
    ($($digit:ty)*) => {$(
        impl<const N: usize> Digits for [$digit; N] {
            #[inline(always)]
            fn zeros(_: usize) -> Self {
                [0; N]
            }

            #[inline(always)]
            fn holds(len: usize, largest: u64) -> bool {
                len <= N && <$digit>::try_from(largest).is_ok()
            }

            #[inline(always)]
            fn is_zero_from(&self, len: usize) -> bool {
                self.iter().skip(len).all(|&digit| digit == 0)
            }

            indexed_digits!($digit);
        }

        impl Digits for Vec<$digit> {
            fn zeros(len: usize) -> Self {
                vec![0; len]
            }

            fn holds(_: usize, largest: u64) -> bool {
                <$digit>::try_from(largest).is_ok()
            }

            #[inline(always)]
            fn digit_count(&self) -> Option<usize> {
                Some(self.len())
            }

            indexed_digits!($digit);
        }
    )*};
}

rows_of!(u8 u16 u32 u64 usize);
