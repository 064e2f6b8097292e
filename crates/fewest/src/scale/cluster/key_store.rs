//! The keys that one process has seen, by layer.

use crate::algorithm::KeyQuery;
use crate::error::Abort;
use crate::limits::{Budget, Buffer};
use crate::store::{ANY_WIDTH, Intern, Interner, KeyLayer, KeySet};

/// How many keys enter a set together.
const BATCH: usize = 1024;

pub trait KeyStore {
    /// Those that are new join the next layer.
    fn insert(&mut self, keys: &mut [u64]) -> Result<(), Abort>;

    /// Ends the next layer, and counts it.
    fn next_layer(&mut self) -> Result<u64, Abort>;

    /// Adds a layer's keys from `place` on until `keys` has about `wanted` words, and says if any are left.
    fn read(&self, depth: usize, place: &mut usize, keys: &mut Vec<u64>, wanted: usize) -> bool;
}

/// Keys of one word: in a flat table, or in bitmaps if they are ranks.
pub struct Narrow {
    seen: KeySet,
    /// The last is the next layer. Those that are no longer needed are gone.
    layers: Buffer<KeyLayer>,
    gone: usize,
    in_next: u64,
    wants_path: bool,
    /// Whether a table may drop all but the last layers.
    forgets: bool,
}

impl Narrow {
    pub fn new(ranks: Option<u64>, query: &KeyQuery<'_>, budget: &Budget) -> Result<Self, Abort> {
        let seen = ranks.map_or_else(|| KeySet::table(budget), |count| KeySet::bitmap(budget, count))?;
        let (wants_path, forgets) = (query.wanted.is_path(), query.is_reversible && ranks.is_none());
        let mut narrow = Self { seen, layers: Buffer::new(budget), gone: 0, in_next: 0, wants_path, forgets };
        narrow.next_layer().map(|_| narrow)
    }

    fn evict(&mut self, extra: usize) {
        if let Some(recent) = self.layers.last_chunk::<3>().filter(|_| self.forgets) {
            self.seen.evict(extra, recent.each_ref().map(|layer| layer.keys().words));
        }
    }
}

impl KeyStore for Narrow {
    fn insert(&mut self, keys: &mut [u64]) -> Result<(), Abort> {
        for keys in keys.chunks_mut(BATCH) {
            self.evict(keys.len());
            let fresh = self.seen.insert(keys)?;
            self.layers.last_mut().map_or(Ok(()), |next| next.extend(&keys[..fresh], true))?;
            self.in_next += fresh as u64;
        }
        Ok(())
    }

    fn next_layer(&mut self) -> Result<u64, Abort> {
        if !self.wants_path && self.layers.len() == 2 + usize::from(self.forgets) {
            self.layers.rotate_left(1);
            self.layers.last_mut().into_iter().for_each(KeyLayer::clear);
            self.gone += 1;
        } else {
            self.layers.push(KeyLayer::new(self.layers.budget(), self.seen.span(), 1))?;
        }
        // Between layers, all processes rebuild their tables at once. Within one, each would wait for the others.
        let count = std::mem::take(&mut self.in_next);
        self.evict(count as usize);
        self.seen.reserve(count as usize)?;
        Ok(count)
    }

    fn read(&self, depth: usize, place: &mut usize, keys: &mut Vec<u64>, wanted: usize) -> bool {
        let layer = self.layers[depth - self.gone].keys();
        let mut run = *place..layer.words.len();
        keys.extend_from_slice(layer.read(&mut run, wanted.saturating_sub(keys.len()), &mut Vec::new()));
        *place = run.start;
        *place < layer.words.len()
    }
}

/// Keys of several words, in the order they came. A layer is a stretch of them.
pub struct Wide {
    seen: Interner<u64, ANY_WIDTH>,
    /// Where each layer begins.
    bounds: Buffer<usize>,
}

impl Wide {
    pub fn new(width: usize, budget: &Budget) -> Result<Self, Abort> {
        Ok(Self { seen: Interner::new(width, budget)?, bounds: Buffer::zeroed(budget, 1)? })
    }
}

impl KeyStore for Wide {
    fn insert(&mut self, keys: &mut [u64]) -> Result<(), Abort> {
        let mut ids = Buffer::new(self.bounds.budget());
        keys.chunks(BATCH * self.seen.width()).try_for_each(|keys| {
            ids.clear();
            self.seen.intern(keys, &mut ids)
        })
    }

    fn next_layer(&mut self) -> Result<u64, Abort> {
        let (begun, len) = (self.bounds[self.bounds.len() - 1], self.seen.len());
        self.bounds.push(len).map(|()| (len - begun) as u64)
    }

    fn read(&self, depth: usize, place: &mut usize, keys: &mut Vec<u64>, wanted: usize) -> bool {
        let (first, len) = (self.bounds[depth], self.bounds[depth + 1] - self.bounds[depth]);
        while *place < len && keys.len() < wanted {
            keys.extend_from_slice(self.seen.key((first + *place) as u32));
            *place += 1;
        }
        *place < len
    }
}
