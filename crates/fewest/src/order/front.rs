//! One side of a cheapest-first search: what it has reached, and what it will expand next.

use super::moves::{predecessors, successors};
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
    /// The entry with the least key, already out of the queue. `None` once the side is exhausted.
    pub top: Option<Entry<S::Cost>>,
    queue: Queue<S::Cost>,
    pub heading: Heading,
    costs: Costs,
    /// States that a move reached at more than the cost type holds. A cheaper way may yet be found.
    overflowed: Buffer<u32>,
    neighbours: Buffer<(S::State, S::Cost)>,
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
            neighbours: Buffer::new(allowance),
        }
    }

    pub fn waiting(&self) -> usize {
        self.queue.len()
    }

    pub fn plant<N: Numbering<State = S::State>>(
        &mut self,
        space: &S,
        numbering: &mut N,
        starts: &[S::State],
    ) -> Result<(), Trouble> {
        for start in starts {
            let id = numbering.number(start)?;
            self.reach(space, start, Entry { key: S::Cost::ZERO, cost: S::Cost::ZERO, id }, id)?;
        }
        self.take_top();
        Ok(())
    }

    /// Expands `top`, which stands for `state`, and tells of each state that it gives a better cost.
    #[inline(always)]
    pub fn expand<N: Numbering<State = S::State>>(
        &mut self,
        space: &S,
        numbering: &mut N,
        (top, state): (Entry<S::Cost>, &S::State),
        mut improved: impl FnMut(u32, S::Cost),
    ) -> Result<(), Halt<S>> {
        let gather = |next, step| self.neighbours.push((next, step));
        match self.heading {
            Heading::Backward => predecessors(space, self.costs, state, gather)?,
            _ => successors(space, self.costs, state, gather)?,
        }
        while let Some((next, step)) = self.neighbours.pop() {
            let id = numbering.number(&next)?;
            let Some(cost) = top.cost.checked_add(step) else {
                self.overflowed.push(id)?;
                continue;
            };
            if self.reach(space, &next, Entry { key: top.key, cost, id }, top.id)? {
                improved(id, cost);
            }
        }
        self.take_top();
        Ok(())
    }

    /// Fails if this side, now exhausted, passed over a state for want of a wider cost type.
    pub fn require_complete(&self) -> Result<(), Trouble> {
        let missed = |&id: &u32| self.records.cost(id).is_none();
        if self.overflowed.iter().any(missed) { Err(Trouble::OVERFLOW) } else { Ok(()) }
    }

    /// Queues a state if this way to it is the cheapest so far, even if it was expanded before, as an
    /// inconsistent estimate can require. `entry.key` is the parent's: no solution costs less than that.
    #[inline(always)]
    fn reach(
        &mut self,
        space: &S,
        state: &S::State,
        entry: Entry<S::Cost>,
        parent: u32,
    ) -> Result<bool, Trouble> {
        let Entry { key: floor, cost, id } = entry;
        if self.heading != Heading::Guided {
            let better = self.records.improve(id, cost, parent)?;
            if better {
                self.queue.push(Entry { key: cost, cost, id })?;
            }
            return Ok(better);
        }
        if self.records.cost(id).is_some_and(|known| known <= cost) {
            return Ok(false);
        }
        match space.estimate(state).bound().map(|to_go| cost.checked_add(to_go)) {
            Some(Some(key)) => self.queue.push(Entry { key: key.max(floor), cost, id })?,
            Some(None) => return self.overflowed.push(id).map(|()| false),
            // Hopeless: recorded, so that it is not estimated again, but never expanded.
            None => {}
        }
        self.records.improve(id, cost, parent)
    }

    /// An entry is stale if its state has since been reached more cheaply.
    #[inline(always)]
    fn take_top(&mut self) {
        self.top = self.queue.pop();
        while self.top.is_some_and(|entry| self.records.cost(entry.id) != Some(entry.cost)) {
            self.top = self.queue.pop();
        }
    }
}
