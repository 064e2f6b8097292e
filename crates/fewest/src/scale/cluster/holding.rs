//! The keys that one process has seen, by layer.

use std::convert::Infallible;
use std::sync::Arc;

use crate::error::Trouble;
use crate::limits::{Allowance, Buffer};
use crate::pack::Pack;
use crate::scale::Quest;
use crate::store::{Arena, Interner, KeyLayer, KeySet, Numbering, Words};

/// How many keys enter a set together.
const BATCH: usize = 1024;

pub trait Holding {
    /// Those that are new join the next layer.
    fn admit(&mut self, keys: &mut [u64]) -> Result<(), Trouble>;

    /// Ends the next layer, and counts it.
    fn turn(&mut self) -> Result<u64, Trouble>;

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
    pub fn new(ranks: Option<u64>, quest: &Quest<'_>, allowance: &Allowance) -> Result<Self, Trouble> {
        let seen =
            ranks.map_or_else(|| KeySet::table(allowance), |count| KeySet::bitmap(allowance, count))?;
        let (wants_path, forgets) = (quest.wants_path, quest.is_reversible && ranks.is_none());
        let mut narrow =
            Self { seen, layers: Buffer::new(allowance), gone: 0, in_next: 0, wants_path, forgets };
        narrow.turn().map(|_| narrow)
    }

    fn thin_out(&mut self, extra: usize) {
        if let Some(recent) = self.layers.last_chunk::<3>().filter(|_| self.forgets) {
            self.seen.thin_out(extra, recent.each_ref().map(|layer| layer.keys().words));
        }
    }
}

impl Holding for Narrow {
    fn admit(&mut self, keys: &mut [u64]) -> Result<(), Trouble> {
        for keys in keys.chunks_mut(BATCH) {
            self.thin_out(keys.len());
            let fresh = self.seen.insert(keys)?;
            self.layers.last_mut().map_or(Ok(()), |next| next.extend(&keys[..fresh], true))?;
            self.in_next += fresh as u64;
        }
        Ok(())
    }

    fn turn(&mut self) -> Result<u64, Trouble> {
        if !self.wants_path && self.layers.len() == 2 + usize::from(self.forgets) {
            self.layers.rotate_left(1);
            self.layers.last_mut().into_iter().for_each(KeyLayer::clear);
            self.gone += 1;
        } else {
            self.layers.push(KeyLayer::new(self.layers.allowance(), self.seen.span(), 1))?;
        }
        // Between layers, all processes rebuild their tables at once. Within one, each would wait for the others.
        let count = std::mem::take(&mut self.in_next);
        self.thin_out(count as usize);
        self.seen.expect(count as usize)?;
        Ok(count)
    }

    fn read(&self, depth: usize, place: &mut usize, keys: &mut Vec<u64>, wanted: usize) -> bool {
        let layer = self.layers[depth - self.gone].keys();
        while *place < layer.words.len() && keys.len() < wanted {
            let Ok(()) = layer.visit::<Infallible>(*place, |key| {
                keys.push(key);
                Ok(())
            });
            *place += 1;
        }
        *place < layer.words.len()
    }
}

/// Keys of several words, in the order they came. A layer is a stretch of them.
pub struct Wide {
    seen: Interner<Words<Unpacked>>,
    /// Where each layer begins.
    bounds: Buffer<usize>,
    /// Kept, so that a key allocates nothing.
    key: Vec<u64>,
}

/// Keys of this width are their own packing.
struct Unpacked(usize);

impl Pack for Unpacked {
    type Value = Vec<u64>;

    fn words(&self) -> usize {
        self.0
    }

    fn pack(&self, key: &Vec<u64>, words: &mut [u64]) -> bool {
        words.copy_from_slice(key);
        true
    }

    fn unpack(&self, words: &[u64]) -> Vec<u64> {
        words.into()
    }
}

impl Wide {
    pub fn new(width: usize, allowance: &Allowance) -> Result<Self, Trouble> {
        let seen = Interner::new(Words::new(&Arc::new(Unpacked(width)), allowance))?;
        Ok(Self { seen, bounds: Buffer::zeroed(allowance, 1)?, key: vec![0; width] })
    }
}

impl Holding for Wide {
    fn admit(&mut self, keys: &mut [u64]) -> Result<(), Trouble> {
        let width = self.key.len();
        for keys in keys.chunks(BATCH * width) {
            let hashes = Vec::from_iter(keys.chunks_exact(width).map(|key| self.seen.hash(key)));
            self.seen.warm_up(&hashes);
            for (at, key) in keys.chunks_exact(width).enumerate() {
                self.seen.look_ahead(&hashes, at);
                self.key.copy_from_slice(key);
                self.seen.number(&self.key, hashes[at])?;
            }
        }
        Ok(())
    }

    fn turn(&mut self) -> Result<u64, Trouble> {
        let (begun, len) = (self.bounds[self.bounds.len() - 1], self.seen.arena.len());
        self.bounds.push(len).map(|()| (len - begun) as u64)
    }

    fn read(&self, depth: usize, place: &mut usize, keys: &mut Vec<u64>, wanted: usize) -> bool {
        let (first, len) = (self.bounds[depth], self.bounds[depth + 1] - self.bounds[depth]);
        while *place < len && keys.len() < wanted {
            keys.extend_from_slice(self.seen.arena.key(first + *place));
            *place += 1;
        }
        *place < len
    }
}
