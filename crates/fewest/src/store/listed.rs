//! Breadth-first search over an interner, whose arena is also the queue.

use std::ops::Range;

use super::arena::Arena;
use super::{Interner, Numbering, Visited};
use crate::Space;
use crate::error::{Halt, Trouble};
use crate::limits::{Buffer, Watch};

pub struct Listed<A> {
    seen: Interner<A>,
    /// The ids of the current layer. Those of the next follow.
    layer: Range<usize>,
    /// The id that each state was first reached from, if paths are wanted.
    parents: Option<Buffer<u32>>,
}

pub struct Batch<A> {
    states: A,
    hashes: Buffer<u64>,
    parents: Buffer<u32>,
}

impl<A: Arena> Listed<A> {
    pub fn new(arena: A, paths: bool) -> Result<Self, Trouble> {
        let parents = paths.then(|| Buffer::new(arena.allowance()));
        Ok(Self { seen: Interner::new(arena)?, layer: 0..0, parents })
    }
}

impl<A: Arena> Visited for Listed<A> {
    type State = A::State;
    type Batch = Batch<A>;

    fn batch(&self) -> Batch<A> {
        let allowance = self.seen.arena.allowance();
        Batch {
            states: self.seen.arena.empty(),
            hashes: Buffer::new(allowance),
            parents: Buffer::new(allowance),
        }
    }

    #[inline(always)]
    fn batch_len(batch: &Batch<A>) -> usize {
        batch.hashes.len()
    }

    fn places(&self) -> usize {
        self.layer.len()
    }

    #[inline(always)]
    fn visit<E>(&self, place: usize, each: impl FnMut(&A::State) -> Result<(), E>) -> Result<(), E> {
        self.seen.arena.with_state(self.layer.start + place, each)
    }

    #[inline(always)]
    fn stage(&self, batch: &mut Batch<A>, state: A::State, place: usize) -> Result<(), Trouble> {
        // Room comes first, so that a failure leaves the three lists in step.
        batch.hashes.reserve(1)?;
        batch.parents.reserve(1)?;
        batch.states.push(state)?;
        batch.hashes.push(self.seen.hash(batch.states.key(batch.states.len() - 1)))?;
        batch.parents.push((self.layer.start + place) as u32)
    }

    #[inline(always)]
    fn sift(&self, batch: &mut Batch<A>, from: usize) -> Result<(), Trouble> {
        let mut kept = from;
        self.seen.warm_up(&batch.hashes[from..]);
        for at in from..batch.hashes.len() {
            self.seen.look_ahead(&batch.hashes, at);
            if self.seen.search(batch.hashes[at], batch.states.key(at)).is_err() {
                batch.states.shift(at, kept);
                (batch.hashes[kept], batch.parents[kept]) = (batch.hashes[at], batch.parents[at]);
                kept += 1;
            }
        }
        batch.states.truncate(kept);
        batch.hashes.truncate(kept);
        batch.parents.truncate(kept);
        Ok(())
    }

    #[inline(always)]
    fn admit(
        &mut self,
        batch: &mut Batch<A>,
        inspect: Option<impl FnMut(&A::State)>,
    ) -> Result<usize, Trouble> {
        let Self { seen, parents, .. } = self;
        seen.make_room(batch.hashes.len())?;
        seen.warm_up(&batch.hashes);

        // The whole batch moves to the arena's end, and its new states close up there.
        let first = seen.arena.len();
        seen.arena.append(&mut batch.states)?;
        let mut fresh = 0;
        for (at, &hash) in batch.hashes.iter().enumerate() {
            seen.look_ahead(&batch.hashes, at);
            if let Err(vacancy) = seen.search(hash, seen.arena.key(first + at)) {
                seen.arena.shift(first + at, first + fresh);
                seen.fill(vacancy, hash, first + fresh);
                batch.parents[fresh] = batch.parents[at];
                fresh += 1;
            }
        }
        seen.arena.truncate(first + fresh);

        if let Some(parents) = parents {
            parents.extend(batch.parents[..fresh].iter().copied())?;
        }
        if let Some(mut inspect) = inspect {
            (first..first + fresh).for_each(|id| seen.arena.with_state(id, &mut inspect));
        }
        batch.hashes.clear();
        batch.parents.clear();
        Ok(fresh)
    }

    fn turn(&mut self) -> Result<(), Trouble> {
        self.layer = self.layer.end..self.seen.arena.len();
        Ok(())
    }

    fn trace<S: Space<State = A::State>>(
        &self,
        _: &S,
        end: A::State,
        depth: usize,
        watch: &mut Watch<S::Cost>,
    ) -> Result<Buffer<A::State>, Halt<S>> {
        let parents = self.parents.as_ref().ok_or(Trouble::RETRACE)?;
        let mut id = self.seen.find(&end).ok_or(Trouble::ENCODING)?;
        super::trail::follow(end, depth, watch, &mut |_, _, _| {
            id = parents[id as usize];
            Ok(Some(self.seen.state(id)))
        })
    }
}
