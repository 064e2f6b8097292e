//! Breadth-first search, whatever makes and keeps its layers.

use crate::cost::Cost;
use crate::error::Abort;
use crate::limits::{Buffer, CostMonitor, Monitor};
use crate::outcome::Layer;
use crate::store::Sink;

/// What a breadth-first search is for. The numbers are part of a spill folder's identity.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Wanted {
    Layers = 0,
    AnyPath = 1,
    /// The first in the order of the moves. A store that keeps its layers as queues finds no other.
    FirstPath = 2,
}

impl Wanted {
    pub fn is_path(self) -> bool {
        self != Self::Layers
    }
}

/// Makes the layers of a space, each of which costs 1 more than the last.
pub trait LayerSource {
    /// Makes the next layer the current one, and counts it. The first holds the starts. If a path is wanted,
    /// it may leave off at a goal.
    fn advance(&mut self, monitor: &mut Monitor) -> Result<u64, Abort>;

    /// Whether the current layer holds a goal. It is asked of each layer if a path is wanted.
    fn has_goal(&mut self, monitor: &mut Monitor) -> Result<bool, Abort>;
}

/// A source of layers that also shows their keys, which are rows of `W`.
pub trait LayerStore<W = u64>: LayerSource {
    /// Shows the keys of the current layer.
    fn scan(&self, each: &mut Sink<'_, W>) -> Result<(), Abort>;

    /// The keys from a start to the goal in the current layer, which is at `depth`. To make room, it first frees
    /// what only the search needs.
    fn path(&mut self, depth: usize, monitor: &mut Monitor) -> Result<Buffer<W>, Abort>;
}

/// A search under way. Each call must be given the same layers.
pub struct Bfs<C> {
    /// The cost of the current layer, once there is one.
    cost: Option<C>,
}

impl<C: Cost> Bfs<C> {
    pub fn new() -> Self {
        Self { cost: None }
    }

    /// Finishes the next layer, if there is one.
    pub fn advance(
        &mut self,
        layers: &mut dyn LayerSource,
        monitor: &mut CostMonitor<C>,
    ) -> Result<Option<Layer<C>>, Abort> {
        let states = layers.advance(monitor)?;
        if states == 0 {
            return Ok(None);
        }
        let cost = self.cost.map_or(Some(C::ZERO), |cost| cost.checked_add(C::ONE)).ok_or(Abort::OVERFLOW)?;
        self.cost = Some(cost);
        monitor.raise_bound(cost);
        Ok(Some(Layer { cost, states }))
    }

    /// The depth and the cost of the first layer with a goal.
    pub fn solve(
        layers: &mut dyn LayerSource,
        monitor: &mut CostMonitor<C>,
    ) -> Result<Option<(usize, C)>, Abort> {
        let (mut bfs, mut depth) = (Self::new(), 0);
        while let Some(Layer { cost, .. }) = bfs.advance(layers, monitor)? {
            if layers.has_goal(monitor)? {
                return Ok(Some((depth, cost)));
            }
            monitor.raise_bound(cost.checked_add(C::ONE).unwrap_or(cost));
            depth += 1;
        }
        Ok(None)
    }
}
