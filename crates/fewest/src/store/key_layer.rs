//! The keys of one layer: a list while they are few, a bitmap once they are many.

use std::ops::Range;

use super::visited::{SCAN, Sink};
use crate::cpu;
use crate::error::Abort;
use crate::limits::{Budget, Buffer};

pub struct KeyLayer {
    list: Buffer<u64>,
    bitmap: Buffer<u64>,
    dense: bool,
    /// The length of a bitmap in words, and the longest list to keep in its place.
    span: usize,
    longest: usize,
}

/// A layer's words, wherever they are kept.
#[derive(Clone, Copy)]
pub struct Keys<'a> {
    pub words: &'a [u64],
    pub dense: bool,
}

impl KeyLayer {
    /// Without a `span` it stays a list. With one, it turns dense at a key for each `sparsest` words.
    pub fn new(budget: &Budget, span: Option<usize>, sparsest: usize) -> Self {
        let (list, bitmap) = (Buffer::new(budget), Buffer::new(budget));
        let longest = span.map_or(usize::MAX, |span| span / sparsest);
        Self { list, bitmap, dense: false, span: span.unwrap_or(0), longest }
    }

    #[inline(always)]
    pub fn keys(&self) -> Keys<'_> {
        Keys { words: if self.dense { &self.bitmap } else { &self.list }, dense: self.dense }
    }

    #[inline]
    pub fn extend(&mut self, keys: &[u64], may_reorder: bool) -> Result<(), Abort> {
        if may_reorder && !self.dense && self.list.len() + keys.len() > self.longest {
            if self.bitmap.is_empty() {
                self.bitmap = Buffer::zeroed(self.list.budget(), self.span as u64)?;
            }
            set_bits(&mut self.bitmap, &self.list);
            self.list.release();
            self.dense = true;
        }
        if self.dense {
            set_bits(&mut self.bitmap, keys);
            Ok(())
        } else {
            self.list.extend(keys.iter().copied())
        }
    }

    pub fn clear(&mut self) {
        if std::mem::take(&mut self.dense) {
            self.bitmap.fill(0);
        }
        self.list.clear();
    }
}

#[inline]
fn set_bits(bitmap: &mut [u64], keys: &[u64]) {
    keys.iter().for_each(|&key| bitmap[key as usize / 64] |= 1 << (key % 64));
}

impl<'a> Keys<'a> {
    /// Takes words from the start of `run` until they stand for about `wanted` keys, and returns those keys.
    pub fn read(self, run: &mut Range<usize>, wanted: usize, scratch: &'a mut Vec<u64>) -> &'a [u64] {
        if !self.dense {
            let keys = &self.words[run.start..][..run.len().min(wanted)];
            run.start += keys.len();
            return keys;
        }
        scratch.resize(scratch.len().max(wanted + 64), 0);
        cpu::tuned(
            #[inline(always)]
            || {
                let (keys, mut len, mut place) = (&mut scratch[..], 0, run.start);
                while len < wanted && place < run.end {
                    let mut bits = self.words[place];
                    while bits != 0 {
                        keys[len] = place as u64 * 64 + u64::from(bits.trailing_zeros());
                        (len, bits) = (len + 1, bits & (bits - 1));
                    }
                    place += 1;
                }
                run.start = place;
                &keys[..len]
            },
        )
    }

    /// Shows all the keys.
    pub fn scan(self, each: &mut Sink<'_>) -> Result<(), Abort> {
        self.scan_from(0, each)
    }

    /// Shows the keys of the words from `first` on.
    pub fn scan_from(self, first: usize, each: &mut Sink<'_>) -> Result<(), Abort> {
        let (mut run, mut scratch) = (first..self.words.len(), Vec::new());
        while !run.is_empty() && each(self.read(&mut run, SCAN, &mut scratch))? {}
        Ok(())
    }
}
