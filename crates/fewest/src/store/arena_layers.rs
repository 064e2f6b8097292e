//! The visited set of a breadth-first search over wide keys or whole states. Its arena is also the queue.

use std::hash::Hash;
use std::ops::Range;

use super::interner::{Intern, Interner};
use super::visited::{Batch, Visited};
use crate::cpu;
use crate::error::Abort;
use crate::limits::{Budget, Buffer};

pub struct ArenaLayers<W, const WIDTH: usize> {
    pub seen: Interner<W, WIDTH>,
    /// The ids of the current layer. Those of the next follow.
    layer: Range<usize>,
    /// The id that each key was first reached from, if paths are wanted.
    parents: Option<Buffer<u32>>,
}

impl<W: Clone + Eq + Hash, const WIDTH: usize> ArenaLayers<W, WIDTH> {
    pub fn new(width: usize, keeps_parents: bool, budget: &Budget) -> Result<Self, Abort> {
        let parents = keeps_parents.then(|| Buffer::new(budget));
        Ok(Self { seen: Interner::new(width, budget)?, layer: 0..0, parents })
    }

    /// The keys from a start to `end`, which lies `depth` moves away. It frees the table to make room.
    pub fn path_to(&mut self, end: &[W], depth: usize) -> Result<Buffer<W>, Abort> {
        let parents = self.parents.as_ref().ok_or(Abort::RETRACE)?;
        let (mut id, mut path) = (self.seen.find(end).ok_or(Abort::ENCODING)?, Buffer::new(parents.budget()));
        self.seen.drop_table();
        path.reserve((depth + 1) * end.len())?;
        for _ in 0..=depth {
            // Each key is reversed here and once more with the whole path.
            path.extend(self.seen.key(id).iter().rev().cloned())?;
            id = parents[id as usize];
        }
        path.reverse();
        Ok(path)
    }
}

impl<W: Clone + Eq + Hash, const WIDTH: usize> Visited for ArenaLayers<W, WIDTH> {
    type Word = W;

    fn places(&self) -> usize {
        self.layer.len()
    }

    fn read<'k>(&'k self, run: &mut Range<usize>, wanted: usize, _: &'k mut Vec<u64>) -> &'k [W] {
        let (first, count) = (self.layer.start + run.start, run.len().min(wanted));
        run.start += count;
        self.seen.keys(first..first + count)
    }

    fn prepare(&self, batch: &mut Batch<W>, first: usize, ends: &[usize]) -> Result<(), Abort> {
        let Batch { keys, hashes, parents, .. } = batch;
        let (width, known, added) = (self.seen.width(), hashes.len(), ends.last().map_or(0, |&end| end));
        // A failure must leave the lists in step.
        hashes
            .reserve(added)
            .and_then(|()| parents.reserve(added))
            .inspect_err(|_| keys.truncate(known * width))?;
        hashes.extend(keys[known * width..].chunks_exact(width).map(|key| self.seen.hash(key)))?;
        if self.parents.is_some() {
            for (&end, parent) in ends.iter().zip(self.layer.start + first..) {
                parents.extend(std::iter::repeat_n(parent as u32, known + end - parents.len()))?;
            }
        }
        Ok(())
    }

    fn drop_seen(&self, Batch { keys, hashes, parents, .. }: &mut Batch<W>, from: usize) {
        let width = self.seen.width();
        let mut kept = from / width;
        cpu::tuned(
            #[inline(always)]
            || {
                self.seen.prefetch_first(&hashes[kept..]);
                for at in from / width..hashes.len() {
                    self.seen.prefetch_ahead(hashes, at);
                    if self.seen.search(hashes[at], &keys[at * width..][..width]).is_err() {
                        (0..width).for_each(|word| keys.swap(at * width + word, kept * width + word));
                        hashes[kept] = hashes[at];
                        if let Some(&parent) = parents.get(at) {
                            parents[kept] = parent;
                        }
                        kept += 1;
                    }
                }
            },
        );
        keys.truncate(kept * width);
        hashes.truncate(kept);
        parents.truncate(kept);
    }

    fn insert<'k>(
        &'k mut self,
        Batch { keys, hashes, parents, .. }: &'k mut Batch<W>,
    ) -> Result<&'k [W], Abort> {
        let first = self.seen.len();
        self.seen.insert_new(keys, hashes, |at, place| {
            if let Some(&parent) = parents.get(at) {
                parents[place] = parent;
            }
        })?;
        if let Some(all) = &mut self.parents {
            all.extend_from_slice(&parents[..self.seen.len() - first])?;
        }
        Ok(self.seen.keys(first..self.seen.len()))
    }

    fn next_layer(&mut self) -> Result<(), Abort> {
        self.layer = self.layer.end..self.seen.len();
        Ok(())
    }
}
