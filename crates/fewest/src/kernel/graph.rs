//! A space as best-first search sees it: a graph over ids.

use std::ops::Range;

use super::lanes::{Lanes, Numbering};
use crate::cost::Cost;
use crate::error::Abort;
use crate::limits::{Budget, Buffer, CostMonitor};
use crate::store::{Entry, Frontier, Order, Stretch};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    Forward,
    Backward,
}

impl Direction {
    pub fn of(order: Order) -> Self {
        if order == Order::Backward { Self::Backward } else { Self::Forward }
    }

    pub fn reversed(self) -> Self {
        if self == Self::Forward { Self::Backward } else { Self::Forward }
    }
}

/// A space whose states are numbered as they are met. Each method that takes `edges` replaces them.
pub trait Graph<C: Cost> {
    /// If ids are ranks, it [runs](Frontier::run) a forward search with the moves inlined. An expansion is then too
    /// short to afford more calls and loops.
    fn run_on_ranks(
        &self,
        frontier: &mut Frontier<C>,
        stretch: &mut Stretch<C>,
        monitor: &mut CostMonitor<C>,
    ) -> Option<Result<bool, Abort>>;

    /// Lists the moves from or to `id`. But if `stop_at_goal` and it is a goal, it returns `true` instead.
    fn expand(
        &mut self,
        id: u32,
        direction: Direction,
        stop_at_goal: bool,
        edges: &mut Edges<C>,
    ) -> Result<bool, Abort>;

    /// Lists the moves from or to `id`. Given `(base, limit)`, it leaves out those whose cost would take
    /// `base` to `limit` or past it.
    fn expand_within(
        &mut self,
        id: u32,
        direction: Direction,
        bounds: Option<(C, C)>,
        edges: &mut Edges<C>,
    ) -> Result<(), Abort>;

    /// Lists the moves from or to each of `ids`, which must not be ranks. If the rules fail, it has listed those
    /// of the states before the one to blame.
    fn expand_all(
        &mut self,
        ids: Range<u32>,
        direction: Direction,
        edges: &mut Edges<C>,
    ) -> Result<(), Abort>;

    /// Lists the moves from each of `ids`, with their [`ends`](Edges::ends).
    fn expand_each(&mut self, ids: &[u32], edges: &mut Edges<C>) -> Result<(), Abort>;

    /// Adds a [lane](super::lanes), and returns its number.
    fn add_lane(&mut self) -> usize;

    /// Lends its two parts to `work`.
    fn split(&mut self, work: &mut dyn FnMut(&mut dyn Numbering, &dyn Lanes<C>));

    /// Lists the moves from or to `id`, and numbers no new state: one that has no id is [`NO_ID`].
    fn known_moves(&mut self, id: u32, direction: Direction, edges: &mut Edges<C>) -> Result<(), Abort>;

    /// Frees all but the state of each id, to make room for a path. No moves can be listed after that.
    fn drop_index(&mut self);

    fn is_goal(&self, id: u32) -> Result<bool, Abort>;

    /// A lower bound on the cost from `id` to a goal, or `None` if no goal can be reached.
    fn heuristic(&self, id: u32) -> Option<C>;

    /// The [`heuristic`](Self::heuristic) of the target of an edge just listed, which needs no decoding.
    fn target_heuristic(&self, place: usize) -> Option<C>;
}

/// No state has this id.
pub const NO_ID: u32 = u32::MAX;

/// The moves of one state or of several, in the space's order.
pub struct Edges<C> {
    pub targets: Buffer<u32>,
    /// Empty if every move costs 1.
    pub(super) costs: Buffer<C>,
    /// After [`Graph::expand_each`]: for each state, how many moves were made by then.
    pub ends: Vec<usize>,
    /// Whether to queue them from the last to the first. It decides only between paths of equal cost.
    pub(super) last_first: bool,
}

impl<C: Cost> Edges<C> {
    pub fn new(budget: &Budget) -> Self {
        Self { targets: Buffer::new(budget), costs: Buffer::new(budget), ends: Vec::new(), last_first: false }
    }

    #[inline(always)]
    pub fn cost(&self, place: usize) -> C {
        self.costs.get(place).copied().unwrap_or(C::ONE)
    }

    /// Each target, with the cost of the move there.
    #[inline(always)]
    pub fn iter(&self) -> impl Iterator<Item = (u32, C)> {
        let costs = &self.costs[..];
        let cost = move |place| costs.get(place).copied().unwrap_or(C::ONE);
        self.targets.iter().enumerate().map(move |(place, &target)| (target, cost(place)))
    }

    /// Relaxes the moves of `top`, and tells of each state that gets a better cost. `heuristic` takes a place.
    #[inline(always)]
    pub fn relax(
        &self,
        frontier: &mut Frontier<C>,
        top: Entry<C>,
        heuristic: impl Fn(usize) -> Option<C>,
        improved: impl FnMut(u32, C),
    ) -> Result<(), Abort> {
        self.relax_run(0..self.targets.len(), frontier, top, heuristic, improved)
    }

    /// The same where the moves of `top` are only some `places`.
    #[inline(always)]
    pub fn relax_run(
        &self,
        places: Range<usize>,
        frontier: &mut Frontier<C>,
        top: Entry<C>,
        heuristic: impl Fn(usize) -> Option<C>,
        mut improved: impl FnMut(u32, C),
    ) -> Result<(), Abort> {
        let targets = &self.targets[..];
        for at in places.clone() {
            let place = if self.last_first { places.start + places.end - 1 - at } else { at };
            if let Some(cost) =
                frontier.relax(targets[place], (top, self.cost(place)), || heuristic(place))?
            {
                improved(targets[place], cost);
            }
        }
        Ok(())
    }

    /// After [`Graph::expand_each`] of `ids`: the source, the target and the cost of each move.
    pub fn with_sources(&self, ids: &[u32]) -> impl Iterator<Item = (u32, u32, C)> {
        let mut row = 0;
        self.iter().enumerate().map(move |(place, (target, cost))| {
            while self.ends[row] <= place {
                row += 1;
            }
            (ids[row], target, cost)
        })
    }

    /// `costs` is empty if every move costs 1.
    pub fn replace(&mut self, targets: &[u32], costs: &[C]) -> Result<(), Abort> {
        self.clear();
        self.targets.extend_from_slice(targets).and_then(|()| self.costs.extend_from_slice(costs))
    }

    #[inline(always)]
    pub(super) fn clear(&mut self) {
        self.targets.clear();
        self.costs.clear();
    }
}
