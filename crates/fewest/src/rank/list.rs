//! The rank of a value in a list.

use std::hash::Hash;

use foldhash::HashMap;

use super::Rank;
use crate::{Fingerprint, TooLarge};

/// The values of a list, numbered in rising order however they were listed. Ranking is one hash look-up.
///
/// The fingerprint covers only how many they are, so count the values as part of the rules.
#[derive(Clone, Debug)]
pub struct List<T> {
    values: Vec<T>,
    ranks: HashMap<T, u32>,
}

impl<T: Clone + Ord + Hash> List<T> {
    /// Sorts the values, and keeps two copies of each. Fails past 2³² − 1 distinct values.
    pub fn new(values: impl IntoIterator<Item = T>) -> Result<Self, TooLarge> {
        // A hash set lists its values in another order in each run, and a saved table would not notice.
        let mut values = Vec::from_iter(values);
        values.sort_unstable();
        values.dedup();
        let count = u32::try_from(values.len()).map_err(|_| TooLarge("the list passes 2^32 - 1 values"))?;
        Ok(Self { ranks: values.iter().cloned().zip(0..count).collect(), values })
    }
}

impl<T: Clone + Eq + Hash> Rank for List<T> {
    type Value = T;

    #[inline(always)]
    fn count(&self) -> u64 {
        self.values.len() as u64
    }

    #[inline(always)]
    fn rank(&self, value: &T) -> Option<u64> {
        self.ranks.get(value).map(|&rank| rank.into())
    }

    #[inline(always)]
    fn unrank(&self, rank: u64) -> T {
        self.values[rank as usize].clone()
    }

    #[inline(always)]
    fn is_lossless(&self) -> bool {
        true
    }

    fn fingerprint(&self) -> Option<Fingerprint> {
        Some(Fingerprint::new("list").numbers([self.count()]))
    }
}
