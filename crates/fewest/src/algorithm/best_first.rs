//! 0-1 BFS, Dijkstra and A*, which differ only in their queue and its keys.

use super::frontier::{Frontier, Order};
use crate::cost::Cost;
use crate::cpu;
use crate::error::Abort;
use crate::kernel::{Direction, Edges, Graph};
use crate::limits::{Budget, Buffer, CostMonitor};
use crate::outcome::Layer;
use crate::space::Costs;
use crate::store::Records;

/// A search under way. Each call must be given the same graph.
pub struct BestFirst<C: Cost> {
    frontier: Frontier<C>,
    edges: Edges<C>,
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
        Ok(Self { frontier, edges: Edges::new(budget), layer: Buffer::new(budget) })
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
        let (order, Self { frontier, edges, layer: ids }) = (self.frontier.order, self);
        cpu::tuned(
            #[inline(always)]
            || {
                // A local stays in registers.
                let mut next = frontier.top;
                while let Some(top) = next.filter(|top| layer.is_none_or(|key| key == top.key)) {
                    monitor.raise_bound(top.key);
                    monitor.states = frontier.reached;
                    if layer.is_some() {
                        ids.push(top.id)?;
                    }
                    if order == Order::Backward {
                        graph.expand_within(top.id, Direction::Backward, None, edges)?;
                    } else if graph.expand(top.id, layer.is_none(), edges)? {
                        break;
                    }
                    monitor.tick(1)?;
                    let heuristic =
                        (order == Order::CostPlusHeuristic).then_some(|at| graph.target_heuristic(at));
                    next = frontier.relax_all(top, edges, heuristic, |_, _| {})?;
                }
                (frontier.top, monitor.states) = (next, frontier.reached);
                Ok(())
            },
        )
    }
}
