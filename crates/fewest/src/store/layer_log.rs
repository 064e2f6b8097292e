//! Many layers of keys, end to end.

use super::key_layer::Keys;
use crate::error::Abort;
use crate::limits::{Budget, Buffer};

pub struct LayerLog {
    words: Buffer<u64>,
    /// Where each layer ends, doubled, plus one if it is a bitmap.
    ends: Buffer<usize>,
    /// Pairs of a word and a place: no key from that word on has a parent before that place of the layer before.
    hints: Buffer<(usize, usize)>,
}

impl LayerLog {
    pub fn new(budget: &Budget) -> Self {
        Self { words: Buffer::new(budget), ends: Buffer::new(budget), hints: Buffer::new(budget) }
    }

    pub fn push(&mut self, layer: Keys) -> Result<(), Abort> {
        if layer.dense {
            self.hints.truncate(self.hints.partition_point(|&(word, _)| word < self.words.len()));
        }
        self.words.extend_from_slice(layer.words)?;
        self.ends.push(self.words.len() * 2 + usize::from(layer.dense))
    }

    pub fn push_list(&mut self, words: &[u64]) -> Result<(), Abort> {
        self.push(Keys { words, dense: false })
    }

    /// Notes of the next layer, which is a list, that the keys after its first `known` were made from the places
    /// from `first` on.
    pub fn hint(&mut self, known: usize, first: usize) -> Result<(), Abort> {
        self.hints.push((self.words.len() + known, first))
    }

    pub fn layer(&self, index: usize) -> Keys<'_> {
        let (end, dense) = (self.ends[index] / 2, self.ends[index] % 2 == 1);
        Keys { words: &self.words[self.start(index)..end], dense }
    }

    /// The place in a layer before which `child`, of the next layer, has no parent.
    pub fn first_parent_place(&self, index: usize, child: u64) -> usize {
        let hint = || {
            let (start, end) = (self.start(index + 1), self.ends.get(index + 1)? / 2);
            let hints = &self.hints[self.hints.partition_point(|&(word, _)| word < start)..];
            let hints = Some(&hints[..hints.partition_point(|&(word, _)| word < end)])
                .filter(|hints| !hints.is_empty())?;
            let place = start + self.words[start..end].iter().position(|&key| key == child)?;
            hints[..hints.partition_point(|&(word, _)| word <= place)].last()
        };
        hint().map_or(0, |&(_, first)| first)
    }

    fn start(&self, index: usize) -> usize {
        index.checked_sub(1).map_or(0, |before| self.ends[before] / 2)
    }
}
