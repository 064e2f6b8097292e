//! The keys of one layer: a list while they are few, a bitmap once they are many.

use crate::error::Trouble;
use crate::limits::{Allowance, Buffer};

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
    /// Without a `span` it stays a list. With one, it turns dense at a key for each `thinnest` words.
    pub fn new(allowance: &Allowance, span: Option<usize>, thinnest: usize) -> Self {
        let (list, bitmap) = (Buffer::new(allowance), Buffer::new(allowance));
        let longest = span.map_or(usize::MAX, |span| span / thinnest);
        Self { list, bitmap, dense: false, span: span.unwrap_or(0), longest }
    }

    #[inline(always)]
    pub fn keys(&self) -> Keys<'_> {
        Keys { words: if self.dense { &self.bitmap } else { &self.list }, dense: self.dense }
    }

    #[inline]
    pub fn extend(&mut self, keys: &[u64], may_reorder: bool) -> Result<(), Trouble> {
        if may_reorder && !self.dense && self.list.len() + keys.len() > self.longest {
            if self.bitmap.is_empty() {
                self.bitmap = Buffer::zeroed(self.list.allowance(), self.span as u64)?;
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

impl Keys<'_> {
    /// Shows the keys that the word at `place` stands for.
    #[inline(always)]
    pub fn visit<E>(self, place: usize, mut each: impl FnMut(u64) -> Result<(), E>) -> Result<(), E> {
        // A listed key is a bitmap of one bit, so that `each` is compiled once.
        let (base, mut bits) =
            if self.dense { (place as u64 * 64, self.words[place]) } else { (self.words[place], 1) };
        while bits != 0 {
            each(base + u64::from(bits.trailing_zeros()))?;
            bits &= bits - 1;
        }
        Ok(())
    }
}
