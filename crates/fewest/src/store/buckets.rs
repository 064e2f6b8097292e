//! The slots of a hash table, in buckets that are searched whole, without branches.

use bytemuck::Zeroable;

use crate::cpu;
use crate::error::Abort;
use crate::limits::{Budget, Buffer};

pub const WIDTH: usize = 8;
/// How many items ahead of the one in hand a batch starts to load its bucket.
pub const LOOKAHEAD: usize = 32;

/// Zero marks an empty slot. A bucket fills from its start, and a full one spills into the next.
pub struct Buckets<T> {
    slots: Buffer<T>,
    /// Where the first bucket starts, so that none straddles two cache lines.
    first: usize,
    count: usize,
    #[cfg(target_arch = "x86_64")]
    avx2: bool,
}

impl<T: Zeroable> Buckets<T> {
    /// A table with no room, which must be replaced before it is searched.
    pub fn none(budget: &Budget) -> Self {
        Self {
            slots: Buffer::new(budget),
            first: 0,
            count: 0,
            #[cfg(target_arch = "x86_64")]
            avx2: cpu::has_avx2(),
        }
    }

    pub fn new(budget: &Budget, count: usize) -> Result<Self, Abort> {
        let slots = Buffer::<T>::zeroed(budget, (count as u64 + 1) * WIDTH as u64)?;
        Ok(Self { first: aligned(&slots), slots, count, ..Self::none(budget) })
    }

    /// Adds empty slots up to `count` buckets. The caller must then move each item to its new bucket.
    pub fn stretch(&mut self, count: usize) -> Result<(), Abort>
    where
        T: Clone,
    {
        self.slots.extend(std::iter::repeat_n(T::zeroed(), (count - self.count) * WIDTH))?;
        (self.first, self.count) = (aligned(&self.slots), count);
        Ok(())
    }

    pub fn budget(&self) -> &Budget {
        self.slots.budget()
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.slots[..])
    }

    /// How many items fit before searches slow down.
    pub fn room(&self) -> usize {
        self.count * 13 / 2
    }

    /// How many buckets a new table for `items` should have: twice these, or what `bytes` can buy.
    pub fn count_for(&self, items: usize, bytes: usize) -> Result<usize, Abort> {
        // Growing by less than an eighth would spend the time on rehashing.
        let least = (items * 2).div_ceil(13).max(self.count + self.count / 8);
        let affordable = (bytes / size_of::<[T; WIDTH]>()).saturating_sub(1);
        let count = (self.count * 2).max(least.next_power_of_two().min(least * 2)).max(8).min(affordable);
        if count < least { Err(Abort::MEMORY) } else { Ok(count) }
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

    /// Starts to load the home of `hash`, and returns it.
    #[inline(always)]
    pub fn prefetch(&self, hash: u64) -> usize {
        let home = self.home(hash);
        self.prefetch_bucket(home);
        home
    }

    #[inline(always)]
    pub fn prefetch_bucket(&self, at: usize) {
        cpu::prefetch(&self.slots, self.first + at * WIDTH);
    }

    #[inline(always)]
    pub fn get(&self, at: usize) -> &[T; WIDTH] {
        &self.slots[self.first..].as_chunks().0[at]
    }

    #[inline(always)]
    pub fn get_mut(&mut self, at: usize) -> &mut [T; WIDTH] {
        &mut self.slots[self.first..].as_chunks_mut().0[at]
    }

    pub fn slots_mut(&mut self) -> &mut [T] {
        &mut self.slots
    }
}

impl Buckets<u32> {
    /// A bit for each slot of bucket `at` that is `value` where `mask` is set.
    #[inline(always)]
    pub fn matching(&self, at: usize, mask: u32, value: u32) -> u32 {
        #[cfg(target_arch = "x86_64")]
        if self.avx2 {
            // SAFETY: `avx2` is set only if the processor has it.
            return unsafe { avx2::matching(self.get(at), mask, value) };
        }
        lanes(self.get(at), |slot| slot & mask == value)
    }
}

impl Buckets<u64> {
    /// A bit for each slot of bucket `at` that is `key` or empty.
    #[inline(always)]
    pub fn fitting(&self, at: usize, key: u64) -> u32 {
        #[cfg(target_arch = "x86_64")]
        if self.avx2 {
            // SAFETY: `avx2` is set only if the processor has it.
            return unsafe { avx2::fitting(self.get(at), key) };
        }
        lanes(self.get(at), |slot| (slot == key) | (slot == 0))
    }
}

fn aligned<T>(slots: &[T]) -> usize {
    slots.as_ptr().addr().wrapping_neg() / size_of::<T>() % WIDTH
}

#[inline(always)]
fn lanes<T: Copy>(bucket: &[T; WIDTH], test: impl Fn(T) -> bool) -> u32 {
    (0..WIDTH).fold(0, |lanes, lane| lanes | u32::from(test(bucket[lane])) << lane)
}

/// The compiler does not find these by itself.
#[cfg(target_arch = "x86_64")]
mod avx2 {
    use std::arch::x86_64::*;

    #[inline]
    #[target_feature(enable = "avx2")]
    pub fn matching(bucket: &[u32; 8], mask: u32, value: u32) -> u32 {
        let masked = _mm256_and_si256(bytemuck::cast(*bucket), _mm256_set1_epi32(mask as i32));
        _mm256_movemask_ps(_mm256_castsi256_ps(_mm256_cmpeq_epi32(masked, _mm256_set1_epi32(value as i32))))
            as u32
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    pub fn fitting(bucket: &[u64; 8], key: u64) -> u32 {
        let [low, high]: [__m256i; 2] = bytemuck::cast(*bucket);
        let fitting = |slots| {
            let is = |value| _mm256_cmpeq_epi64(slots, _mm256_set1_epi64x(value));
            _mm256_movemask_pd(_mm256_castsi256_pd(_mm256_or_si256(is(key as i64), is(0)))) as u32
        };
        fitting(low) | fitting(high) << 4
    }
}

#[test]
fn vector_and_plain_searches_agree() {
    let (mut rng, budget) = (fastrand::Rng::with_seed(1), Budget::unlimited());
    let (mut narrow, mut wide) = (Buckets::new(&budget, 1).unwrap(), Buckets::new(&budget, 1).unwrap());
    for _ in 0..1000 {
        *narrow.get_mut(0) = std::array::from_fn(|_| rng.u32(..8) << 29 | rng.u32(..2));
        *wide.get_mut(0) = std::array::from_fn(|_| rng.u64(..2) << 63 | rng.u64(..2));
        assert_eq!(narrow.matching(0, 3 << 30, 1 << 31), lanes(narrow.get(0), |slot| slot >> 30 == 2));
        assert_eq!(wide.fitting(0, 1 << 63), lanes(wide.get(0), |slot| slot << 1 == 0));
    }
}
