//! Sets of one-word keys.

use std::hash::BuildHasher;

use foldhash::quality::RandomState;

use super::buckets::{Buckets, LOOKAHEAD, WIDTH};
use crate::cpu;
use crate::error::Abort;
use crate::limits::{Budget, Buffer};

/// A bitmap of up to 1 MiB stays in the cache, so prefetching would only add work.
const CACHED_WORDS: usize = 1 << 17;

pub enum KeySet {
    /// Any keys, at 10 to 20 bytes each.
    Table(FlatTable),
    /// A bit for each key that there could be.
    Bitmap(Buffer<u64>),
}

impl KeySet {
    pub fn table(budget: &Budget) -> Result<Self, Abort> {
        let buckets = Buckets::new(budget, 8)?;
        Ok(Self::Table(FlatTable { buckets, len: 0, has_zero: false, hasher: RandomState::default() }))
    }

    pub fn bitmap(budget: &Budget, count: u64) -> Result<Self, Abort> {
        Ok(Self::Bitmap(Buffer::zeroed(budget, count.div_ceil(64))?))
    }

    /// The length of a bitmap in words.
    pub fn span(&self) -> Option<usize> {
        match self {
            Self::Table(_) => None,
            Self::Bitmap(words) => Some(words.len()),
        }
    }

    /// Moves the keys that are not in the set to the front, and counts them.
    pub fn partition_unseen(&self, keys: &mut [u64]) -> usize {
        match self {
            Self::Table(table) => partition_new(table, keys),
            Self::Bitmap(words) => partition_new(&words[..], keys),
        }
    }

    /// If a table has no room for `extra` more keys, and the `needed` ones would leave it half empty, drops
    /// the others in place of growing.
    pub fn evict(&mut self, extra: usize, needed: [&[u64]; 3]) {
        let Self::Table(table) = self else { return };
        let (room, len) = (table.buckets.room(), needed.iter().map(|keys| keys.len()).sum());
        if table.len + extra > room && len + extra <= room / 2 {
            table.buckets.slots_mut().fill(0);
            (table.len, table.has_zero) = (len, false);
            let mut scratch = [0; 1024];
            for keys in needed.into_iter().flat_map(|keys| keys.chunks(1024)) {
                scratch[..keys.len()].copy_from_slice(keys);
                partition_new(&mut *table, &mut scratch[..keys.len()]);
            }
        }
    }

    /// Makes room for `extra` more keys now, if memory is plentiful.
    pub fn reserve(&mut self, extra: usize) -> Result<(), Abort> {
        match self {
            Self::Table(table) if table.buckets.budget().spare() / 8 > table.buckets.bytes() => {
                table.make_room(extra)
            }
            _ => Ok(()),
        }
    }

    /// Adds `keys`, moves those that were new to the front, and counts them.
    pub fn insert(&mut self, keys: &mut [u64]) -> Result<usize, Abort> {
        match self {
            Self::Table(table) => {
                table.make_room(keys.len())?;
                let fresh = partition_new(&mut *table, keys);
                table.len += fresh;
                Ok(fresh)
            }
            Self::Bitmap(words) if words.len() <= CACHED_WORDS => Ok(partition_cached(words, keys)),
            Self::Bitmap(words) => Ok(partition_new(&mut words[..], keys)),
        }
    }
}

/// Tells which keys are new to a set. Through a mutable reference, it also adds them.
trait Membership {
    /// Starts to load the place of `key`, and returns it.
    fn prefetch(&self, key: u64) -> usize;

    fn is_new(&mut self, key: u64, place: usize) -> bool;
}

/// Moves the new keys to the front, without a branch, since which they are cannot be predicted.
#[inline(never)]
fn partition_new(mut set: impl Membership, keys: &mut [u64]) -> usize {
    cpu::tuned(
        #[inline(always)]
        move || {
            let (mut places, mut kept) = ([0; LOOKAHEAD], 0);
            for (place, &key) in places.iter_mut().zip(&*keys) {
                *place = set.prefetch(key);
            }
            for at in 0..keys.len() {
                let (key, place) = (keys[at], places[at % LOOKAHEAD]);
                if let Some(&coming) = keys.get(at + LOOKAHEAD) {
                    places[at % LOOKAHEAD] = set.prefetch(coming);
                }
                keys[kept] = key;
                kept += usize::from(set.is_new(key, place));
            }
            kept
        },
    )
}

/// Like [`partition_new`], without prefetching.
#[inline(never)]
fn partition_cached(mut words: &mut [u64], keys: &mut [u64]) -> usize {
    cpu::tuned(
        #[inline(always)]
        move || {
            let mut kept = 0;
            for at in 0..keys.len() {
                let key = keys[at];
                keys[kept] = key;
                kept += usize::from(words.is_new(key, key as usize / 64));
            }
            kept
        },
    )
}

impl Membership for &[u64] {
    #[inline(always)]
    fn prefetch(&self, key: u64) -> usize {
        cpu::prefetch(self, key as usize / 64);
        key as usize / 64
    }

    #[inline(always)]
    fn is_new(&mut self, key: u64, word: usize) -> bool {
        self[word] >> (key % 64) & 1 == 0
    }
}

impl Membership for &mut [u64] {
    #[inline(always)]
    fn prefetch(&self, key: u64) -> usize {
        (&**self).prefetch(key)
    }

    #[inline(always)]
    fn is_new(&mut self, key: u64, word: usize) -> bool {
        let before = self[word];
        self[word] = before | 1 << (key % 64);
        before >> (key % 64) & 1 == 0
    }
}

impl Membership for &FlatTable {
    #[inline(always)]
    fn prefetch(&self, key: u64) -> usize {
        self.buckets.prefetch(self.hasher.hash_one(key))
    }

    #[inline(always)]
    fn is_new(&mut self, key: u64, home: usize) -> bool {
        if key == 0 {
            return !self.has_zero;
        }
        let (at, lane) = self.locate(key, home);
        self.buckets.get(at)[lane] == 0
    }
}

impl Membership for &mut FlatTable {
    #[inline(always)]
    fn prefetch(&self, key: u64) -> usize {
        (&**self).prefetch(key)
    }

    #[inline(always)]
    fn is_new(&mut self, key: u64, home: usize) -> bool {
        if key == 0 {
            return !std::mem::replace(&mut self.has_zero, true);
        }
        let (at, lane) = self.locate(key, home);
        std::mem::replace(&mut self.buckets.get_mut(at)[lane], key) == 0
    }
}

pub struct FlatTable {
    buckets: Buckets<u64>,
    len: usize,
    /// Zero marks an empty slot, so that key is kept aside.
    has_zero: bool,
    hasher: RandomState,
}

impl FlatTable {
    /// The bucket and lane that hold `key`, or else are the first free for it.
    #[inline(always)]
    fn locate(&self, key: u64, home: usize) -> (usize, usize) {
        let mut at = home;
        loop {
            let fitting = self.buckets.fitting(at, key);
            if fitting != 0 {
                return (at, fitting.trailing_zeros() as usize % WIDTH);
            }
            at = self.buckets.after(at);
        }
    }

    #[inline(always)]
    fn make_room(&mut self, extra: usize) -> Result<(), Abort> {
        if self.len + extra <= self.buckets.room() { Ok(()) } else { self.grow(self.len + extra) }
    }

    /// Grows in place, so that memory is never needed for two tables.
    ///
    /// Homes rise with the hash, so each key moves up, and going from the top down it lands among slots
    /// already dealt with. The few that would not are put in last.
    #[cold]
    #[inline(never)]
    fn grow(&mut self, items: usize) -> Result<(), Abort> {
        let budget = self.buckets.budget().clone();
        let old_slots = self.buckets.slots_mut().len();
        // A quarter of the spare memory is left for the layers.
        let count = self.buckets.count_for(items, self.buckets.bytes() + budget.spare() / 4 * 3)?;
        self.buckets.stretch(count)?;

        let (mut keys, mut late) = ([0; 1024], Buffer::new(&budget));
        for start in (0..old_slots).step_by(keys.len()).rev() {
            budget.check()?;
            let mut len = 0;
            for slot in &mut self.buckets.slots_mut()[start..old_slots.min(start + keys.len())] {
                keys[len] = std::mem::take(slot);
                len += usize::from(keys[len] != 0);
            }
            cpu::tuned(
                #[inline(always)]
                || {
                    for &key in &keys[..len] {
                        let mut at = self.buckets.home(self.hasher.hash_one(key));
                        while at < count && self.buckets.get(at)[WIDTH - 1] != 0 {
                            at += 1;
                        }
                        if at == count || self.buckets.home(self.hasher.hash_one(key)) * WIDTH < start {
                            late.push(key)?;
                        } else {
                            let lane = self.buckets.fitting(at, 0).trailing_zeros() as usize;
                            self.buckets.get_mut(at)[lane % WIDTH] = key;
                        }
                    }
                    Ok::<_, Abort>(())
                },
            )?;
        }
        partition_new(self, &mut late);
        Ok(())
    }
}

#[test]
fn bitmaps_of_either_size_agree_with_a_hash_set() {
    let mut rng = fastrand::Rng::with_seed(1);
    for count in [CACHED_WORDS as u64 * 64, CACHED_WORDS as u64 * 64 + 1] {
        let (mut set, mut naive) =
            (KeySet::bitmap(&Budget::unlimited(), count).unwrap(), std::collections::HashSet::new());
        for len in [0, 1, 31, 33, 1000] {
            let mut keys = Vec::from_iter((0..len).map(|_| count - 1 - rng.u64(..700)));
            let expected = Vec::from_iter(keys.iter().copied().filter(|&key| naive.insert(key)));
            let new = set.insert(&mut keys).unwrap();
            assert_eq!(keys[..new], expected);
        }
    }
}
