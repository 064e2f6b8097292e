//! The rank of a choice.

use std::marker::PhantomData;

use super::{Rank, TOO_MANY};
use crate::digits::{has_len, require_room};
use crate::{Digits, Fingerprint, TooLarge};

const LARGEST_TABLE: usize = 1 << 26;

/// Rows of k [`Digits`] from `0..n`, strictly ascending: the places of k interchangeable things.
///
/// The digit d at index i adds d choose i + 1. Ranking takes O(k) and unranking O(k log n), from a table
/// of k × (n − k + 1) words.
#[derive(Clone, Debug)]
pub struct Combination<V> {
    chosen: usize,
    /// How many values each digit can take: the one at index i lies in `i..i + slack`.
    slack: usize,
    /// Row i holds (i + j) choose (i + 1), for j in `0..slack`.
    binomials: Box<[u64]>,
    count: u64,
    value: PhantomData<fn() -> V>,
}

impl<V: Digits> Combination<V> {
    /// Fails if `k` is more than `n`, n choose k passes 2⁶⁴ − 1, the table passes 2²⁶ words, or `V` cannot
    /// hold such a row.
    pub fn new(n: usize, k: usize) -> Result<Self, TooLarge> {
        let slack =
            n.checked_sub(k).ok_or(TooLarge("more things are chosen than there are"))?.saturating_add(1);
        require_room::<V>(k, n.saturating_sub(1) as u64)?;
        if slack.saturating_mul(k) > LARGEST_TABLE {
            return Err(TooLarge("the table of binomials would pass 2^26 words"));
        }
        let mut binomials: Vec<u64> = Vec::new();
        let mut count = 1u64;
        for row in 0..k {
            binomials.push(0);
            for column in 1..slack {
                let above = row.checked_sub(1).map_or(1, |above| binomials[above * slack + column]);
                binomials.push(binomials[binomials.len() - 1].checked_add(above).ok_or(TOO_MANY)?);
            }
            count = count.checked_add(binomials[binomials.len() - 1]).ok_or(TOO_MANY)?;
        }
        Ok(Self { chosen: k, slack, binomials: binomials.into(), count, value: PhantomData })
    }

    #[inline(always)]
    fn row(&self, index: usize) -> &[u64] {
        &self.binomials[index * self.slack..][..self.slack]
    }
}

impl<V: Digits> Rank for Combination<V> {
    type Value = V;

    #[inline(always)]
    fn count(&self) -> u64 {
        self.count
    }

    #[inline(always)]
    fn rank(&self, value: &V) -> Option<u64> {
        if !has_len(value, self.chosen) {
            return None;
        }
        let (mut rank, mut least) = (0, 0);
        for index in 0..self.chosen {
            let digit = usize::try_from(value.digit(index)).ok().filter(|&digit| digit >= least)?;
            rank += self.row(index).get(digit - index)?;
            least = digit + 1;
        }
        Some(rank)
    }

    #[inline(always)]
    fn unrank(&self, mut rank: u64) -> V {
        let mut value = V::zeros(self.chosen);
        for index in (0..self.chosen).rev() {
            let column = self.row(index).partition_point(|&binomial| binomial <= rank) - 1;
            rank -= self.row(index)[column];
            value.set_digit(index, (index + column) as u64);
        }
        value
    }

    #[inline(always)]
    fn quick_round_trip(&self, value: V) -> Option<V> {
        value.is_zero_from(self.chosen).then_some(value)
    }

    fn fingerprint(&self) -> Option<Fingerprint> {
        Some(Fingerprint::new("combination").numbers([self.chosen as u64, self.slack as u64]))
    }
}
