//! Keeps each state once, and numbers them in the order they came.

use std::hash::BuildHasher;

use foldhash::quality::RandomState;

use super::Numbering;
use super::arena::Arena;
use super::buckets::{Buckets, LOOKAHEAD};
use crate::cpu;
use crate::error::Trouble;

/// An arena, and a table that finds its items.
///
/// A slot holds an id plus one in its low bits and part of the hash in the rest, so that most mismatches
/// are told without a look at the arena. A match is always confirmed there.
pub struct Interner<A> {
    pub arena: A,
    table: Buckets<u32>,
    id_mask: u32,
    hasher: RandomState,
}

/// An empty slot: its bucket and lane.
pub struct Vacancy(usize, usize);

impl<A: Arena> Interner<A> {
    pub fn new(arena: A) -> Result<Self, Trouble> {
        let table = Buckets::none(arena.allowance());
        let mut interner = Self { arena, table, id_mask: 0, hasher: RandomState::default() };
        interner.make_room(1)?;
        Ok(interner)
    }

    #[inline(always)]
    pub fn hash(&self, key: &A::Key) -> u64 {
        self.hasher.hash_one(key)
    }

    /// Starts to load what a search will need for the hashes that follow `hashes[at]`: the bucket of a
    /// far one, and the likely match of a nearer one, whose bucket has arrived by now.
    #[inline(always)]
    pub fn look_ahead(&self, hashes: &[u64], at: usize) {
        if let Some(&far) = hashes.get(at + 2 * LOOKAHEAD) {
            self.table.prefetch(far);
        }
        if let Some(&near) = hashes.get(at + LOOKAHEAD) {
            let home = self.table.home(near);
            let (bucket, hits) = (self.table.get(home), self.tagged(home, near));
            let slot = bucket[hits.trailing_zeros() as usize % bucket.len()] & self.id_mask;
            self.arena.prefetch(std::hint::select_unpredictable(hits == 0, 0, slot.wrapping_sub(1)) as usize);
        }
    }

    /// Starts to load the buckets that [`look_ahead`](Self::look_ahead) comes too late for.
    #[inline(always)]
    pub fn warm_up(&self, hashes: &[u64]) {
        for &hash in hashes.iter().take(2 * LOOKAHEAD) {
            self.table.prefetch(hash);
        }
    }

    #[inline(always)]
    pub fn search(&self, hash: u64, key: &A::Key) -> Result<u32, Vacancy> {
        let mut at = self.table.home(hash);
        loop {
            let bucket = self.table.get(at);
            let mut hits = self.tagged(at, hash);
            while hits != 0 {
                let id = (bucket[hits.trailing_zeros() as usize] & self.id_mask) - 1;
                if self.arena.has_key(id as usize, key) {
                    return Ok(id);
                }
                hits &= hits - 1;
            }
            if let Some(vacancy) = self.vacancy(at) {
                return Err(vacancy);
            }
            at = self.table.after(at);
        }
    }

    /// Notes that the arena's item `id` has this hash.
    #[inline(always)]
    pub fn fill(&mut self, Vacancy(at, lane): Vacancy, hash: u64, id: usize) {
        self.table.get_mut(at)[lane] = hash as u32 & !self.id_mask | (id as u32 + 1);
    }

    /// Makes the table ready for `extra` more items. Every item of the arena must be in it.
    #[inline(always)]
    pub fn make_room(&mut self, extra: usize) -> Result<(), Trouble> {
        let items = self.arena.len() + extra;
        if items > self.table.room().min(self.id_mask as usize) { self.rebuild(items) } else { Ok(()) }
    }

    /// A bit for each full slot of a bucket that has this hash's tag.
    #[inline(always)]
    fn tagged(&self, at: usize, hash: u64) -> u32 {
        self.table.matching(at, !self.id_mask, hash as u32 & !self.id_mask)
            & !self.table.matching(at, u32::MAX, 0)
    }

    #[inline(always)]
    fn vacancy(&self, at: usize) -> Option<Vacancy> {
        let empty = self.table.matching(at, u32::MAX, 0);
        (empty != 0).then(|| Vacancy(at, empty.trailing_zeros() as usize))
    }

    /// The arena has all that the new table needs, so the old one is freed first.
    #[cold]
    #[inline(never)]
    fn rebuild(&mut self, items: usize) -> Result<(), Trouble> {
        let allowance = self.arena.allowance().clone();
        u32::try_from(items).map_err(|_| Trouble::MEMORY)?;
        // Half of the spare memory is left for the states that the larger table is to hold.
        let count = self.table.count_for(items, self.table.bytes() + allowance.spare() / 2)?;
        self.table = Buckets::none(&allowance);
        self.table = Buckets::new(&allowance, count)?;
        self.id_mask = u32::MAX >> u32::try_from(self.table.room()).map_or(0, u32::leading_zeros);

        const RUN: usize = 64;
        cpu::tuned(
            #[inline(always)]
            || {
                let mut hashes = [0; RUN];
                for start in (0..self.arena.len()).step_by(RUN) {
                    if start % (RUN << 8) == 0 {
                        allowance.check()?;
                    }
                    let ids = start..self.arena.len().min(start + RUN);
                    for (id, hash) in ids.clone().zip(&mut hashes) {
                        *hash = self.hash(self.arena.key(id));
                        self.table.prefetch(*hash);
                    }
                    for (id, &hash) in ids.zip(&hashes) {
                        let mut at = self.table.home(hash);
                        let vacancy = loop {
                            match self.vacancy(at) {
                                Some(vacancy) => break vacancy,
                                None => at = self.table.after(at),
                            }
                        };
                        self.fill(vacancy, hash, id);
                    }
                }
                Ok(())
            },
        )
    }
}

impl<A: Arena> Numbering for Interner<A> {
    type State = A::State;

    const SEARCHES: bool = true;

    #[inline(always)]
    fn approach(&self, state: &A::State) -> u64 {
        let hash = self.arena.with_key(state, |key| self.hash(key)).unwrap_or(0);
        self.table.prefetch(hash);
        hash
    }

    #[inline(always)]
    fn number(&mut self, state: &A::State, hash: u64) -> Result<u32, Trouble> {
        self.make_room(1)?;
        let searched = self.arena.with_key(
            state,
            #[inline(always)]
            |key| self.search(hash, key),
        );
        match searched.ok_or(Trouble::ENCODING)? {
            Ok(id) => Ok(id),
            Err(vacancy) => {
                let id = self.arena.len();
                self.arena.push(state.clone())?;
                self.fill(vacancy, hash, id);
                Ok(id as u32)
            }
        }
    }

    fn find(&self, state: &A::State) -> Option<u32> {
        self.arena.with_key(state, |key| self.search(self.hash(key), key).ok())?
    }

    #[inline(always)]
    fn state(&self, id: u32) -> A::State {
        self.arena.with_state(id as usize, Clone::clone)
    }
}
