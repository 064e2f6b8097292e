//! A row of digits in bit fields.

use std::marker::PhantomData;
use std::ops::Range;

use super::Pack;
use crate::digits::{has_len, require_room};
use crate::{Digits, Fingerprint, TooLarge};

/// Packs a row of [`Digits`], each in as few bits as its largest value needs. No digit straddles two words.
///
/// ```
/// use fewest::pack::{Fields, Pack};
///
/// let sizes: [u32; 3] = [100_000, 200_000, 300_000];
/// let jugs = Fields::<[u32; 3]>::new(sizes.map(u64::from))?;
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
        if !has_len(value, self.fields.len()) {
            return false;
        }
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

    #[inline(always)]
    fn quick_round_trip(&self, value: V) -> Option<V> {
        value.is_zero_from(self.fields.len()).then_some(value)
    }

    fn fingerprint(&self) -> Option<Fingerprint> {
        Some(Fingerprint::new("fields").numbers(self.fields.iter().map(|field| field.mask)))
    }
}
