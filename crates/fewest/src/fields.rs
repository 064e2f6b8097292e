//! Ranks and packings for a struct of small fields.

use std::ops::{Range, RangeInclusive};

use crate::rank::{Pair, Rank, TOO_MANY};
use crate::{Fingerprint, TooLarge};

/// A [`Rank`] for a struct, from the values that each field can take. It gives a `Result`, which is [`TooLarge`] if
/// there are more than 2⁶⁴ − 1 structs.
///
/// | A field that is | Takes |
/// | --- | --- |
/// | An integer, signed or not | A range: `0..width`, `-5..=5` |
/// | An enum, a `bool`, or anything `Clone + Eq` | An array of its few values |
/// | A pair | A pair of these |
/// | Anything else | A [`Rank`] that is `Clone`, such as another of these |
///
/// A range must have the type of its field. For a tuple, or an array of integers, use
/// [`MixedRadix`](crate::rank::MixedRadix).
///
/// Each field must be named, and a tuple struct's are `0`, `1` and so on. A search that meets a value outside those
/// given fails with [`Breach::Encoding`](crate::Breach::Encoding). The fingerprint covers the fields' names, order
/// and ranges. Of an array it covers only the length, so count the values and their order as part of the rules.
///
/// ```
/// use fewest::rank::Rank;
///
/// #[derive(Clone, Debug, PartialEq, Eq)]
/// enum Gear { Low, High }
/// #[derive(Debug, PartialEq)]
/// struct Car { cell: (u8, u8), speed: i8, gear: Gear }
///
/// let rank = fewest::rank_fields!(Car { cell: (0..40, 0..30), speed: -5..=5, gear: [Gear::Low, Gear::High] })?;
/// assert_eq!(rank.count(), 40 * 30 * 11 * 2);
/// assert_eq!(rank.unrank(0), Car { cell: (0, 0), speed: -5, gear: Gear::Low });
/// # Ok::<(), fewest::TooLarge>(())
/// ```
#[macro_export]
macro_rules! rank_fields {
    ($($name:ident)::+ $(<$($argument:tt),+>)? { $($field:tt : $values:expr),+ $(,)? }) => {
        $crate::bind_fields!(
            ($crate::rank::MixedRadix::new, $crate::rank::Rank::map, 0)
            ($($name)::+ $(::<$($argument),+>)?) [] $($field: $values,)+
        )
    };
}

/// Like [`rank_fields!`], but a [`Pack`](crate::pack::Pack) in as many words as it takes. Each field may have up to
/// 2⁶⁴ − 1 values.
///
/// ```
/// use fewest::pack::Pack;
///
/// struct Probe { x: i64, y: i64, is_lit: bool }
///
/// let far = 1 << 40;
/// let pack = fewest::pack_fields!(Probe { x: -far..far, y: -far..far, is_lit: [false, true] })?;
/// assert_eq!(pack.words(), 2);
/// # Ok::<(), fewest::TooLarge>(())
/// ```
#[macro_export]
macro_rules! pack_fields {
    ($($name:ident)::+ $(<$($argument:tt),+>)? { $($field:tt : $values:expr),+ $(,)? }) => {
        $crate::bind_fields!(
            ($crate::pack::Fields::new, $crate::pack::Pack::map, 1)
            ($($name)::+ $(::<$($argument),+>)?) [] $($field: $values,)+
        )
    };
}

/// Gives each field a variable for its rank and one for its digit, and then maps the struct to a row of those digits.
/// `$new` takes the counts of values, less `$less`.
#[doc(hidden)]
#[macro_export]
macro_rules! bind_fields {
    ($how:tt ($($type:tt)+) [$($bound:tt)*] $field:tt : $values:expr, $($rest:tt)*) => {
        match $crate::rank_field(|value: &$($type)+| &value.$field, $values) {
            ::core::result::Result::Ok(rank) => {
                $crate::bind_fields!($how ($($type)+) [$($bound)* ($field rank digit)] $($rest)*)
            }
            ::core::result::Result::Err(error) => ::core::result::Result::Err(error),
        }
    };
    (($new:path, $map:path, $less:literal) ($($type:tt)+) [$(($field:tt $rank:ident $digit:ident))+]) => {
        $new([$($crate::rank::Rank::count(&$rank).saturating_sub($less)),+]).map(|row| {
            let fields = $crate::Fingerprint::new("fields")$(
                .bytes(::core::stringify!($field).as_bytes())
                .part($crate::rank::Rank::fingerprint(&$rank).unwrap_or($crate::Fingerprint::new("")))
            )+;
            let to = {
                $(let $rank = $rank.clone();)+
                // A value that has no rank gets a digit that is too large.
                move |value: &$($type)+| [$($crate::rank::Rank::rank(&$rank, &value.$field).unwrap_or(u64::MAX)),+]
            };
            let from = move |[$($digit),+]: [u64; _]| $($type)+ {
                $($field: $crate::rank::Rank::unrank(&$rank, $digit)),+
            };
            $map(row, to, from).described(fields)
        })
    };
}

/// The rank of a field's `values`. The getter tells the compiler their type.
pub fn rank_field<S, T, V: FieldValues<T>>(_: fn(&S) -> &T, values: V) -> Result<V::Rank, TooLarge> {
    values.into_rank()
}

/// The values that a field of type `T` can take.
#[diagnostic::on_unimplemented(
    message = "`{Self}` does not list the values of this field",
    note = "give an integer a range such as `-5..=5`, an enum or a `bool` an array of its values, and a pair a pair",
    note = "for any other field, give a `fewest::rank::Rank` that is `Clone`"
)]
pub trait FieldValues<T> {
    /// Numbers them.
    type Rank: Rank<Value = T> + Clone;

    /// Fails past 2⁶⁴ − 1 values.
    fn into_rank(self) -> Result<Self::Rank, TooLarge>;
}

#[diagnostic::do_not_recommend]
impl<R: Rank + Clone> FieldValues<R::Value> for R {
    type Rank = R;

    fn into_rank(self) -> Result<R, TooLarge> {
        Ok(self)
    }
}

impl<T, U, A: FieldValues<T>, B: FieldValues<U>> FieldValues<(T, U)> for (A, B) {
    type Rank = Pair<A::Rank, B::Rank>;

    fn into_rank(self) -> Result<Self::Rank, TooLarge> {
        self.0.into_rank()?.and(self.1.into_rank()?)
    }
}

/// A few values, numbered by their places.
#[derive(Clone, Debug)]
pub struct Few<T, const N: usize>([T; N]);

impl<T: Clone + Eq, const N: usize> FieldValues<T> for [T; N] {
    type Rank = Few<T, N>;

    fn into_rank(self) -> Result<Few<T, N>, TooLarge> {
        Ok(Few(self))
    }
}

impl<T: Clone + Eq, const N: usize> Rank for Few<T, N> {
    type Value = T;

    #[inline(always)]
    fn count(&self) -> u64 {
        N as u64
    }

    /// It compares with them all, since a branch on each would be hard to predict.
    #[inline(always)]
    fn rank(&self, value: &T) -> Option<u64> {
        let place =
            (0..N).fold(N, |found, at| std::hint::select_unpredictable(self.0[at] == *value, at, found));
        (place < N).then_some(place as u64)
    }

    #[inline(always)]
    fn unrank(&self, rank: u64) -> T {
        self.0[rank as usize].clone()
    }

    fn fingerprint(&self) -> Option<Fingerprint> {
        Some(Fingerprint::new("few").numbers([N as u64]))
    }
}

/// Consecutive integers.
#[derive(Clone, Debug)]
pub struct Span<T> {
    first: T,
    count: u64,
}

macro_rules! spans_of {
    ($($integer:ty)*) => {$(
        impl FieldValues<$integer> for Range<$integer> {
            type Rank = Span<$integer>;

            fn into_rank(self) -> Result<Self::Rank, TooLarge> {
                Span::new(self.start, self.end as i128 - self.start as i128)
            }
        }

        impl FieldValues<$integer> for RangeInclusive<$integer> {
            type Rank = Span<$integer>;

            fn into_rank(self) -> Result<Self::Rank, TooLarge> {
                Span::new(*self.start(), *self.end() as i128 - *self.start() as i128 + 1)
            }
        }

        impl Rank for Span<$integer> {
            type Value = $integer;

            #[inline(always)]
            fn count(&self) -> u64 {
                self.count
            }

            #[inline(always)]
            fn rank(&self, &value: &$integer) -> Option<u64> {
                Some((value as u64).wrapping_sub(self.first as u64)).filter(|&rank| rank < self.count)
            }

            #[inline(always)]
            fn unrank(&self, rank: u64) -> $integer {
                self.first.wrapping_add(rank as $integer)
            }

            fn fingerprint(&self) -> Option<Fingerprint> {
                Some(Fingerprint::new("span").numbers([self.first as u64, self.count]))
            }
        }
    )*};
}

spans_of!(u8 u16 u32 u64 usize i8 i16 i32 i64 isize);

impl<T> Span<T> {
    fn new(first: T, count: i128) -> Result<Self, TooLarge> {
        Ok(Self { first, count: count.max(0).try_into().map_err(|_| TOO_MANY)? })
    }
}
