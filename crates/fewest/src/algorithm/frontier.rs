//! One side of a best-first search: its open list, and the best way found to each state.

use super::queue::{Entry, Queue};
use crate::cost::Cost;
use crate::error::Abort;
use crate::kernel::Edges;
use crate::limits::{Budget, Buffer};
use crate::outcome::Algorithm;
use crate::space::Costs;
use crate::store::Records;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Order {
    /// Forward, by cost.
    Cost,
    /// Forward, by cost plus heuristic.
    CostPlusHeuristic,
    /// Backward, by cost.
    Backward,
}

impl Order {
    /// That of a one-sided algorithm.
    pub fn of(algorithm: Algorithm) -> Self {
        if algorithm == Algorithm::AStar { Self::CostPlusHeuristic } else { Self::Cost }
    }
}

pub struct Frontier<C: Cost> {
    pub records: Records<C>,
    pub reached: u64,
    /// The entry with the least key, already out of the queue. `None` once the side is exhausted.
    pub top: Option<Entry<C>>,
    pub order: Order,
    open: Queue<C>,
    /// States that a move reached at more than the cost type holds. A cheaper way may yet be found.
    overflowed: Buffer<u32>,
}

impl<C: Cost> Frontier<C> {
    /// `heuristic` is asked of each start, if the order needs it.
    pub fn new(
        starts: &[u32],
        (order, costs): (Order, Costs),
        heuristic: impl Fn(u32) -> Option<C>,
        budget: &Budget,
    ) -> Result<Self, Abort> {
        let is_zero_one = order != Order::CostPlusHeuristic && costs != Costs::Any;
        let open = if is_zero_one { Queue::deque(budget) } else { Queue::buckets(budget) };
        let (records, overflowed) = (Records::new(budget), Buffer::new(budget));
        let mut frontier = Self { records, reached: 0, top: None, order, open, overflowed };
        for &id in starts {
            let itself = Entry { key: C::ZERO, cost: C::ZERO, id };
            let heuristic = (order == Order::CostPlusHeuristic).then_some(|| heuristic(id));
            frontier.relax(id, (itself, C::ZERO), heuristic, &mut |_, _| {})?;
        }
        frontier.top = frontier.pop()?;
        Ok(frontier)
    }

    pub fn open_len(&self) -> usize {
        self.open.len()
    }

    /// Makes room for a path.
    pub fn drop_queue(&mut self) {
        self.open = Queue::deque(self.overflowed.budget());
    }

    /// Relaxes the edges of `top`, tells of each state that gets a better cost, and returns the next top.
    /// `heuristic` takes the place of an edge.
    #[inline(always)]
    pub fn relax_all(
        &mut self,
        top: Entry<C>,
        edges: &Edges<C>,
        heuristic: Option<impl Fn(usize) -> Option<C>>,
        mut improved: impl FnMut(u32, C),
    ) -> Result<Option<Entry<C>>, Abort> {
        let targets = &edges.targets[..];
        for at in 0..targets.len() {
            let place = if edges.last_first { targets.len() - 1 - at } else { at };
            let heuristic = heuristic.as_ref().map(|heuristic| move || heuristic(place));
            self.relax(targets[place], (top, edges.cost(place)), heuristic, &mut improved)?;
        }
        self.pop()
    }

    /// Fails if this side, now exhausted, passed over a state for want of a wider cost type.
    pub fn require_complete(&self) -> Result<(), Abort> {
        let missed = |&id: &u32| self.records.cost(id).is_none();
        if self.overflowed.iter().any(missed) { Err(Abort::OVERFLOW) } else { Ok(()) }
    }

    /// Queues a state if this way to it is the cheapest so far. It reopens a state that was expanded before, as
    /// an inconsistent heuristic can require.
    #[inline(always)]
    fn relax(
        &mut self,
        id: u32,
        (parent, step): (Entry<C>, C),
        heuristic: Option<impl FnOnce() -> Option<C>>,
        improved: &mut impl FnMut(u32, C),
    ) -> Result<(), Abort> {
        let Some(cost) = parent.cost.checked_add(step) else { return self.overflowed.push(id) };
        let record = self.records.entry(id)?;
        if !record.is_worse_than(cost) {
            return Ok(());
        }
        let key = match heuristic {
            Some(heuristic) => match heuristic().map(|to_go| cost.checked_add(to_go)) {
                // No solution costs less than the parent's key, so keys need never fall.
                Some(Some(key)) => Some(key.max(parent.key)),
                Some(None) => return self.overflowed.push(id),
                // A dead end is recorded, so that it is not estimated again, but never expanded.
                None => None,
            },
            None => Some(cost),
        };
        self.reached += u64::from(record.set(cost, parent.id));
        improved(id, cost);
        let Some(key) = key else { return Ok(()) };
        self.open.push(Entry { key, cost, id })
    }

    /// Takes the next top. An entry is stale if its state has since been reached more cheaply.
    #[inline(always)]
    fn pop(&mut self) -> Result<Option<Entry<C>>, Abort> {
        let mut top = None;
        while top.is_none() && self.open.len() > 0 {
            self.open.pop(
                #[inline(always)]
                |key, cost, id| {
                    if self.records.cost(id) == Some(cost) {
                        top = Some(Entry { key, cost, id });
                    }
                },
            )?;
        }
        Ok(top)
    }
}
