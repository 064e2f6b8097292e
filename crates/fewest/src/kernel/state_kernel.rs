//! The kernel of whole-state hashing, where each state is its own key.

use super::expand::Expand;
use super::graph::Direction;
use super::rules::{Rules, Transitions};
use crate::error::Abort;
use crate::limits::{Budget, Buffer};
use crate::space::Space;

/// Aligned, so that the kernels of two threads share no cache line.
#[repr(align(128))]
pub struct StateKernel<'a, S: Space> {
    rules: Rules<'a, S>,
    transitions: Transitions<S::Cost>,
}

impl<'a, S: Space> StateKernel<'a, S> {
    pub fn new(rules: &Rules<'a, S>, budget: &Budget) -> Self {
        Self { rules: rules.clone(), transitions: Transitions::new(budget) }
    }
}

impl<S: Space> Clone for StateKernel<'_, S> {
    fn clone(&self) -> Self {
        Self::new(&self.rules, self.transitions.costs.budget())
    }
}

impl<S: Space> Expand<S::State> for StateKernel<'_, S> {
    fn width(&self) -> usize {
        1
    }

    fn successors(&mut self, states: &[S::State], out: &mut Buffer<S::State>) -> Result<(), Abort> {
        self.rules.expand(states, Direction::Forward, out, &mut self.transitions)
    }

    fn ends(&self) -> &[usize] {
        &self.transitions.ends
    }

    fn find_goals(&mut self, states: &[S::State], each: &mut dyn FnMut(usize) -> bool) -> Result<(), Abort> {
        self.rules.find_goals(states, each).map(drop).map_err(|(_, abort)| abort)
    }
}
