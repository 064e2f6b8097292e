//! The ids of states.

use std::hash::Hash;
use std::ops::Range;
use std::slice;
use std::sync::Arc;

use super::codec::{Codec, Ranking};
use crate::error::Abort;
use crate::limits::{Budget, Buffer};
use crate::rank::Rank;
use crate::store::{Intern, Interner, key_interner};

/// Gives each state an id below `u32::MAX`.
pub trait Registry<T> {
    /// Whether ids are computed and not stored, so that [`find`](Self::find) can number a new state.
    const IS_RANK: bool = false;

    /// Adds the id of each of `states` to `ids`.
    fn register(&mut self, states: &[T], ids: &mut Buffer<u32>) -> Result<(), Abort>;

    /// The id of `state`, if it has one.
    fn find(&self, state: &T) -> Option<u32>;

    fn state(&self, id: u32) -> T;

    /// Replaces `states` by those of `ids`.
    #[inline(never)]
    fn gather(&self, ids: &[u32], states: &mut Buffer<T>) -> Result<(), Abort> {
        states.clear();
        states.extend(ids.iter().map(|&id| self.state(id)))
    }

    /// The states of `ids`, which may be put in `scratch`.
    fn states<'s>(&'s self, _ids: Range<usize>, _scratch: &'s mut Buffer<T>) -> Result<&'s [T], Abort> {
        unreachable!("ranks do not come in runs")
    }

    /// Frees what finds the id of a state.
    fn drop_index(&mut self) {}
}

/// Numbers whole states as they come.
pub type StateRegistry<T> = Interner<T, 1>;

impl<T: Clone + Eq + Hash> Registry<T> for StateRegistry<T> {
    fn register(&mut self, states: &[T], ids: &mut Buffer<u32>) -> Result<(), Abort> {
        self.intern(states, ids)
    }

    fn find(&self, state: &T) -> Option<u32> {
        Intern::find(self, slice::from_ref(state))
    }

    #[inline]
    fn state(&self, id: u32) -> T {
        self.key(id)[0].clone()
    }

    fn states<'s>(&'s self, ids: Range<usize>, _: &'s mut Buffer<T>) -> Result<&'s [T], Abort> {
        Ok(self.keys(ids))
    }

    fn drop_index(&mut self) {
        self.drop_table();
    }
}

/// Numbers keys as they come.
pub struct KeyRegistry<'a, T> {
    codec: Arc<dyn Codec<T> + 'a>,
    interner: Box<dyn Intern<u64> + Send + Sync>,
    keys: Buffer<u64>,
}

impl<'a, T> KeyRegistry<'a, T> {
    pub fn new(codec: Arc<dyn Codec<T> + 'a>, budget: &Budget) -> Result<Self, Abort> {
        Ok(Self { interner: key_interner(codec.width(), budget)?, codec, keys: Buffer::new(budget) })
    }
}

impl<T> Registry<T> for KeyRegistry<'_, T> {
    fn register(&mut self, states: &[T], ids: &mut Buffer<u32>) -> Result<(), Abort> {
        self.keys.clear();
        self.codec.append(states, &mut self.keys)?;
        self.interner.intern(&self.keys, ids)
    }

    fn find(&self, state: &T) -> Option<u32> {
        // Most keys fit on the stack.
        match [0; 8].get_mut(..self.codec.width()) {
            Some(key) => self.codec.encode(slice::from_ref(state), key).then(|| self.interner.find(key))?,
            None => self.interner.find(&self.codec.keys(slice::from_ref(state))?),
        }
    }

    #[inline]
    fn state(&self, id: u32) -> T {
        self.codec.state(self.interner.key(id))
    }

    fn states<'s>(&'s self, ids: Range<usize>, scratch: &'s mut Buffer<T>) -> Result<&'s [T], Abort> {
        scratch.clear();
        self.codec.decode(self.interner.keys(ids), scratch)?;
        Ok(scratch)
    }

    fn drop_index(&mut self) {
        self.keys.release();
        self.interner.drop_table();
    }
}

/// For a count that fits in 32 bits.
impl<R: Rank> Registry<R::Value> for Arc<Ranking<R>> {
    const IS_RANK: bool = true;

    fn register(&mut self, states: &[R::Value], ids: &mut Buffer<u32>) -> Result<(), Abort> {
        states.iter().try_for_each(|state| ids.push(self.find(state).ok_or(Abort::ENCODING)?))
    }

    #[inline(always)]
    fn find(&self, state: &R::Value) -> Option<u32> {
        self.0.rank(state).filter(|&rank| rank < self.0.count()).map(|rank| rank as u32)
    }

    #[inline(always)]
    fn state(&self, id: u32) -> R::Value {
        self.0.unrank(id.into())
    }
}
