//! A queue that gives the least key first, and of equal keys the latest. No key may be below the last one given.

use std::cmp::Ordering;
use std::collections::BinaryHeap;

use super::growth::{bytes, push, reserve};
use crate::cost::Cost;
use crate::outcome::Reason;

const END: u32 = u32::MAX;

/// A radix heap in base 64. Its buckets are lists threaded through one vector, so a small search allocates twice, not
/// once for each bucket. From the first key that is no whole number of 64 bits, it is a binary heap.
pub struct OpenList<C> {
    entries: Vec<Entry<C>>,
    /// The first of the list of unused entries.
    free: u32,
    /// A key waits on the level of the highest digit in which it differs from the floor.
    levels: Vec<Level>,
    floor: u64,
    is_binary: bool,
    heap: BinaryHeap<Queued<C>>,
    serial: u32,
}

#[derive(Clone, Copy)]
struct Entry<C> {
    key: C,
    id: u32,
    next: u32,
}

/// An entry of the binary heap, whose greatest comes first.
#[derive(PartialEq, Eq)]
struct Queued<C> {
    key: C,
    serial: u32,
    id: u32,
}

impl<C: Ord> Ord for Queued<C> {
    fn cmp(&self, other: &Self) -> Ordering {
        (&other.key, self.serial).cmp(&(&self.key, other.serial))
    }
}

impl<C: Ord> PartialOrd for Queued<C> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }

    /// The heap compares with this. It has no branch, as none could be predicted.
    #[inline(always)]
    fn le(&self, other: &Self) -> bool {
        std::hint::select_unpredictable(
            self.serial <= other.serial,
            other.key <= self.key,
            other.key < self.key,
        )
    }
}

struct Level {
    /// A bit for each bucket that has entries.
    occupied: u64,
    heads: [u32; 64],
}

impl<C: Cost> Default for OpenList<C> {
    fn default() -> Self {
        let (entries, levels, heap) = Default::default();
        Self { entries, free: END, levels, floor: 0, is_binary: false, heap, serial: 0 }
    }
}

impl<C: Cost> OpenList<C> {
    pub fn clear(&mut self) {
        self.entries.clear();
        self.levels.clear();
        self.heap.clear();
        (self.free, self.floor, self.is_binary, self.serial) = (END, 0, false, 0);
    }

    pub fn bytes(&self) -> usize {
        bytes(&self.entries) + bytes(&self.levels) + self.heap.capacity() * size_of::<Queued<C>>()
    }

    #[inline(always)]
    pub fn push(&mut self, key: C, id: u32) -> Result<(), Reason> {
        if self.is_binary || key.sort_key().is_none() {
            return self.push_on_heap(key, id);
        }
        let (mut at, entry) = (self.free, Entry { key, id, next: END });
        if let Some(unused) = self.entries.get_mut(at as usize) {
            self.free = std::mem::replace(unused, entry).next;
        } else {
            at = self.entries.len() as u32;
            push(&mut self.entries, entry)?;
        }
        self.link(at, whole(key))
    }

    /// The least key and its id.
    #[inline(always)]
    pub fn pop(&mut self) -> Result<Option<(C, u32)>, Reason> {
        if self.is_binary {
            return Ok(self.heap.pop().map(|top| (top.key, top.id)));
        }
        if self.levels.first().is_none_or(|level| level.occupied == 0) && !self.refill()? {
            return Ok(None);
        }
        let level = &mut self.levels[0];
        let bucket = level.occupied.trailing_zeros() as usize % 64;
        let at = level.heads[bucket];
        let entry = &mut self.entries[at as usize];
        level.heads[bucket] = entry.next;
        level.occupied ^= u64::from(entry.next == END) << bucket;
        (entry.next, self.free) = (self.free, at);
        Ok(Some((entry.key, entry.id)))
    }

    #[inline(always)]
    fn link(&mut self, at: u32, key: u64) -> Result<(), Reason> {
        let digit = ((key ^ self.floor) | 1).ilog2() as usize / 6;
        if digit >= self.levels.len() {
            self.add_levels(digit + 1)?;
        }
        let (level, bucket) = (&mut self.levels[digit], (key >> (6 * digit)) as usize % 64);
        self.entries[at as usize].next = std::mem::replace(&mut level.heads[bucket], at);
        level.occupied |= 1 << bucket;
        Ok(())
    }

    #[cold]
    #[inline(never)]
    fn add_levels(&mut self, count: usize) -> Result<(), Reason> {
        reserve(&mut self.levels, count.max(2))?;
        self.levels.resize_with(count, || Level { occupied: 0, heads: [END; 64] });
        Ok(())
    }

    /// Raises the floor to the least key, and spreads its bucket over the lower levels. `false` if there is no key.
    #[inline(never)]
    fn refill(&mut self) -> Result<bool, Reason> {
        let Some(level) = self.levels.iter_mut().find(|level| level.occupied != 0) else { return Ok(false) };
        let bucket = level.occupied.trailing_zeros() as usize;
        level.occupied ^= 1 << bucket;
        // The list is reversed on the way, so that equal keys keep their order.
        let (mut at, mut reversed) = (std::mem::replace(&mut level.heads[bucket], END), END);
        self.floor = u64::MAX;
        while let Some(entry) = self.entries.get_mut(at as usize) {
            self.floor = self.floor.min(whole(entry.key));
            (at, entry.next, reversed) = (entry.next, reversed, at);
        }
        while let Some(&Entry { key, next, .. }) = self.entries.get(reversed as usize) {
            self.link(reversed, whole(key))?;
            reversed = next;
        }
        Ok(true)
    }

    #[inline(always)]
    fn push_on_heap(&mut self, key: C, id: u32) -> Result<(), Reason> {
        if !self.is_binary {
            self.become_binary()?;
        }
        self.heap.try_reserve(32).map_err(|_| Reason::Memory)?;
        self.serial = self.serial.wrapping_add(1);
        self.heap.push(Queued { key, serial: self.serial, id });
        Ok(())
    }

    #[cold]
    #[inline(never)]
    fn become_binary(&mut self) -> Result<(), Reason> {
        self.heap.try_reserve(self.entries.len()).map_err(|_| Reason::Memory)?;
        while let Some((key, id)) = self.pop()? {
            self.heap.push(Queued { key, serial: 0, id });
        }
        self.is_binary = true;
        Ok(())
    }
}

/// For a key in a bucket.
#[inline(always)]
fn whole<C: Cost>(key: C) -> u64 {
    key.sort_key().unwrap_or(u64::MAX)
}

#[test]
fn it_gives_keys_in_order() {
    let (mut rng, mut open) = (fastrand::Rng::with_seed(1), OpenList::default());
    for longest_step in [2, 60, 1 << 62, 70, 200, 5000, 1 << 40] {
        let (mut naive, mut floor) = (Vec::new(), 0u128);
        open.clear();
        for id in 0..5000 {
            if rng.bool() {
                let key = floor + rng.u128(..longest_step);
                open.push(key, id).unwrap();
                naive.push((key, id));
            } else {
                naive.sort_by_key(|&(key, id)| (std::cmp::Reverse(key), id));
                let least = naive.pop();
                assert_eq!(open.pop().unwrap(), least);
                floor = least.map_or(floor, |(key, _)| key);
            }
        }
    }
}
