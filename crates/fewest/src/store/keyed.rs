//! Breadth-first search over states that fit in one word, by packing or by rank.

use std::sync::Arc;

use super::key_layer::KeyLayer;
use super::trail::mark;
use super::{KeySet, Trail, Visited, walk_back};
use crate::Space;
use crate::error::{Halt, Trouble};
use crate::limits::{Allowance, Buffer, Watch};
use crate::pack::Pack;

/// Turns states into one-word keys and back.
pub trait Keying {
    type State: Eq;

    fn key(&self, state: &Self::State) -> Option<u64>;

    fn state(&self, key: u64) -> Self::State;

    /// Writes the key of each state, or returns `None`.
    #[inline(always)]
    fn keys(&self, states: &[Self::State], keys: &mut [u64]) -> Option<()> {
        for (state, key) in states.iter().zip(keys) {
            *key = self.key(state)?;
        }
        Some(())
    }
}

/// A packing that takes one word.
pub struct OneWord<P>(pub Arc<P>);

impl<P: Pack<Value: Eq>> Keying for OneWord<P> {
    type State = P::Value;

    #[inline(always)]
    fn key(&self, state: &P::Value) -> Option<u64> {
        let mut key = [0];
        self.0.pack(state, &mut key).then_some(key[0])
    }

    #[inline(always)]
    fn state(&self, key: u64) -> P::Value {
        self.0.unpack(&[key])
    }
}

/// Successors wait whole, and get their keys together, in a loop that can use vector instructions.
pub struct Batch<T> {
    keys: Buffer<u64>,
    states: Buffer<T>,
}

pub struct Keyed<K> {
    keying: K,
    seen: KeySet,
    /// Where moves can be undone, none leads further back than this layer, so a table may drop the rest.
    previous: Option<KeyLayer>,
    current: KeyLayer,
    next: KeyLayer,
    /// The depth of `next`.
    depth: usize,
    trail: Trail,
    allowance: Allowance,
}

impl<K: Keying> Keyed<K> {
    pub fn new(keying: K, seen: KeySet, trail: Trail, reversible: bool, allowance: &Allowance) -> Self {
        // A bitmap is visited in rank order, which suits the cache even when it is thin. But a layer that
        // is to be kept takes the smaller form.
        let thinnest = if matches!(trail, Trail::Log { .. }) { 1 } else { 8 };
        let [previous, current, next] = [(); 3].map(|()| KeyLayer::new(allowance, seen.span(), thinnest));
        let previous = (reversible && seen.span().is_none()).then_some(previous);
        Self { keying, seen, previous, current, next, depth: 0, trail, allowance: allowance.clone() }
    }

    #[inline(always)]
    fn make_keys(&self, Batch { keys, states }: &mut Batch<K::State>) -> Result<(), Trouble> {
        let made = keys.len();
        keys.extend(std::iter::repeat_n(0, states.len()))?;
        self.keying.keys(states, &mut keys[made..]).ok_or(Trouble::ENCODING)?;
        states.clear();
        Ok(())
    }
}

impl<K: Keying> Visited for Keyed<K> {
    type State = K::State;
    type Batch = Batch<K::State>;

    fn batch(&self) -> Batch<K::State> {
        Batch { keys: Buffer::new(&self.allowance), states: Buffer::new(&self.allowance) }
    }

    #[inline(always)]
    fn batch_len(batch: &Batch<K::State>) -> usize {
        batch.keys.len() + batch.states.len()
    }

    fn places(&self) -> usize {
        self.current.keys().words.len()
    }

    #[inline(always)]
    fn visit<E>(&self, place: usize, mut each: impl FnMut(&K::State) -> Result<(), E>) -> Result<(), E> {
        self.current.keys().visit(
            place,
            #[inline(always)]
            |key| each(&self.keying.state(key)),
        )
    }

    #[inline(always)]
    fn stage(&self, batch: &mut Batch<K::State>, state: K::State, _: usize) -> Result<(), Trouble> {
        batch.states.push(state)
    }

    #[inline(always)]
    fn sift(&self, batch: &mut Batch<K::State>, from: usize) -> Result<(), Trouble> {
        self.make_keys(batch).inspect_err(|_| batch.keys.truncate(from))?;
        let kept = self.seen.sift(&mut batch.keys[from..]);
        batch.keys.truncate(from + kept);
        Ok(())
    }

    #[inline(always)]
    fn admit(
        &mut self,
        batch: &mut Batch<K::State>,
        inspect: Option<impl FnMut(&K::State)>,
    ) -> Result<usize, Trouble> {
        self.make_keys(batch)?;
        if let Some(previous) = &self.previous {
            self.seen.thin_out(
                batch.keys.len(),
                [previous, &self.current, &self.next].map(|layer| layer.keys().words),
            );
        }
        let count = self.seen.insert(&mut batch.keys)?;
        let fresh = &batch.keys[..count];
        // The starts stay a list, and so in order.
        self.next.extend(fresh, self.depth > 0)?;
        if let Trail::Marks(marks) = &mut self.trail {
            let mark = u64::from(mark(self.depth));
            fresh.iter().for_each(|&key| marks[key as usize / 32] |= mark << (key % 32 * 2));
        }
        if let Some(mut inspect) = inspect {
            fresh.iter().for_each(|&key| inspect(&self.keying.state(key)));
        }
        batch.keys.clear();
        Ok(count)
    }

    fn turn(&mut self) -> Result<(), Trouble> {
        if let Some(previous) = &mut self.previous {
            std::mem::swap(previous, &mut self.current);
        }
        std::mem::swap(&mut self.current, &mut self.next);
        self.next.clear();
        self.depth += 1;
        if let Trail::Log { log, .. } = &mut self.trail {
            log.push(self.current.keys())?;
        }
        Ok(())
    }

    fn trace<S: Space<State = K::State>>(
        &self,
        space: &S,
        end: K::State,
        depth: usize,
        watch: &mut Watch<S::Cost>,
    ) -> Result<Buffer<K::State>, Halt<S>> {
        match &self.trail {
            Trail::None => Err(Trouble::RETRACE.into()),
            Trail::Marks(marks) => walk_back(space, end, depth, watch, |state| {
                self.keying.key(state).map_or(0, |key| (marks[key as usize / 32] >> (key % 32 * 2)) as u8 & 3)
            }),
            Trail::Log { log, in_move_order: false } => log.any_path(&self.keying, space, end, depth, watch),
            Trail::Log { log, in_move_order: true } => log.first_path(&self.keying, space, end, depth, watch),
        }
    }
}
