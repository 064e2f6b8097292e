//! Many layers of keys, end to end.

use super::key_layer::Keys;
use crate::error::Abort;
use crate::limits::{Budget, Buffer};

pub struct LayerLog {
    words: Buffer<u64>,
    /// Where each layer ends, doubled, plus one if it is a bitmap.
    ends: Buffer<usize>,
}

impl LayerLog {
    pub fn new(budget: &Budget) -> Self {
        Self { words: Buffer::new(budget), ends: Buffer::new(budget) }
    }

    pub fn push(&mut self, layer: Keys) -> Result<(), Abort> {
        self.words.extend_from_slice(layer.words)?;
        self.ends.push(self.words.len() * 2 + usize::from(layer.dense))
    }

    pub fn push_list(&mut self, words: &[u64]) -> Result<(), Abort> {
        self.push(Keys { words, dense: false })
    }

    pub fn layer(&self, index: usize) -> Keys<'_> {
        let start = index.checked_sub(1).map_or(0, |before| self.ends[before] / 2);
        let (end, dense) = (self.ends[index] / 2, self.ends[index] % 2 == 1);
        Keys { words: &self.words[start..end], dense }
    }
}
