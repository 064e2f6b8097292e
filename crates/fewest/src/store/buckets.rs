//! The slots of a hash table, in buckets that are searched whole, without branches.

use bytemuck::Zeroable;

use crate::cpu;
use crate::error::Trouble;
use crate::limits::{Allowance, Buffer};

pub const WIDTH: usize = 8;
/// How many items ahead of the one in hand a batch starts to load its bucket.
pub const LOOKAHEAD: usize = 24;

/// Zero marks an empty slot. A bucket fills from its start, and a full one spills into the next.
pub struct Buckets<T> {
    slots: Buffer<T>,
    /// Where the first bucket starts, so that none straddles two cache lines.
    first: usize,
    count: usize,
}

impl<T: Zeroable> Buckets<T> {
    /// A table with no room, which must be replaced before it is searched.
    pub fn none(allowance: &Allowance) -> Self {
        Self { slots: Buffer::new(allowance), first: 0, count: 0 }
    }

    pub fn new(allowance: &Allowance, count: usize) -> Result<Self, Trouble> {
        let slots = Buffer::<T>::zeroed(allowance, (count as u64 + 1) * WIDTH as u64)?;
        let first = slots.as_ptr().addr().wrapping_neg() / size_of::<T>() % WIDTH;
        Ok(Self { slots, first, count })
    }

    pub fn allowance(&self) -> &Allowance {
        self.slots.allowance()
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.slots[..])
    }

    /// How many items fit before searches slow down.
    pub fn room(&self) -> usize {
        self.count * 13 / 2
    }

    /// How many buckets a new table for `items` should have: twice these, or what `bytes` can buy.
    pub fn count_for(&self, items: usize, bytes: usize) -> Result<usize, Trouble> {
        // Growing by less than an eighth would spend the time on rehashing.
        let least = (items * 2).div_ceil(13).max(self.count + self.count / 8);
        let affordable = (bytes / size_of::<[T; WIDTH]>()).saturating_sub(1);
        let count = (self.count * 2).max(least.next_power_of_two().min(least * 2)).max(8).min(affordable);
        if count < least { Err(Trouble::MEMORY) } else { Ok(count) }
    }

    /// The bucket where the search for `hash` begins. It rises with the hash.
    #[inline(always)]
    pub fn home(&self, hash: u64) -> usize {
        ((u128::from(hash) * self.count as u128) >> 64) as usize
    }

    #[inline(always)]
    pub fn after(&self, at: usize) -> usize {
        if at + 1 == self.count { 0 } else { at + 1 }
    }

    #[inline(always)]
    pub fn prefetch(&self, hash: u64) {
        cpu::prefetch(&self.slots, self.first + self.home(hash) * WIDTH);
    }

    #[inline(always)]
    pub fn get(&self, at: usize) -> &[T; WIDTH] {
        &self.slots[self.first..].as_chunks().0[at]
    }

    #[inline(always)]
    pub fn get_mut(&mut self, at: usize) -> &mut [T; WIDTH] {
        &mut self.slots[self.first..].as_chunks_mut().0[at]
    }

    pub fn slots(&self) -> &[T] {
        &self.slots
    }
}

/// A bit for each slot that passes `test`. This compiles to a few vector instructions.
#[inline(always)]
pub fn lanes<T: Copy>(bucket: &[T; WIDTH], test: impl Fn(T) -> bool) -> u8 {
    let mut lanes = 0;
    for (lane, &slot) in bucket.iter().enumerate() {
        lanes |= u8::from(test(slot)) << lane;
    }
    lanes
}
