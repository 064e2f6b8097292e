//! Whole states, numbered as they come.

use std::hash::{BuildHasher, Hash};

use foldhash::SharedSeed;
use foldhash::quality::SeedableRandomState;

use super::growth::{bytes, reserve};
use crate::cpu;
use crate::outcome::Reason;

const FEWEST_SLOTS: usize = 128;
/// A table of up to this many slots stays in the cache.
const CACHED: usize = 1 << 17;

/// An arena, and a table with linear probing that is at most half full. A slot is 0, or else holds an id plus one in
/// the bits of `id_mask` and part of the hash in the rest.
pub struct StateTable<T> {
    pub states: Vec<T>,
    slots: Vec<u32>,
    id_mask: u32,
    /// How many states the table takes.
    room: usize,
    hasher: SeedableRandomState,
}

impl<T> Default for StateTable<T> {
    fn default() -> Self {
        // With one seed for the process, the processor learns the branches of queries that are alike.
        let hasher = SeedableRandomState::with_seed(0, SharedSeed::global_random());
        Self { states: Vec::new(), slots: Vec::new(), id_mask: 0, room: 0, hasher }
    }
}

impl<T: Clone + Eq + Hash> StateTable<T> {
    /// Keeps only `start`, as id 0. The table suits as many states as it held, however large it once was.
    pub fn restart(&mut self, start: T) -> Result<(), Reason> {
        let mut slots = FEWEST_SLOTS;
        while room(slots) < self.states.len() {
            slots *= 2;
        }
        self.states.clear();
        self.rebuild(slots)?;
        self.intern(self.hash(&start), start).map(drop)
    }

    pub fn bytes(&self) -> usize {
        bytes(&self.states) + bytes(&self.slots)
    }

    /// Whether it pays to [prefetch](Self::prefetch_slot).
    #[inline(always)]
    pub fn is_large(&self) -> bool {
        self.slots.len() > CACHED
    }

    #[inline(always)]
    pub fn hash(&self, state: &T) -> u64 {
        self.hasher.hash_one(state)
    }

    #[inline(always)]
    pub fn prefetch_slot(&self, hash: u64) {
        cpu::prefetch(&self.slots, self.home(hash));
    }

    /// Starts to load the state that most likely has this hash. Its slot should have arrived.
    #[inline(always)]
    pub fn prefetch_state(&self, hash: u64) {
        let home = self.home(hash);
        let [first, second] = [home, self.after(home)].map(|at| self.id_in(self.slots[at], hash));
        let id = first.min(second);
        cpu::prefetch(&self.states, std::hint::select_unpredictable(id < self.id_mask, id, 0) as usize);
    }

    /// The id of `state`, and whether it is new.
    #[inline(always)]
    pub fn intern(&mut self, hash: u64, state: T) -> Result<(u32, bool), Reason> {
        let mut at = self.home(hash);
        while self.slots[at] != 0 {
            let id = self.id_in(self.slots[at], hash);
            if id < self.id_mask && self.states[id as usize] == state {
                return Ok((id, false));
            }
            at = self.after(at);
        }
        let id = self.states.len();
        if id == self.room {
            at = self.grow(hash)?;
        }
        self.fill(at, hash, id);
        self.states.push(state);
        Ok((id as u32, true))
    }

    /// The states from the start to `end`. `parent` is not asked of the start.
    pub fn path(&self, end: u32, parent: impl Fn(u32) -> u32) -> Result<Vec<T>, Reason> {
        let ids = std::iter::successors(Some(end), |&id| (id != 0).then(|| parent(id)));
        let mut path = Vec::new();
        reserve(&mut path, ids.clone().count())?;
        path.extend(ids.map(|id| self.states[id as usize].clone()));
        path.reverse();
        Ok(path)
    }

    #[inline(always)]
    fn home(&self, hash: u64) -> usize {
        ((hash >> 32) as u32 & self.id_mask) as usize
    }

    #[inline(always)]
    fn after(&self, at: usize) -> usize {
        (at + 1) & self.id_mask as usize
    }

    /// The id in a slot if its hash bits match, and otherwise at least `id_mask`.
    #[inline(always)]
    fn id_in(&self, slot: u32, hash: u64) -> u32 {
        (slot ^ hash as u32 & !self.id_mask).wrapping_sub(1)
    }

    #[inline(always)]
    fn fill(&mut self, at: usize, hash: u64, id: usize) {
        self.slots[at] = hash as u32 & !self.id_mask | (id as u32 + 1);
    }

    #[inline(always)]
    fn vacancy(&self, hash: u64) -> usize {
        let mut at = self.home(hash);
        while self.slots[at] != 0 {
            at = self.after(at);
        }
        at
    }

    /// Returns the slot for `hash` in the larger table.
    #[cold]
    #[inline(never)]
    fn grow(&mut self, hash: u64) -> Result<usize, Reason> {
        // While memory does not matter, fewer rebuilds save time.
        let factor = if self.slots.len() < CACHED / 2 { 4 } else { 2 };
        self.rebuild(self.slots.len().checked_mul(factor).ok_or(Reason::Memory)?)?;
        Ok(self.vacancy(hash))
    }

    #[inline(never)]
    fn rebuild(&mut self, slots: usize) -> Result<(), Reason> {
        self.id_mask = u32::try_from(slots - 1).map_err(|_| Reason::Memory)?;
        if self.slots.capacity() < slots {
            // The arena has all that the new table needs, so the old one is not copied.
            self.slots = Vec::new();
        }
        self.slots.clear();
        reserve(&mut self.slots, slots)?;
        self.room = room(slots);
        reserve(&mut self.states, self.room)?;
        self.slots.resize(slots, 0);

        const RUN: usize = 32;
        for first in (0..self.states.len()).step_by(RUN) {
            let mut hashes = [0; RUN];
            for (hash, state) in hashes.iter_mut().zip(&self.states[first..]) {
                *hash = self.hash(state);
                self.prefetch_slot(*hash);
            }
            for (id, &hash) in (first..self.states.len()).zip(&hashes) {
                self.fill(self.vacancy(hash), hash, id);
            }
        }
        Ok(())
    }
}

/// A small table is kept emptier, as each collision costs a mispredicted branch.
fn room(slots: usize) -> usize {
    if slots < CACHED { slots / 4 } else { slots / 2 }
}
