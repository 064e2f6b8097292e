//! Breadth-first search over states that fit in one word, by packing or by rank.

use std::sync::Arc;

use super::key_layer::{KeyLayer, Keys};
use super::trail::{follow, mark};
use super::{KeySet, Trail, Visited, walk_back};
use crate::Space;
use crate::error::{Halt, Trouble};
use crate::limits::{Allowance, Buffer, Watch};
use crate::pack::Pack;

pub struct Keyed<P> {
    pack: Arc<P>,
    seen: KeySet,
    current: KeyLayer,
    next: KeyLayer,
    /// The depth of `next`.
    depth: usize,
    trail: Trail,
    allowance: Allowance,
}

impl<P: Pack<Value: Eq>> Keyed<P> {
    pub fn new(pack: &Arc<P>, seen: KeySet, trail: Trail, allowance: &Allowance) -> Self {
        // A bitmap is visited in rank order, which suits the cache even when it is thin. But a layer that
        // is to be kept takes the smaller form.
        let thinnest = if matches!(trail, Trail::Log(_)) { 1 } else { 8 };
        let [current, next] = [(); 2].map(|()| KeyLayer::new(allowance, seen.span(), thinnest));
        Self { pack: pack.clone(), seen, current, next, depth: 0, trail, allowance: allowance.clone() }
    }

    #[inline(always)]
    fn key(&self, state: &P::Value) -> Option<u64> {
        let mut key = [0];
        self.pack.pack(state, &mut key).then_some(key[0])
    }

    fn parent_in<S: Space<State = P::Value>>(
        &self,
        layer: Keys,
        space: &S,
        child: &S::State,
        watch: &mut Watch<S::Cost>,
    ) -> Result<Option<S::State>, Halt<S>> {
        let mut parent = None;
        for place in 0..layer.words.len() {
            watch.tick(1)?;
            layer.visit(place, |key| {
                let (state, mut leads_there) = (self.pack.unpack(&[key]), false);
                Halt::blame(&state, space.moves(&state, &mut |_, next, _| leads_there |= next == *child))?;
                parent = parent.take().or(leads_there.then_some(state));
                Ok::<_, Halt<S>>(())
            })?;
            if parent.is_some() {
                break;
            }
        }
        Ok(parent)
    }
}

impl<P: Pack<Value: Eq>> Visited for Keyed<P> {
    type State = P::Value;
    type Batch = Buffer<u64>;

    fn batch(&self) -> Buffer<u64> {
        Buffer::new(&self.allowance)
    }

    #[inline(always)]
    fn batch_len(batch: &Buffer<u64>) -> usize {
        batch.len()
    }

    fn places(&self) -> usize {
        self.current.keys().words.len()
    }

    #[inline(always)]
    fn visit<E>(&self, place: usize, mut each: impl FnMut(&P::Value) -> Result<(), E>) -> Result<(), E> {
        self.current.keys().visit(
            place,
            #[inline(always)]
            |key| each(&self.pack.unpack(&[key])),
        )
    }

    #[inline(always)]
    fn stage(&self, batch: &mut Buffer<u64>, state: P::Value, _: usize) -> Result<(), Trouble> {
        batch.push(self.key(&state).ok_or(Trouble::ENCODING)?)
    }

    fn sift(&self, batch: &mut Buffer<u64>, from: usize) {
        let kept = self.seen.sift(&mut batch[from..]);
        batch.truncate(from + kept);
    }

    #[inline(always)]
    fn admit(
        &mut self,
        batch: &mut Buffer<u64>,
        inspect: Option<impl FnMut(&P::Value)>,
    ) -> Result<usize, Trouble> {
        let count = self.seen.insert(batch)?;
        let fresh = &batch[..count];
        self.next.extend(fresh)?;
        if let Trail::Marks(marks) = &mut self.trail {
            let mark = u64::from(mark(self.depth));
            fresh.iter().for_each(|&key| marks[key as usize / 32] |= mark << (key % 32 * 2));
        }
        if let Some(mut inspect) = inspect {
            fresh.iter().for_each(|&key| inspect(&self.pack.unpack(&[key])));
        }
        batch.clear();
        Ok(count)
    }

    fn turn(&mut self) -> Result<(), Trouble> {
        std::mem::swap(&mut self.current, &mut self.next);
        self.next.clear();
        self.depth += 1;
        if let Trail::Log(log) = &mut self.trail {
            log.push(self.current.keys())?;
        }
        Ok(())
    }

    fn trace<S: Space<State = P::Value>>(
        &self,
        space: &S,
        end: P::Value,
        depth: usize,
        watch: &mut Watch<S::Cost>,
    ) -> Result<Buffer<P::Value>, Halt<S>> {
        match &self.trail {
            Trail::None => Err(Trouble::RETRACE.into()),
            Trail::Marks(marks) => walk_back(space, end, depth, watch, |state| {
                self.key(state).map_or(0, |key| (marks[key as usize / 32] >> (key % 32 * 2)) as u8 & 3)
            }),
            Trail::Log(log) => follow(end, depth, watch, |child, depth, watch| {
                self.parent_in(log.layer(depth), space, child, watch)
            }),
        }
    }
}
