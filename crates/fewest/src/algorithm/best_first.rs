//! 0-1 BFS, Dijkstra and A*, which differ only in their queue and its keys.

use super::batch_expansion::{self, BatchExpansion};
use crate::choice::Store;
use crate::cost::Cost;
use crate::cpu;
use crate::error::Abort;
use crate::kernel::{Direction, Edges, Graph};
use crate::limits::{Budget, Buffer, CostMonitor};
use crate::outcome::Layer;
use crate::space::Costs;
use crate::store::{Frontier, Order, Records, Stretch};

/// A batch of near keys is at most this fraction of the queue, so that few of its costs fall later.
const NEAR_SHARE: usize = 16;

/// A search under way. Each call must be given the same graph.
pub struct BestFirst<C: Cost> {
    frontier: Frontier<C>,
    edges: Edges<C>,
    /// Made once the search is large.
    batches: Option<Box<BatchExpansion<C>>>,
    costs: Costs,
    /// The ids of the layer last finished.
    layer: Buffer<u32>,
}

impl<C: Cost> BestFirst<C> {
    pub fn new(
        graph: &dyn Graph<C>,
        starts: &[u32],
        order: Order,
        costs: Costs,
        budget: &Budget,
    ) -> Result<Self, Abort> {
        let frontier = Frontier::new(starts, (order, costs), |id| graph.heuristic(id), budget)?;
        Ok(Self { frontier, edges: Edges::new(budget), batches: None, costs, layer: Buffer::new(budget) })
    }

    pub fn records(&self) -> &Records<C> {
        &self.frontier.records
    }

    /// Frees all else.
    pub fn into_records(self) -> Records<C> {
        self.frontier.records
    }

    pub fn layer(&self) -> &[u32] {
        &self.layer
    }

    /// Finishes the next layer of equal cost, if there is one.
    pub fn advance(
        &mut self,
        graph: &mut dyn Graph<C>,
        monitor: &mut CostMonitor<C>,
    ) -> Result<Option<Layer<C>>, Abort> {
        self.layer.clear();
        let Some(top) = self.frontier.top else { return self.frontier.require_complete().map(|()| None) };
        self.run(graph, Some(top.key), monitor)?;
        Ok(Some(Layer { cost: top.key, states: self.layer.len() as u64 }))
    }

    /// Finds the least cost of every state. Where few costs tie, it takes batches of near ones, as Δ-stepping does,
    /// and expands a state again if its cost then falls.
    pub fn exhaust(&mut self, graph: &mut dyn Graph<C>, monitor: &mut CostMonitor<C>) -> Result<(), Abort> {
        let (fewest, earliest) = batch_expansion::DUE;
        while let Some(top) = self.frontier.top {
            let Self { frontier, batches, .. } = self;
            let near = frontier.open_len() / NEAR_SHARE;
            // The upper end keeps the repeated expansions fewer than the states.
            let is_due = near >= fewest && (earliest..frontier.reached).contains(&frontier.expanded);
            if !is_due || self.costs != Costs::Any || top.key.sort_key().is_none() {
                self.advance(graph, monitor)?;
                continue;
            }
            monitor.raise_bound(top.key);
            let batch = batches.get_or_insert_with(|| BatchExpansion::new(&monitor.budget).into());
            batch.expand(graph, frontier, (false, near), &mut monitor.pool)?;
            monitor.states = frontier.reached;
            monitor.tick(batch.ids().len())?;
        }
        self.frontier.require_complete()
    }

    /// The id and the cost of a cheapest goal.
    pub fn solve(
        &mut self,
        graph: &mut dyn Graph<C>,
        monitor: &mut CostMonitor<C>,
    ) -> Result<Option<(u32, C)>, Abort> {
        self.run(graph, None, monitor)?;
        match self.frontier.top {
            Some(goal) => Ok(Some((goal.id, goal.cost))),
            None => self.frontier.require_complete().map(|()| None),
        }
    }

    /// Finds the least cost of a goal, and of every state on a path of that cost.
    pub fn settle(
        &mut self,
        graph: &mut dyn Graph<C>,
        monitor: &mut CostMonitor<C>,
    ) -> Result<Option<C>, Abort> {
        let goal = self.solve(graph, monitor)?;
        monitor.end_checkpoints();
        // Under a heuristic, states part of the way along can have the same key as the goal.
        if let Some(top) = self.frontier.top.filter(|_| self.frontier.order == Order::CostPlusHeuristic) {
            self.run(graph, Some(top.key), monitor)?;
        }
        Ok(goal.map(|(_, cost)| cost))
    }

    /// Expands the states whose key is `layer`. Without one, it goes on until a goal is on top.
    #[inline(never)]
    fn run(
        &mut self,
        graph: &mut dyn Graph<C>,
        layer: Option<C>,
        monitor: &mut CostMonitor<C>,
    ) -> Result<(), Abort> {
        let Self { frontier, edges, batches, costs, layer: ids } = self;
        // A state's neighbours in an array are in the cache if free moves are followed at once. A batch delays them.
        let is_local = *costs == Costs::ZeroOrOne && monitor.store == Some(Store::Ranked);
        let pause = if is_local { (usize::MAX, u64::MAX) } else { batch_expansion::DUE };
        let mut stretch = Stretch { layer: layer.map(|key| (key, ids)), pause };
        while one_by_one(graph, frontier, edges, &mut stretch, monitor)? {
            let batch = batches.get_or_insert_with(|| BatchExpansion::new(&monitor.budget).into());
            let is_at_goal = batch.expand(graph, frontier, (layer.is_none(), 0), &mut monitor.pool)?;
            monitor.states = frontier.reached;
            if is_at_goal {
                break;
            }
            stretch.layer.iter_mut().try_for_each(|(_, ids)| ids.extend_from_slice(batch.ids()))?;
            monitor.tick(batch.ids().len())?;
        }
        Ok(())
    }
}

/// Expands a state at a time, and returns whether it paused for a batch.
fn one_by_one<C: Cost>(
    graph: &mut dyn Graph<C>,
    frontier: &mut Frontier<C>,
    edges: &mut Edges<C>,
    stretch: &mut Stretch<C>,
    monitor: &mut CostMonitor<C>,
) -> Result<bool, Abort> {
    let (direction, stop_at_goal) = (Direction::of(frontier.order), stretch.layer.is_none());
    if direction == Direction::Forward
        && let Some(ran) = graph.run_on_ranks(frontier, stretch, monitor)
    {
        return ran;
    }
    cpu::tuned(
        #[inline(always)]
        || {
            frontier.run(
                stretch,
                monitor,
                #[inline(always)]
                |frontier, top| {
                    if graph.expand(top.id, direction, stop_at_goal, edges)? {
                        return Ok(true);
                    }
                    edges
                        .relax(frontier, top, |place| graph.target_heuristic(place), |_, _| {})
                        .map(|()| false)
                },
            )
        },
    )
}
