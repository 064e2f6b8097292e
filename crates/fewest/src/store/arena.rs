//! Rows of states, whole or packed.

use std::hash::Hash;
use std::sync::Arc;

use crate::cpu;
use crate::error::Trouble;
use crate::limits::{Allowance, Buffer};
use crate::pack::Pack;

/// A growing list of states, each of which can be compared and hashed where it lies.
pub trait Arena {
    type State: Clone;
    type Key: Eq + Hash + ?Sized;

    /// Another arena of the same kind.
    fn empty(&self) -> Self;
    fn allowance(&self) -> &Allowance;
    fn len(&self) -> usize;
    fn push(&mut self, state: Self::State) -> Result<(), Trouble>;
    fn append(&mut self, other: &mut Self) -> Result<(), Trouble>;
    /// Moves an item to an earlier place, or the same one. What is left at `from` is of no use.
    fn shift(&mut self, from: usize, to: usize);
    fn truncate(&mut self, len: usize);
    fn prefetch(&self, at: usize);
    fn key(&self, at: usize) -> &Self::Key;
    fn has_key(&self, at: usize, key: &Self::Key) -> bool;
    /// Shows the key that `state` would have, if it fits.
    fn with_key<R>(&self, state: &Self::State, read: impl FnOnce(&Self::Key) -> R) -> Option<R>;
    fn with_state<R>(&self, at: usize, read: impl FnOnce(&Self::State) -> R) -> R;
}

/// States as they are.
pub struct Whole<T>(Buffer<T>);

impl<T> Whole<T> {
    pub fn new(allowance: &Allowance) -> Self {
        Self(Buffer::new(allowance))
    }
}

impl<T: Clone + Eq + Hash> Arena for Whole<T> {
    type State = T;
    type Key = T;

    fn empty(&self) -> Self {
        Self::new(self.allowance())
    }

    fn allowance(&self) -> &Allowance {
        self.0.allowance()
    }

    #[inline(always)]
    fn len(&self) -> usize {
        self.0.len()
    }

    #[inline(always)]
    fn push(&mut self, state: T) -> Result<(), Trouble> {
        self.0.push(state)
    }

    fn append(&mut self, other: &mut Self) -> Result<(), Trouble> {
        self.0.append(&mut other.0)
    }

    #[inline(always)]
    fn shift(&mut self, from: usize, to: usize) {
        self.0.swap(from, to);
    }

    fn truncate(&mut self, len: usize) {
        self.0.truncate(len);
    }

    #[inline(always)]
    fn prefetch(&self, at: usize) {
        cpu::prefetch(&self.0, at);
    }

    #[inline(always)]
    fn key(&self, at: usize) -> &T {
        &self.0[at]
    }

    #[inline(always)]
    fn has_key(&self, at: usize, key: &T) -> bool {
        self.0[at] == *key
    }

    #[inline(always)]
    fn with_key<R>(&self, state: &T, read: impl FnOnce(&T) -> R) -> Option<R> {
        Some(read(state))
    }

    #[inline(always)]
    fn with_state<R>(&self, at: usize, read: impl FnOnce(&T) -> R) -> R {
        read(&self.0[at])
    }
}

/// States packed in words.
pub struct Words<P> {
    pack: Arc<P>,
    words: Buffer<u64>,
    len: usize,
}

impl<P> Words<P> {
    pub fn new(pack: &Arc<P>, allowance: &Allowance) -> Self {
        Self { pack: pack.clone(), words: Buffer::new(allowance), len: 0 }
    }
}

impl<P: Pack<Value: Clone>> Arena for Words<P> {
    type State = P::Value;
    type Key = [u64];

    fn empty(&self) -> Self {
        Self::new(&self.pack, self.allowance())
    }

    fn allowance(&self) -> &Allowance {
        self.words.allowance()
    }

    #[inline(always)]
    fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    fn push(&mut self, state: P::Value) -> Result<(), Trouble> {
        let start = self.words.len();
        self.words.extend(std::iter::repeat_n(0, self.pack.words()))?;
        if !self.pack.pack(&state, &mut self.words[start..]) {
            self.words.truncate(start);
            return Err(Trouble::ENCODING);
        }
        self.len += 1;
        Ok(())
    }

    fn append(&mut self, other: &mut Self) -> Result<(), Trouble> {
        self.words.append(&mut other.words)?;
        self.len += std::mem::take(&mut other.len);
        Ok(())
    }

    #[inline(always)]
    fn shift(&mut self, from: usize, to: usize) {
        let width = self.pack.words();
        self.words.copy_within(from * width..(from + 1) * width, to * width);
    }

    fn truncate(&mut self, len: usize) {
        self.len = self.len.min(len);
        self.words.truncate(self.len * self.pack.words());
    }

    #[inline(always)]
    fn prefetch(&self, at: usize) {
        cpu::prefetch(&self.words, at.wrapping_mul(self.pack.words()));
    }

    #[inline(always)]
    fn key(&self, at: usize) -> &[u64] {
        &self.words[at * self.pack.words()..][..self.pack.words()]
    }

    /// Comparing the slices would call `memcmp`, which is slow for a few words.
    #[inline(always)]
    fn has_key(&self, at: usize, key: &[u64]) -> bool {
        self.key(at).iter().zip(key).all(|(one, other)| one == other)
    }

    #[inline(always)]
    fn with_key<R>(&self, state: &P::Value, read: impl FnOnce(&[u64]) -> R) -> Option<R> {
        let (mut narrow, mut wide) = ([0; 8], Vec::new());
        let words = narrow.get_mut(..self.pack.words()).unwrap_or_else(|| {
            wide.resize(self.pack.words(), 0);
            &mut wide
        });
        self.pack.pack(state, words).then(|| read(words))
    }

    #[inline(always)]
    fn with_state<R>(&self, at: usize, read: impl FnOnce(&P::Value) -> R) -> R {
        read(&self.pack.unpack(self.key(at)))
    }
}
