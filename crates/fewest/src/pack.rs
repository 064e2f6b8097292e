//! Ways to write a state in a few 64-bit words, for [`Search::packed`](crate::Search::packed).

use std::marker::PhantomData;
use std::ops::Range;

use crate::digits::require_room;
use crate::{Digits, Fingerprint, TooLarge};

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
}

/// Packs into one word with two closures, which must undo each other.
///
/// ```
/// use fewest::pack::{self, Pack};
///
/// let pair = pack::word(|&(x, y): &(u32, u32)| u64::from(x) << 32 | u64::from(y), |w| ((w >> 32) as u32, w as u32));
/// assert_eq!(pair.unpack(&[3 << 32 | 4]), (3, 4));
/// ```
pub fn word<T>(pack: impl Fn(&T) -> u64, unpack: impl Fn(u64) -> T) -> impl Pack<Value = T> {
    Word(pack, unpack)
}

struct Word<P, U>(P, U);

impl<T, P: Fn(&T) -> u64, U: Fn(u64) -> T> Pack for Word<P, U> {
    type Value = T;

    #[inline(always)]
    fn words(&self) -> usize {
        1
    }

    #[inline(always)]
    fn pack(&self, value: &T, words: &mut [u64]) -> bool {
        words[0] = self.0(value);
        true
    }

    #[inline(always)]
    fn unpack(&self, words: &[u64]) -> T {
        self.1(words[0])
    }
}

/// Packs a row of [`Digits`], each in as few bits as its largest value needs. No digit straddles two words.
///
/// ```
/// use fewest::pack::{Fields, Pack};
///
/// let jugs = Fields::<[u32; 3]>::new([100_000, 200_000, 300_000])?;
/// assert_eq!(jugs.words(), 1);
/// # Ok::<(), fewest::TooLarge>(())
/// ```
#[derive(Clone, Debug)]
pub struct Fields<V> {
    fields: Box<[Field]>,
    /// The indices of the digits in each word.
    words: Box<[Range<usize>]>,
    value: PhantomData<fn() -> V>,
}

#[derive(Clone, Copy, Debug)]
struct Field {
    mask: u64,
    shift: u32,
}

impl<V: Digits> Fields<V> {
    /// Takes the largest value of each digit. Fails if `V` cannot hold such a row.
    pub fn new(largest: impl IntoIterator<Item = u64>) -> Result<Self, TooLarge> {
        let (mut fields, mut words, mut first, mut shift) = (Vec::new(), Vec::new(), 0, 0);
        for largest in largest {
            require_room::<V>(fields.len() + 1, largest)?;
            let bits = largest.max(1).ilog2() + 1;
            if shift + bits > u64::BITS {
                words.push(first..fields.len());
                (first, shift) = (fields.len(), 0);
            }
            fields.push(Field { mask: u64::MAX >> (u64::BITS - bits), shift });
            shift += bits;
        }
        words.push(first..fields.len());
        Ok(Self { fields: fields.into(), words: words.into(), value: PhantomData })
    }
}

impl<V: Digits> Pack for Fields<V> {
    type Value = V;

    #[inline(always)]
    fn words(&self) -> usize {
        self.words.len()
    }

    #[inline(always)]
    fn pack(&self, value: &V, words: &mut [u64]) -> bool {
        let mut excess = 0;
        for (word, indices) in words.iter_mut().zip(&self.words) {
            let mut packed = 0;
            for (index, field) in indices.clone().zip(&self.fields[indices.clone()]) {
                let digit = value.digit(index);
                (packed, excess) = (packed | digit << field.shift, excess | digit & !field.mask);
            }
            *word = packed;
        }
        excess == 0
    }

    #[inline(always)]
    fn unpack(&self, words: &[u64]) -> V {
        let mut value = V::zeros(self.fields.len());
        for (word, indices) in words.iter().zip(&self.words) {
            for (index, field) in indices.clone().zip(&self.fields[indices.clone()]) {
                value.set_digit(index, word >> field.shift & field.mask);
            }
        }
        value
    }

    fn fingerprint(&self) -> Option<Fingerprint> {
        Some(Fingerprint::new("fields").numbers(self.fields.iter().map(|field| field.mask)))
    }
}
