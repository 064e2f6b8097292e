//! The rank of an order.

use std::marker::PhantomData;

use super::{Rank, TOO_MANY};
use crate::digits::{has_len, require_room};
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
    /// ⌊(2¹²⁸ − 1) / n!⌋.
    reciprocal: u128,
    value: PhantomData<fn() -> V>,
}

impl<V: Digits> Permutation<V> {
    /// Fails if `n` is past 20, or `V` cannot hold such a row.
    pub fn new(n: usize) -> Result<Self, TooLarge> {
        let count = *FACTORIALS.get(n).ok_or(TOO_MANY)?;
        require_room::<V>(n, n.saturating_sub(1) as u64)?;
        Ok(Self { len: n, reciprocal: u128::MAX / u128::from(count), value: PhantomData })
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
        if !has_len(value, self.len) {
            return None;
        }
        let (mut rank, mut met, mut all_bits) = (0u64, 0u64, 0);
        for index in indices::<V>(self.len) {
            let digit = value.digit(index);
            let larger = met.wrapping_shr(digit as u32).count_ones();
            rank = rank.wrapping_add(u64::from(larger) * FACTORIALS[index]);
            met |= 1u64.wrapping_shl(digit as u32);
            all_bits |= digit;
        }
        (met == (1 << self.len) - 1 && all_bits < 64).then_some(rank)
    }

    /// With a row of bytes for each index, one instruction compares a pair of digits in every value.
    /// Plain loops, unlike `for_each`, are sure to be inlined and so to get the caller's instructions.
    #[inline(always)]
    fn rank_array<const N: usize>(&self, values: &[V; N]) -> Option<[u64; N]> {
        if !values.iter().all(|value| has_len(value, self.len)) {
            return None;
        }
        let (len, mut wide, mut faults) = (self.len.min(LONGEST), 0, [0u8; N]);
        let mut rows = [[0i8; N]; LONGEST];
        for index in indices::<V>(len) {
            for lane in 0..N {
                let digit = values[lane].digit(index);
                (rows[index][lane], wide) = (digit as i8, wide | digit);
            }
        }
        // From the last index down, each row of digits turns into its counts of larger digits before it.
        for index in (0..len).rev() {
            let (row, mut larger) = (rows[index], [0; N]);
            for lane in 0..N {
                faults[lane] |= u8::from(row[lane] as u8 >= len as u8).wrapping_neg();
            }
            for before in &rows[..index] {
                for lane in 0..N {
                    larger[lane] += i8::from(before[lane] > row[lane]);
                    faults[lane] |= u8::from(before[lane] == row[lane]).wrapping_neg();
                }
            }
            rows[index] = larger;
        }
        // Counts are first weighed in groups that fit in 16 bits, four times as many to an instruction.
        let mut ranks = [0u64; N];
        for group in [1..8, 8..12, 12..16, 16..19, 19..20] {
            if group.start >= len {
                break;
            }
            let mut sums = [0u16; N];
            for index in (group.start..group.end.min(len)).rev() {
                for lane in 0..N {
                    sums[lane] = sums[lane]
                        .wrapping_mul(index as u16 + 1)
                        .wrapping_add(rows[index][lane] as u8 as u16);
                }
            }
            for lane in 0..N {
                ranks[lane] += u64::from(sums[lane]) * FACTORIALS[group.start];
            }
        }
        (wide < 256 && faults == [0; N]).then_some(ranks)
    }

    #[inline(always)]
    fn unrank(&self, rank: u64) -> V {
        // Just over rank / n!, in units of 2⁻⁶⁴. Multiplying by each radix in turn lifts out its digit.
        let mut fraction = ((u128::from(rank).wrapping_mul(self.reciprocal) >> 64) as u64).wrapping_add(2);
        let mut larger_before = |index: usize| {
            let product = u128::from(fraction) * u128::from(index as u64 + 1);
            fraction = product as u64;
            (product >> 64) as usize
        };
        let mut value = V::zeros(self.len);
        if self.len <= 16 {
            // The unused digits, largest first, a nibble each.
            let mut unused = 0x0123_4567_89AB_CDEFu64.wrapping_shr(64 - 4 * self.len as u32);
            // The compiler will not unroll this by itself.
            macro_rules! take_digits {
                ($($index:literal)*) => {$(
                    if V::holds($index + 1, 0) && $index < self.len {
                        let at = 4 * larger_before($index);
                        value.set_digit($index, unused >> at & 15);
                        unused ^= (unused ^ unused >> 4) & u64::MAX << at;
                    }
                )*};
            }
            take_digits!(15 14 13 12 11 10 9 8 7 6 5 4 3 2 1);
            if self.len > 0 {
                value.set_digit(0, unused & 15);
            }
            return value;
        }
        let mut unused: [u8; 2 * LONGEST] = std::array::from_fn(|digit| digit as u8);
        for index in (0..self.len).rev() {
            let at = index - larger_before(index);
            value.set_digit(index, unused[at].into());
            unused.copy_within(at + 1..at + 1 + LONGEST, at);
        }
        value
    }

    #[inline(always)]
    fn quick_round_trip(&self, value: V) -> Option<V> {
        value.is_zero_from(self.len).then_some(value)
    }

    fn fingerprint(&self) -> Option<Fingerprint> {
        Some(Fingerprint::new("permutation").numbers([self.len as u64]))
    }
}

/// `0..len`, with a bound that the compiler can see, so that it unrolls the loop.
#[inline(always)]
fn indices<V: Digits>(len: usize) -> impl Iterator<Item = usize> {
    (0..LONGEST).take_while(move |&index| index < len && V::holds(index + 1, 0))
}
