//! A set of ids, as a bitmap that grows to hold the largest.

use crate::error::Abort;
use crate::limits::{Budget, Buffer};

pub struct IdSet(Buffer<u64>);

impl IdSet {
    pub fn new(budget: &Budget) -> Self {
        Self(Buffer::new(budget))
    }

    #[inline]
    pub fn contains(&self, id: u32) -> bool {
        self.0.get(id as usize / 64).is_some_and(|bits| bits >> (id % 64) & 1 == 1)
    }

    /// Returns whether `id` is new.
    #[inline]
    pub fn insert(&mut self, id: u32) -> Result<bool, Abort> {
        let (word, bit) = (id as usize / 64, 1 << (id % 64));
        if word >= self.0.len() {
            self.0.extend(std::iter::repeat_n(0, word + 1 - self.0.len()))?;
        }
        let bits = self.0[word];
        self.0[word] = bits | bit;
        Ok(bits & bit == 0)
    }

    /// Inserts `ids`, and adds those that are new to `out`.
    pub fn push_new(&mut self, ids: &[u32], out: &mut Buffer<u32>) -> Result<(), Abort> {
        ids.iter().try_for_each(|&id| if self.insert(id)? { out.push(id) } else { Ok(()) })
    }
}
