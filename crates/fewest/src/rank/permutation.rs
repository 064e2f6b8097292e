//! The rank of an order.

use std::marker::PhantomData;

use super::divisor::Divisor;
use super::{Rank, TOO_MANY};
use crate::digits::require_room;
use crate::{Digits, Fingerprint, TooLarge};

/// 21! does not fit in 64 bits.
const LONGEST: usize = 20;

const FACTORIALS: [u64; LONGEST + 1] = {
    let (mut factorials, mut n) = ([1; LONGEST + 1], 1);
    while n <= LONGEST {
        factorials[n] = factorials[n - 1] * n as u64;
        n += 1;
    }
    factorials
};

/// Rows of [`Digits`] that hold each of `0..n` once.
///
/// The digit at index i adds i! for each larger digit before it. So the ascending order is 0, and orders
/// that differ only in their first k digits lie within k! of each other. Both directions take O(n).
#[derive(Clone, Debug)]
pub struct Permutation<V> {
    len: usize,
    factorials: [Divisor; LONGEST],
    value: PhantomData<fn() -> V>,
}

impl<V: Digits> Permutation<V> {
    /// Fails if `n` is past 20, or `V` cannot hold such a row.
    pub fn new(n: usize) -> Result<Self, TooLarge> {
        FACTORIALS.get(n).ok_or(TOO_MANY)?;
        require_room::<V>(n, n.saturating_sub(1) as u64)?;
        let factorials = std::array::from_fn(|index| Divisor::new(FACTORIALS[index]));
        Ok(Self { len: n, factorials, value: PhantomData })
    }
}

impl<V: Digits> Rank for Permutation<V> {
    type Value = V;

    #[inline(always)]
    fn count(&self) -> u64 {
        FACTORIALS[self.len]
    }

    #[inline(always)]
    fn rank(&self, value: &V) -> Option<u64> {
        let (mut rank, mut met, mut all_bits) = (0u64, 0u64, 0);
        // A fixed trip count lets the compiler unroll this, and see the factorials as constants.
        for (index, &factorial) in FACTORIALS[..LONGEST].iter().enumerate() {
            if index == self.len || !V::holds(index + 1, 0) {
                break;
            }
            let digit = value.digit(index);
            let larger = met.wrapping_shr(digit as u32).count_ones();
            rank = rank.wrapping_add(u64::from(larger) * factorial);
            met |= 1u64.wrapping_shl(digit as u32);
            all_bits |= digit;
        }
        (met == (1 << self.len) - 1 && all_bits < 64).then_some(rank)
    }

    #[inline(always)]
    fn unrank(&self, mut rank: u64) -> V {
        let mut value = V::zeros(self.len);
        let mut unused = [0u8; 2 * LONGEST];
        if self.len <= 16 {
            // The unused digits, smallest first, a nibble each.
            let mut unused = 0xFEDC_BA98_7654_3210u64;
            for index in (0..self.len).rev() {
                let larger;
                (larger, rank) = self.factorials[index].split(rank);
                let at = 4 * (index as u64 - larger);
                let below = (1 << at) - 1;
                value.set_digit(index, unused >> at & 15);
                unused = unused & below | unused >> 4 & !below;
            }
            return value;
        }
        unused.iter_mut().zip(0..).for_each(|(slot, digit)| *slot = digit);
        for index in (0..self.len).rev() {
            let larger;
            (larger, rank) = self.factorials[index].split(rank);
            let at = index - larger as usize;
            value.set_digit(index, unused[at].into());
            unused.copy_within(at + 1..at + 1 + LONGEST, at);
        }
        value
    }

    fn fingerprint(&self) -> Option<Fingerprint> {
        Some(Fingerprint::new("permutation").numbers([self.len as u64]))
    }
}
