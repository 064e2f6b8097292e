//! The rank of a value in a list.

use std::collections::hash_map::Entry;
use std::hash::Hash;

use foldhash::HashMap;

use super::Rank;
use crate::{Fingerprint, TooLarge};

/// The values of a list, numbered in the order they first appear. Ranking is one hash look-up.
///
/// The fingerprint covers only the length, so count the list as part of the rules.
#[derive(Clone, Debug)]
pub struct List<T> {
    values: Vec<T>,
    ranks: HashMap<T, u32>,
}

impl<T: Clone + Eq + Hash> List<T> {
    /// Fails past 2³² distinct values.
    pub fn new(values: impl IntoIterator<Item = T>) -> Result<Self, TooLarge> {
        let mut list = Self { values: Vec::new(), ranks: HashMap::default() };
        for value in values {
            if let Entry::Vacant(slot) = list.ranks.entry(value.clone()) {
                slot.insert(
                    list.values.len().try_into().map_err(|_| TooLarge("the list passes 2^32 values"))?,
                );
                list.values.push(value);
            }
        }
        Ok(list)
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

    fn fingerprint(&self) -> Option<Fingerprint> {
        Some(Fingerprint::new("list").numbers([self.count()]))
    }
}
