//! Sets of one-word keys.

use std::hash::BuildHasher;

use foldhash::quality::RandomState;

use super::buckets::{Buckets, LOOKAHEAD, lanes};
use crate::cpu;
use crate::error::Trouble;
use crate::limits::{Allowance, Buffer};

pub enum KeySet {
    /// Any keys, at 10 to 20 bytes each.
    Table(Table),
    /// A bit for each key that there could be.
    Bitmap(Buffer<u64>),
}

impl KeySet {
    pub fn table(allowance: &Allowance) -> Result<Self, Trouble> {
        let buckets = Buckets::new(allowance, 8)?;
        Ok(Self::Table(Table { buckets, len: 0, has_zero: false, hasher: RandomState::default() }))
    }

    pub fn bitmap(allowance: &Allowance, count: u64) -> Result<Self, Trouble> {
        Ok(Self::Bitmap(Buffer::zeroed(allowance, count.div_ceil(64))?))
    }

    /// The length of a bitmap in words.
    pub fn span(&self) -> Option<usize> {
        match self {
            Self::Table(_) => None,
            Self::Bitmap(words) => Some(words.len()),
        }
    }

    /// Moves the keys that are not in the set to the front, and counts them.
    pub fn sift(&self, keys: &mut [u64]) -> usize {
        cpu::tuned(
            #[inline(always)]
            || match self {
                Self::Table(table) => keep(&mut &*table, keys, |table, key| !table.contains(key)),
                Self::Bitmap(words) => {
                    keep(&mut &words[..], keys, |words, key| words[key as usize / 64] >> (key % 64) & 1 == 0)
                }
            },
        )
    }

    /// Adds `keys`, moves those that were new to the front, and counts them.
    pub fn insert(&mut self, keys: &mut [u64]) -> Result<usize, Trouble> {
        cpu::tuned(
            #[inline(always)]
            || match self {
                Self::Table(table) => {
                    table.make_room(keys.len())?;
                    let fresh = keep(table, keys, Table::insert);
                    table.len += fresh;
                    Ok(fresh)
                }
                Self::Bitmap(words) => Ok(keep(&mut words[..], keys, |words, key| {
                    let (word, bit) = (&mut words[key as usize / 64], 1 << (key % 64));
                    let fresh = *word & bit == 0;
                    *word |= bit;
                    fresh
                })),
            },
        )
    }
}

/// Moves the keys that pass `test` to the front, with no branch on the result, which is as good as random.
#[inline(always)]
fn keep<T: Prefetch + ?Sized>(set: &mut T, keys: &mut [u64], test: impl Fn(&mut T, u64) -> bool) -> usize {
    keys.iter().take(LOOKAHEAD).for_each(|&key| set.prefetch(key));
    let mut kept = 0;
    for at in 0..keys.len() {
        if let Some(&coming) = keys.get(at + LOOKAHEAD) {
            set.prefetch(coming);
        }
        let key = keys[at];
        keys[kept] = key;
        kept += usize::from(test(set, key));
    }
    kept
}

trait Prefetch {
    fn prefetch(&self, key: u64);
}

impl Prefetch for [u64] {
    #[inline(always)]
    fn prefetch(&self, key: u64) {
        cpu::prefetch(self, key as usize / 64);
    }
}

impl Prefetch for Table {
    #[inline(always)]
    fn prefetch(&self, key: u64) {
        self.buckets.prefetch(self.hasher.hash_one(key));
    }
}

impl<T: Prefetch + ?Sized> Prefetch for &T {
    #[inline(always)]
    fn prefetch(&self, key: u64) {
        T::prefetch(self, key);
    }
}

pub struct Table {
    buckets: Buckets<u64>,
    len: usize,
    /// Zero marks an empty slot, so that key is kept aside.
    has_zero: bool,
    hasher: RandomState,
}

impl Table {
    /// The bucket and lane that hold `key`, or else are the first free for it.
    #[inline(always)]
    fn locate(&self, key: u64) -> (usize, usize) {
        let mut at = self.buckets.home(self.hasher.hash_one(key));
        loop {
            let fitting = lanes(self.buckets.get(at), |slot| (slot == key) | (slot == 0));
            if fitting != 0 {
                return (at, fitting.trailing_zeros() as usize);
            }
            at = self.buckets.after(at);
        }
    }

    #[inline(always)]
    fn contains(&self, key: u64) -> bool {
        if key == 0 {
            return self.has_zero;
        }
        let (at, lane) = self.locate(key);
        self.buckets.get(at)[lane] != 0
    }

    #[inline(always)]
    fn insert(&mut self, key: u64) -> bool {
        if key == 0 {
            return !std::mem::replace(&mut self.has_zero, true);
        }
        let (at, lane) = self.locate(key);
        std::mem::replace(&mut self.buckets.get_mut(at)[lane], key) == 0
    }

    #[inline(always)]
    fn make_room(&mut self, extra: usize) -> Result<(), Trouble> {
        if self.len + extra <= self.buckets.room() {
            return Ok(());
        }
        let allowance = self.buckets.allowance().clone();
        let count = self.buckets.count_for(self.len + extra, allowance.spare())?;
        let old = std::mem::replace(&mut self.buckets, Buckets::new(&allowance, count)?);
        // Homes rise with the hash, so this writes the new table nearly in order.
        for run in old.slots().chunks(1 << 16) {
            allowance.check()?;
            for &key in run.iter().filter(|&&key| key != 0) {
                self.insert(key);
            }
        }
        Ok(())
    }
}
