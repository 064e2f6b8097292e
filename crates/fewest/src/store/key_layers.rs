//! The visited set and the layers of a breadth-first search over keys of one word.

use std::ops::Range;

use super::key_layer::{KeyLayer, Keys};
use super::key_set::KeySet;
use super::layer_log::LayerLog;
use super::marks::{Marks, mark};
use super::visited::{Batch, Visited};
use crate::error::Abort;
use crate::limits::{Budget, Buffer};

/// Making the moves of fewer places than this again is not worth a hint.
const HINTED: usize = 64;

/// What is kept to find the way back, in place of parents.
pub enum PathData {
    None,
    /// Only for ranks, and moves that can be undone.
    Marks(Marks),
    /// Every layer.
    Log(LayerLog),
}

pub struct KeyLayers {
    seen: KeySet,
    /// Where moves can be undone, none leads further back than this layer, so a table may drop the rest.
    previous: Option<Box<KeyLayer>>,
    /// Boxed, as they are swapped for each layer, however thin.
    current: Box<KeyLayer>,
    next: Box<KeyLayer>,
    /// The depth of `next`.
    depth: usize,
    path_data: PathData,
}

impl KeyLayers {
    pub fn new(seen: KeySet, path_data: PathData, is_reversible: bool, budget: &Budget) -> Self {
        // A bitmap is read in rank order, which suits the cache even when it is sparse. But a layer that
        // is to be kept takes the smaller form.
        let sparsest = if matches!(path_data, PathData::Log(_)) { 1 } else { 8 };
        let [previous, current, next] =
            [(); 3].map(|()| Box::new(KeyLayer::new(budget, seen.span(), sparsest)));
        let previous = (is_reversible && seen.span().is_none()).then_some(previous);
        Self { seen, previous, current, next, depth: 0, path_data }
    }

    /// Frees all else.
    pub fn take_path_data(&mut self, budget: &Budget) -> PathData {
        let empty = Self::new(KeySet::Bitmap(Buffer::new(budget)), PathData::None, false, budget);
        std::mem::replace(self, empty).path_data
    }

    /// Whether a layer may be a bitmap, which loses the order in which its keys came.
    pub fn reorders(&self) -> bool {
        self.seen.span().is_some()
    }
}

impl Visited for KeyLayers {
    type Word = u64;

    fn places(&self) -> usize {
        self.current.keys().words.len()
    }

    fn read<'k>(&'k self, run: &mut Range<usize>, wanted: usize, scratch: &'k mut Vec<u64>) -> &'k [u64] {
        self.current.keys().read(run, wanted, scratch)
    }

    fn prepare(&self, batch: &mut Batch<u64>, first: usize, _: &[usize]) -> Result<(), Abort> {
        batch.first.get_or_insert(first);
        Ok(())
    }

    fn drop_seen(&self, batch: &mut Batch<u64>, from: usize) {
        let kept = self.seen.partition_unseen(&mut batch.keys[from..]);
        batch.keys.truncate(from + kept);
    }

    fn insert<'k>(&'k mut self, batch: &'k mut Batch<u64>) -> Result<&'k [u64], Abort> {
        if let Some(previous) = &self.previous {
            self.seen.evict(
                batch.keys.len(),
                [previous, &self.current, &self.next].map(|layer| layer.keys().words),
            );
        }
        let count = self.seen.insert(&mut batch.keys)?;
        let new = &batch.keys[..count];
        if let (PathData::Log(log), Some(first @ HINTED..), Keys { words, dense: false }) =
            (&mut self.path_data, batch.first, self.next.keys())
            && count > 0
        {
            log.hint(words.len(), first)?;
        }
        // The starts stay a list, and so in order.
        self.next.extend(new, self.depth > 0)?;
        if let PathData::Marks(marks) = &mut self.path_data {
            marks.set_all(new, mark(self.depth));
        }
        Ok(new)
    }

    fn next_layer(&mut self) -> Result<(), Abort> {
        if let Some(previous) = &mut self.previous {
            std::mem::swap(previous, &mut self.current);
        }
        std::mem::swap(&mut self.current, &mut self.next);
        self.next.clear();
        self.depth += 1;
        if let PathData::Log(log) = &mut self.path_data {
            log.push(self.current.keys())?;
        }
        Ok(())
    }
}
