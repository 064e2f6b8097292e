//! The types that hold a state's words. Each compiles a kernel, so they are few.

use std::hash::Hash;
use std::marker::PhantomData;
use std::sync::Arc;

use fewest::pack::Pack;
use fewest::{Fingerprint, Search, SyncSpace};

use super::rank::WordRank;
use super::word::Word;
use crate::model::Model;

/// The words of a state that needs no allocation.
pub const FEW_WORDS: usize = 4;

pub trait State: Clone + Eq + Hash + Send + Sync + 'static {
    fn from_words(words: &[u64]) -> Self;

    /// `count` is how many the layout has.
    fn words(&self, count: usize) -> &[u64];

    /// Adds the stores that only this type allows.
    fn add_stores<'a, P: SyncSpace<State = Self>>(search: Search<'a, P>, _: &Model) -> Search<'a, P> {
        search
    }
}

impl State for Word {
    #[inline(always)]
    fn from_words(words: &[u64]) -> Self {
        Self(words[0])
    }

    #[inline(always)]
    fn words(&self, _: usize) -> &[u64] {
        std::slice::from_ref(&self.0)
    }

    fn add_stores<'a, P: SyncSpace<State = Self>>(mut search: Search<'a, P>, model: &Model) -> Search<'a, P> {
        let permutations = model.permutations;
        if let Some(rank) = WordRank::new(&model.program.layout, permutations) {
            search = search.ranked(rank);
        }
        match permutations {
            Some(permutations) if permutations.suits_blocks => search.permutation_blocks(permutations.labels),
            _ => search,
        }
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
