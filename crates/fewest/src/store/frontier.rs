//! One side of a best-first search: its open list, and the best way found to each state.

use super::queue::{Entry, Queue};
use super::records::Records;
use crate::cost::Cost;
use crate::error::Abort;
use crate::limits::{Budget, Buffer, CostMonitor};
use crate::outcome::Algorithm;
use crate::space::Costs;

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
    pub expanded: u64,
    /// The entry with the least key, already out of the queue. `None` once the side is exhausted.
    pub top: Option<Entry<C>>,
    pub order: Order,
    open: Queue<C>,
    /// States that a move reached at more than the cost type holds. A cheaper way may yet be found.
    overflowed: Buffer<u32>,
}

/// How far [`Frontier::run`] goes.
pub struct Stretch<'a, C> {
    /// The key to finish, and where to list its ids. Without one, it goes on until a goal is on top.
    pub layer: Option<(C, &'a mut Buffer<u32>)>,
    /// It pauses where the queue has this many [ties](Frontier::ties), once this many states are expanded.
    pub pause: (usize, u64),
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
        let mut frontier = Self { records, reached: 0, expanded: 0, top: None, order, open, overflowed };
        for &id in starts {
            let itself = Entry { key: C::ZERO, cost: C::ZERO, id };
            frontier.relax(id, (itself, C::ZERO), || heuristic(id))?;
        }
        frontier.top = frontier.pop()?;
        Ok(frontier)
    }

    pub fn open_len(&self) -> usize {
        self.open.len()
    }

    /// How many entries in the queue are known to have the key of `top`. Some may be stale.
    #[inline(always)]
    pub fn ties(&self) -> usize {
        self.open.ties()
    }

    /// Replaces `batch` by the top and some of its [`ties`](Self::ties): at most `most` in all, but at least the top.
    /// If the ties are fewer than `near`, entries with the next keys make up that number. None is stale.
    pub fn take(&mut self, (most, near): (usize, usize), batch: &mut Buffer<Entry<C>>) -> Result<(), Abort> {
        batch.clear();
        batch.extend(self.top.take().into_iter())?;
        self.open.pop_ties(most.saturating_sub(1), batch)?;
        self.open.pop_least(most.min(near).saturating_sub(batch.len()), batch)?;
        let (entries, mut kept) = (&mut batch[..], 0);
        for at in 0..entries.len() {
            entries.get(at + 32).inspect(|coming| self.records.prefetch(coming.id));
            let entry = entries[at];
            entries[kept] = entry;
            kept += usize::from(self.records.cost(entry.id) == Some(entry.cost));
        }
        batch.truncate(kept);
        Ok(())
    }

    /// Puts back ties that were taken and not expanded. The first becomes the top.
    pub fn put_back(&mut self, mut entries: impl Iterator<Item = Entry<C>>) -> Result<(), Abort> {
        self.top = entries.next();
        entries.try_for_each(|entry| self.open.push(entry))
    }

    /// Makes room for a path.
    pub fn drop_queue(&mut self) {
        self.open = Queue::deque(self.overflowed.budget());
    }

    /// Dijkstra's loop. `expand` relaxes the moves of a state, or says that it is a goal to stop at. Returns
    /// whether it paused before the end of the stretch.
    #[inline(always)]
    pub fn run(
        &mut self,
        Stretch { layer, pause: (ties, expanded) }: &mut Stretch<C>,
        monitor: &mut CostMonitor<C>,
        mut expand: impl FnMut(&mut Self, Entry<C>) -> Result<bool, Abort>,
    ) -> Result<bool, Abort> {
        // A local stays in registers.
        let (mut next, mut is_paused) = (self.top, false);
        while let Some(top) = next.filter(|top| layer.as_ref().is_none_or(|&(key, _)| key == top.key)) {
            monitor.raise_bound(top.key);
            monitor.states = self.reached;
            is_paused = (self.ties() >= *ties) & (self.expanded >= *expanded);
            if is_paused || expand(self, top)? {
                break;
            }
            layer.iter_mut().try_for_each(|(_, ids)| ids.push(top.id))?;
            self.expanded += 1;
            monitor.tick(1)?;
            next = self.pop()?;
        }
        (self.top, monitor.states) = (next, self.reached);
        Ok(is_paused)
    }

    /// Fails if this side, now exhausted, passed over a state for want of a wider cost type.
    pub fn require_complete(&self) -> Result<(), Abort> {
        let missed = |&id: &u32| self.records.cost(id).is_none();
        if self.overflowed.iter().any(missed) { Err(Abort::OVERFLOW) } else { Ok(()) }
    }

    /// Queues a state if this way to it is the cheapest so far, and then returns its cost. It reopens a state that
    /// was expanded before, as an inconsistent heuristic can require. It can fail only for memory.
    #[inline(always)]
    pub fn relax(
        &mut self,
        id: u32,
        (parent, step): (Entry<C>, C),
        heuristic: impl FnOnce() -> Option<C>,
    ) -> Result<Option<C>, Abort> {
        let Some(cost) = parent.cost.checked_add(step) else { return self.overflow(id) };
        let record = self.records.entry(id)?;
        if !record.is_worse_than(cost) {
            return Ok(None);
        }
        let key = match (self.order == Order::CostPlusHeuristic).then(heuristic) {
            None => Some(cost),
            Some(Some(to_go)) => match cost.checked_add(to_go) {
                // No solution costs less than the parent's key, so keys need never fall.
                Some(key) => Some(key.max(parent.key)),
                None => return self.overflow(id),
            },
            // A dead end is recorded, so that it is not estimated again, but never expanded.
            Some(None) => None,
        };
        self.reached += u64::from(record.set(cost, parent.id));
        if let Some(key) = key {
            self.open.push(Entry { key, cost, id })?;
        }
        Ok(Some(cost))
    }

    #[cold]
    #[inline(never)]
    fn overflow(&mut self, id: u32) -> Result<Option<C>, Abort> {
        self.overflowed.push(id).map(|()| None)
    }

    /// Takes the next top. An entry is stale if its state has since been reached more cheaply.
    #[inline(always)]
    pub fn pop(&mut self) -> Result<Option<Entry<C>>, Abort> {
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
