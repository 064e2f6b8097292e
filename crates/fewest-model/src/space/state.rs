//! The types that hold a state's words. Each compiles every search again, so they are few.

use std::hash::Hash;
use std::marker::PhantomData;
use std::sync::Arc;

use fewest::pack::Pack;
use fewest::{Digits, Fingerprint, Search};

use super::Instance;
use super::rank::Numbering;

/// The words of a state that needs no allocation.
pub const FEW_WORDS: usize = 4;

pub trait State: Clone + Eq + Hash + Send + Sync + 'static {
    fn from_words(words: &[u64]) -> Self;

    /// `count` is how many the layout has.
    fn words(&self, count: usize) -> &[u64];

    /// Adds the stores that only this type allows.
    fn offer_more<'a, 'm>(
        search: Search<'a, Instance<'m, Self>>,
        _: &Instance<'m, Self>,
    ) -> Search<'a, Instance<'m, Self>> {
        search
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Word(pub u64);

impl State for Word {
    #[inline(always)]
    fn from_words(words: &[u64]) -> Self {
        Self(words[0])
    }

    #[inline(always)]
    fn words(&self, _: usize) -> &[u64] {
        std::slice::from_ref(&self.0)
    }

    fn offer_more<'a, 'm>(
        mut search: Search<'a, Instance<'m, Self>>,
        instance: &Instance<'m, Self>,
    ) -> Search<'a, Instance<'m, Self>> {
        let arrangement = instance.model.arrangement;
        if let Some(numbering) = Numbering::new(&instance.model.program.layout, arrangement) {
            search = search.ranked(numbering);
        }
        match arrangement {
            Some(arrangement) if arrangement.is_free => search.permutation_blocks(arrangement.labels),
            _ => search,
        }
    }
}

/// Cells of four bits, as an [`Arrangement`](super::facts::Arrangement) has.
impl Digits for Word {
    #[inline(always)]
    fn zeros(_: usize) -> Self {
        Self(0)
    }

    #[inline(always)]
    fn holds(len: usize, largest: u64) -> bool {
        len <= 16 && largest < 16
    }

    #[inline(always)]
    fn digit(&self, index: usize) -> u64 {
        self.0 >> (4 * index) & 15
    }

    #[inline(always)]
    fn set_digit(&mut self, index: usize, digit: u64) {
        self.0 = self.0 & !(15 << (4 * index)) | digit << (4 * index);
    }
}

impl State for [u64; FEW_WORDS] {
    #[inline(always)]
    fn from_words(words: &[u64]) -> Self {
        std::array::from_fn(|index| words.get(index).copied().unwrap_or(0))
    }

    #[inline(always)]
    fn words(&self, count: usize) -> &[u64] {
        &self[..count]
    }
}

/// Shared, since each move keeps the state that it was made from.
impl State for Arc<[u64]> {
    #[inline]
    fn from_words(words: &[u64]) -> Self {
        words.into()
    }

    #[inline]
    fn words(&self, _: usize) -> &[u64] {
        self
    }
}

/// A state is packed already.
pub struct Packing<S> {
    pub words: usize,
    pub state: PhantomData<S>,
}

impl<S: State> Pack for Packing<S> {
    type Value = S;

    #[inline(always)]
    fn words(&self) -> usize {
        self.words
    }

    #[inline(always)]
    fn pack(&self, state: &S, words: &mut [u64]) -> bool {
        words.iter_mut().zip(state.words(self.words)).for_each(|(word, &value)| *word = value);
        true
    }

    #[inline(always)]
    fn unpack(&self, words: &[u64]) -> S {
        S::from_words(words)
    }

    fn fingerprint(&self) -> Option<Fingerprint> {
        Some(Fingerprint::new("model cells end to end").numbers([self.words as u64]))
    }
}
