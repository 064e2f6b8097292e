//! Keeps each key once, and numbers the keys in the order they came.

use std::hash::{BuildHasher, Hash, Hasher};
use std::ops::Range;

use foldhash::quality::RandomState;

use super::buckets::{Buckets, LOOKAHEAD};
use crate::cpu;
use crate::error::Abort;
use crate::limits::{Budget, Buffer};

/// The `WIDTH` of a store whose keys have a width known only at run time.
pub const ANY_WIDTH: usize = 0;

/// Up to this many keys stay in the cache.
const CACHED: usize = 1 << 14;

/// An [`Interner`] of any `WIDTH`.
pub trait Intern<W> {
    /// Adds the id of each of `keys` to `ids`. A new key gets the next id.
    fn intern(&mut self, keys: &[W], ids: &mut Buffer<u32>) -> Result<(), Abort>;

    fn find(&self, key: &[W]) -> Option<u32>;

    fn key(&self, id: u32) -> &[W];

    fn keys(&self, ids: Range<usize>) -> &[W];

    /// Frees the hash table. After that, keys can only be read.
    fn drop_table(&mut self);
}

/// An interner for keys of `width` words. The common widths have their own code, without loops over words.
pub fn key_interner(width: usize, budget: &Budget) -> Result<Box<dyn Intern<u64> + Send + Sync>, Abort> {
    Ok(match width {
        1 => Box::new(Interner::<u64, 1>::new(width, budget)?),
        2 => Box::new(Interner::<u64, 2>::new(width, budget)?),
        _ => Box::new(Interner::<u64, ANY_WIDTH>::new(width, budget)?),
    })
}

/// An arena of keys, each `WIDTH` words long, and a hash table that finds them.
///
/// A slot holds an id plus one in its low bits and part of the hash in the rest, so that most mismatches
/// are told without reading the arena. A match is always confirmed there.
pub struct Interner<W, const WIDTH: usize> {
    arena: Buffer<W>,
    width: usize,
    len: usize,
    table: Buckets<u32>,
    id_mask: u32,
    hasher: RandomState,
    /// Scratch space for [`Intern::intern`].
    hashes: Buffer<u64>,
    pub heap: Option<super::HeapCharge<W>>,
}

/// An empty slot: its bucket and lane.
pub struct Vacancy(usize, usize);

impl<W: Clone + Eq + Hash, const WIDTH: usize> Interner<W, WIDTH> {
    pub fn new(width: usize, budget: &Budget) -> Result<Self, Abort> {
        let (arena, hashes, table) = (Buffer::new(budget), Buffer::new(budget), Buckets::none(budget));
        let mut interner = Self {
            arena,
            width,
            len: 0,
            table,
            id_mask: 0,
            hasher: RandomState::default(),
            hashes,
            heap: None,
        };
        interner.make_room(1)?;
        Ok(interner)
    }

    #[inline(always)]
    pub fn width(&self) -> usize {
        if WIDTH == ANY_WIDTH { self.width } else { WIDTH }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    pub fn hash(&self, key: &[W]) -> u64 {
        let mut hasher = self.hasher.build_hasher();
        key[..self.width()].iter().for_each(|word| word.hash(&mut hasher));
        hasher.finish()
    }

    /// Starts to load what a search will need for the hashes that follow `hashes[at]`: the bucket of a
    /// far one, and the likely match of a nearer one, whose bucket has arrived by now.
    #[inline(always)]
    pub fn prefetch_ahead(&self, hashes: &[u64], at: usize) {
        if let Some(&far) = hashes.get(at + 2 * LOOKAHEAD) {
            self.table.prefetch(far);
        }
        if let Some(&near) = hashes.get(at + LOOKAHEAD) {
            self.prefetch_match(near);
        }
    }

    /// Starts to load the key that most likely has this hash, and the next bucket if its own is full.
    #[inline(always)]
    fn prefetch_match(&self, hash: u64) {
        let home = self.table.home(hash);
        let (bucket, hits) = (self.table.get(home), self.tagged(home, hash));
        let slot = bucket[hits.trailing_zeros() as usize % bucket.len()] & self.id_mask;
        let id = std::hint::select_unpredictable(hits == 0, 0, slot.wrapping_sub(1)) as usize;
        cpu::prefetch(&self.arena, id.wrapping_mul(self.width()));
        self.table.prefetch_bucket(home + usize::from((hits == 0) & (bucket[bucket.len() - 1] != 0)));
    }

    /// Starts to load the first buckets, which [`prefetch_ahead`](Self::prefetch_ahead) passes over.
    #[inline(always)]
    pub fn prefetch_first(&self, hashes: &[u64]) {
        for &hash in hashes.iter().take(2 * LOOKAHEAD) {
            self.table.prefetch(hash);
        }
    }

    #[inline(always)]
    pub fn search(&self, hash: u64, key: &[W]) -> Result<u32, Vacancy> {
        let (mut at, key) = (self.table.home(hash), &key[..self.width()]);
        loop {
            let bucket = self.table.get(at);
            let mut hits = self.tagged(at, hash);
            while hits != 0 {
                let id = (bucket[hits.trailing_zeros() as usize] & self.id_mask) - 1;
                // Comparing the slices would call `memcmp`, which is slow for a few words.
                if self.key(id).iter().zip(key).all(|(one, other)| one == other) {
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

    /// Empties `keys`, and keeps those that are new. `kept` hears the place of each among `keys`, and then
    /// among the new ones.
    pub fn insert_new(
        &mut self,
        keys: &mut Buffer<W>,
        hashes: &[u64],
        mut kept: impl FnMut(usize, usize),
    ) -> Result<(), Abort> {
        self.make_room(hashes.len())?;
        self.prefetch_first(hashes);
        // The whole batch moves to the arena's end, and its new keys close up there. So none is cloned.
        self.arena.append(keys)?;
        cpu::tuned(
            #[inline(always)]
            || {
                let (first, width, mut id) = (self.len, self.width(), self.len);
                for (at, &hash) in hashes.iter().enumerate() {
                    self.prefetch_ahead(hashes, at);
                    if let Err(vacancy) = self.search(hash, self.keys(first + at..first + at + 1)) {
                        (0..width)
                            .for_each(|word| self.arena.swap((first + at) * width + word, id * width + word));
                        self.fill(vacancy, hash, id);
                        kept(at, id - first);
                        id += 1;
                    }
                }
                self.len = id;
            },
        );
        self.arena.truncate(self.len * self.width());
        Ok(())
    }

    /// Notes that the key `id` has this hash.
    #[inline(always)]
    fn fill(&mut self, Vacancy(at, lane): Vacancy, hash: u64, id: usize) {
        self.table.get_mut(at)[lane] = hash as u32 & !self.id_mask | (id as u32 + 1);
    }

    /// Makes the table ready for `extra` more keys.
    #[inline(always)]
    fn make_room(&mut self, extra: usize) -> Result<(), Abort> {
        self.heap.as_mut().map_or(Ok(()), |heap| heap.cover(&self.arena))?;
        let items = self.len + extra;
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
    fn rebuild(&mut self, items: usize) -> Result<(), Abort> {
        let budget = self.arena.budget().clone();
        u32::try_from(items).map_err(|_| Abort::MEMORY)?;
        // Half of the spare memory is left for the keys that the larger table is to hold.
        let count = self.table.count_for(items, self.table.bytes() + budget.spare() / 2)?;
        self.table = Buckets::none(&budget);
        self.table = Buckets::new(&budget, count)?;
        self.id_mask = u32::MAX >> u32::try_from(self.table.room()).map_or(0, u32::leading_zeros);

        const RUN: usize = 64;
        cpu::tuned(
            #[inline(always)]
            || {
                let mut hashes = [0; RUN];
                for start in (0..self.len).step_by(RUN) {
                    if start % (RUN << 8) == 0 {
                        budget.check()?;
                    }
                    let ids = start..self.len.min(start + RUN);
                    for (id, hash) in ids.clone().zip(&mut hashes) {
                        *hash = self.hash(self.key(id as u32));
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

impl<W: Clone + Eq + Hash, const WIDTH: usize> Intern<W> for Interner<W, WIDTH> {
    fn intern(&mut self, keys: &[W], ids: &mut Buffer<u32>) -> Result<(), Abort> {
        cpu::tuned(
            #[inline(always)]
            || {
                let width = self.width();
                self.hashes.clear();
                for key in keys.chunks_exact(width) {
                    self.hashes.push(self.hash(key))?;
                }
                self.make_room(self.hashes.len())?;
                if self.len > CACHED {
                    self.prefetch_first(&self.hashes);
                    for &hash in self.hashes.iter().take(LOOKAHEAD) {
                        self.prefetch_match(hash);
                    }
                }
                for at in 0..self.hashes.len() {
                    self.prefetch_ahead(&self.hashes, at);
                    let (key, hash) = (&keys[at * width..][..width], self.hashes[at]);
                    ids.push(match self.search(hash, key) {
                        Ok(id) => id,
                        Err(vacancy) => {
                            self.arena.extend(key.iter().cloned())?;
                            self.fill(vacancy, hash, self.len);
                            self.len += 1;
                            self.len as u32 - 1
                        }
                    })?;
                }
                Ok(())
            },
        )
    }

    fn find(&self, key: &[W]) -> Option<u32> {
        self.search(self.hash(key), key).ok()
    }

    #[inline(always)]
    fn key(&self, id: u32) -> &[W] {
        self.keys(id as usize..id as usize + 1)
    }

    #[inline(always)]
    fn keys(&self, ids: Range<usize>) -> &[W] {
        &self.arena[ids.start * self.width()..][..(ids.end - ids.start) * self.width()]
    }

    fn drop_table(&mut self) {
        self.table = Buckets::none(self.arena.budget());
        self.hashes.release();
    }
}
