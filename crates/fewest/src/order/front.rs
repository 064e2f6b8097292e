//! One side of a cheapest-first search: what it has reached, and what it will expand next.

use super::moves::neighbours;
use super::queue::{Entry, Queue};
use crate::error::{Halt, Trouble};
use crate::limits::{Allowance, Buffer};
use crate::store::{Numbering, Records};
use crate::{Cost, Costs, Space};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Heading {
    Forward,
    /// Forward, by cost plus estimate.
    Guided,
    Backward,
}

pub struct Front<S: Space> {
    pub records: Records<S::Cost>,
    pub reached: u64,
    /// The entry with the least key, already out of the queue. `None` once the side is exhausted.
    pub top: Option<Entry<S::Cost>>,
    queue: Queue<S::Cost>,
    pub heading: Heading,
    costs: Costs,
    /// States that a move reached at more than the cost type holds. A cheaper way may yet be found.
    overflowed: Buffer<u32>,
    /// Neighbours whose slots in a hash table are loading.
    waiting: Buffer<(S::State, S::Cost, u64)>,
}

impl<S: Space> Front<S> {
    pub fn new(space: &S, heading: Heading, allowance: &Allowance) -> Self {
        let costs = space.costs();
        let small_steps = heading != Heading::Guided && costs != Costs::Any;
        Self {
            records: Records::new(allowance),
            top: None,
            queue: if small_steps { Queue::deque(allowance) } else { Queue::buckets(allowance) },
            heading,
            costs,
            overflowed: Buffer::new(allowance),
            reached: 0,
            waiting: Buffer::new(allowance),
        }
    }

    pub fn queued(&self) -> usize {
        self.queue.len()
    }

    pub fn plant<N: Numbering<State = S::State>>(
        &mut self,
        space: &S,
        numbering: &mut N,
        starts: &[S::State],
    ) -> Result<(), Trouble> {
        for start in starts {
            let id = numbering.number(start, numbering.approach(start))?;
            let itself = Entry { key: S::Cost::ZERO, cost: S::Cost::ZERO, id };
            self.relax(
                (self.heading == Heading::Guided).then_some(space),
                start,
                id,
                (itself, S::Cost::ZERO),
                &mut |_, _| {},
            )?;
        }
        self.take_top()
    }

    /// Expands `top`, which stands for `state`, and tells of each state that it gives a better cost. It passes
    /// over the moves whose cost `is_worth` rejects.
    ///
    /// A `TWO_WAY` search is never guided and no other goes backward, so each is compiled without the rest.
    #[inline(always)]
    pub fn expand<const TWO_WAY: bool, N: Numbering<State = S::State>>(
        &mut self,
        space: &S,
        numbering: &mut N,
        (top, state): (Entry<S::Cost>, &S::State),
        is_worth: impl Fn(S::Cost) -> bool,
        mut improved: impl FnMut(u32, S::Cost),
    ) -> Result<(), Halt<S>> {
        let (costs, backward) = (self.costs, TWO_WAY && self.heading == Heading::Backward);
        let guide = (!TWO_WAY && self.heading == Heading::Guided).then_some(space);
        neighbours(
            (space, costs, backward),
            state,
            #[inline(always)]
            |next, step| {
                if !is_worth(step) {
                    return Ok(());
                }
                let hint = numbering.approach(&next);
                if N::SEARCHES {
                    return self.waiting.push((next, step, hint));
                }
                self.relax(guide, &next, numbering.number(&next, hint)?, (top, step), &mut improved)
            },
        )?;
        while N::SEARCHES
            && let Some((next, step, hint)) = self.waiting.pop()
        {
            self.relax(guide, &next, numbering.number(&next, hint)?, (top, step), &mut improved)?;
        }
        Ok(self.take_top()?)
    }

    /// The states from a start to `id`, by the cheapest way found.
    pub fn states_to<N: Numbering<State = S::State>>(
        &self,
        id: u32,
        numbering: &N,
        allowance: &Allowance,
    ) -> Result<Buffer<S::State>, Trouble> {
        let mut states = Buffer::new(allowance);
        self.records.lineage(id).try_for_each(|id| states.push(numbering.state(id)))?;
        states.reverse();
        Ok(states)
    }

    /// Fails if this side, now exhausted, passed over a state for want of a wider cost type.
    pub fn require_complete(&self) -> Result<(), Trouble> {
        let missed = |&id: &u32| self.records.cost(id).is_none();
        if self.overflowed.iter().any(missed) { Err(Trouble::OVERFLOW) } else { Ok(()) }
    }

    /// Queues a state if this way to it is the cheapest so far, even if it was expanded before, as an
    /// inconsistent estimate can require.
    #[inline(always)]
    fn relax(
        &mut self,
        guide: Option<&S>,
        state: &S::State,
        id: u32,
        (parent, step): (Entry<S::Cost>, S::Cost),
        improved: &mut impl FnMut(u32, S::Cost),
    ) -> Result<(), Trouble> {
        let Some(cost) = parent.cost.checked_add(step) else { return self.overflowed.push(id) };
        let record = self.records.entry(id)?;
        if !record.is_dearer_than(cost) {
            return Ok(());
        }
        let key = match guide {
            Some(space) => match space.estimate(state).bound().map(|to_go| cost.checked_add(to_go)) {
                // No solution costs less than the parent's key, so keys need never fall.
                Some(Some(key)) => Some(key.max(parent.key)),
                Some(None) => return self.overflowed.push(id),
                // Hopeless: recorded, so that it is not estimated again, but never expanded.
                None => None,
            },
            None => Some(cost),
        };
        self.reached += u64::from(record.set(cost, parent.id));
        improved(id, cost);
        let Some(key) = key else { return Ok(()) };
        self.queue.push(Entry { key, cost, id })
    }

    /// An entry is stale if its state has since been reached more cheaply.
    #[inline(always)]
    fn take_top(&mut self) -> Result<(), Trouble> {
        self.top = None;
        while self.top.is_none() && self.queue.len() > 0 {
            self.queue.pop(
                #[inline(always)]
                |key, cost, id| {
                    if self.records.cost(id) == Some(cost) {
                        self.top = Some(Entry { key, cost, id });
                    }
                },
            )?;
        }
        Ok(())
    }
}
