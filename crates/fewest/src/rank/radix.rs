//! Ranks that read a value as a number.

use std::marker::PhantomData;

use super::divisor::Divisor;
use super::{Rank, TOO_MANY};
use crate::digits::{has_len, require_room};
use crate::{Digits, Fingerprint, TooLarge};

/// Rows of [`Digits`], each below its own radix. The first digit is the least significant.
///
/// Ranking and unranking take a multiplication or two per digit.
#[derive(Clone, Debug)]
pub struct MixedRadix<V> {
    radices: Box<[Divisor]>,
    count: u64,
    value: PhantomData<fn() -> V>,
}

impl<V: Digits> MixedRadix<V> {
    /// Fails if the product of the radices passes 2⁶⁴ − 1, or `V` cannot hold such a row.
    pub fn new(radices: impl IntoIterator<Item = u64>) -> Result<Self, TooLarge> {
        let radices: Box<[Divisor]> = radices.into_iter().map(Divisor::new).collect();
        let largest = radices.iter().map(|radix| radix.value.saturating_sub(1)).max();
        require_room::<V>(radices.len(), largest.unwrap_or(0))?;
        let count = radices.iter().try_fold(1u64, |count, radix| count.checked_mul(radix.value));
        Ok(Self { radices, count: count.ok_or(TOO_MANY)?, value: PhantomData })
    }
}

impl<V: Digits> Rank for MixedRadix<V> {
    type Value = V;

    #[inline(always)]
    fn count(&self) -> u64 {
        self.count
    }

    #[inline(always)]
    fn rank(&self, value: &V) -> Option<u64> {
        if !has_len(value, self.radices.len()) {
            return None;
        }
        self.radices.iter().enumerate().rev().try_fold(0, |rank, (index, radix)| {
            let digit = value.digit(index);
            (digit < radix.value).then(|| rank * radix.value + digit)
        })
    }

    #[inline(always)]
    fn unrank(&self, mut rank: u64) -> V {
        let mut value = V::zeros(self.radices.len());
        for (index, radix) in self.radices.iter().enumerate() {
            let digit;
            (rank, digit) = radix.split(rank);
            value.set_digit(index, digit);
        }
        value
    }

    #[inline(always)]
    fn quick_round_trip(&self, value: V) -> Option<V> {
        value.is_zero_from(self.radices.len()).then_some(value)
    }

    fn fingerprint(&self) -> Option<Fingerprint> {
        Some(Fingerprint::new("mixed radix").numbers(self.radices.iter().map(|radix| radix.value)))
    }
}

/// Words that use only their lowest bits. Each is its own rank, so ranking is free.
#[derive(Clone, Copy, Debug)]
pub struct BitField {
    count: u64,
}

impl BitField {
    /// Fails past 63 bits.
    pub fn new(bits: u32) -> Result<Self, TooLarge> {
        Ok(Self { count: 1u64.checked_shl(bits).ok_or(TOO_MANY)? })
    }
}

impl Rank for BitField {
    type Value = u64;

    #[inline(always)]
    fn count(&self) -> u64 {
        self.count
    }

    #[inline(always)]
    fn rank(&self, &value: &u64) -> Option<u64> {
        (value < self.count).then_some(value)
    }

    #[inline(always)]
    fn unrank(&self, rank: u64) -> u64 {
        rank
    }

    #[inline(always)]
    fn is_lossless(&self) -> bool {
        true
    }

    fn fingerprint(&self) -> Option<Fingerprint> {
        Some(Fingerprint::new("bit field").numbers([self.count]))
    }
}
