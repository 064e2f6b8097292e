//! Breadth-first search, whatever makes its layers.

use super::{Found, Route, Sweep};
use crate::error::{Halt, Trouble};
use crate::limits::{Buffer, Watch};
use crate::{Cost, Layer, Space};

/// Makes the layers of a space whose moves all cost 1. Whether it seeks a goal is fixed when it is built.
pub trait Flood<S: Space> {
    /// Makes `starts` the current layer, and counts it.
    fn plant(&mut self, starts: &[S::State], watch: &mut Watch<S::Cost>) -> Result<u64, Halt<S>>;

    /// Replaces the current layer by the next, and counts it. It may leave off at a goal.
    fn spread(&mut self, watch: &mut Watch<S::Cost>) -> Result<u64, Halt<S>>;

    /// Shows the states of the current layer.
    fn visit(&self, each: &mut dyn FnMut(&S::State));

    /// The states from a start to a goal in the current layer, which is at `depth`, if it has one.
    fn trace(
        &mut self,
        depth: usize,
        watch: &mut Watch<S::Cost>,
    ) -> Result<Option<Buffer<S::State>>, Halt<S>>;
}

/// A [`Flood`] under way.
pub struct Flooding<'a, S: Space> {
    flood: Box<dyn Flood<S> + 'a>,
    starts: Vec<S::State>,
    /// The cost of the current layer, once there is one.
    cost: Option<S::Cost>,
}

impl<'a, S: Space> Flooding<'a, S> {
    pub fn new(flood: Box<dyn Flood<S> + 'a>, starts: &[S::State]) -> Self {
        Self { flood, starts: starts.to_vec(), cost: None }
    }

    pub fn solve(mut self, watch: &mut Watch<S::Cost>) -> Found<S> {
        let mut depth = 0;
        while let Some(Layer { cost, .. }) = self.advance(watch)? {
            if let Some(states) = self.flood.trace(depth, watch)? {
                return Ok(Some(Route { states, cost }));
            }
            watch.raise_bound(cost.checked_add(S::Cost::ONE).unwrap_or(cost));
            depth += 1;
        }
        Ok(None)
    }
}

impl<S: Space> Sweep<S> for Flooding<'_, S> {
    fn advance(&mut self, watch: &mut Watch<S::Cost>) -> Result<Option<Layer<S::Cost>>, Halt<S>> {
        let (states, cost) = match self.cost {
            None => (self.flood.plant(&self.starts, watch)?, Some(S::Cost::ZERO)),
            Some(cost) => (self.flood.spread(watch)?, cost.checked_add(S::Cost::ONE)),
        };
        if states == 0 {
            return Ok(None);
        }
        let cost = *self.cost.insert(cost.ok_or(Trouble::OVERFLOW)?);
        watch.raise_bound(cost);
        Ok(Some(Layer { cost, states }))
    }

    fn visit(&self, each: &mut dyn FnMut(&S::State)) {
        self.flood.visit(each);
    }
}
