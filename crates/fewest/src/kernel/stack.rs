//! A space as depth-first search sees it: a stack of states, named by their places.

use std::hash::BuildHasher;
use std::slice;

use foldhash::quality::RandomState;

use super::graph::Direction;
use super::rules::{Rules, Transitions};
use crate::error::Abort;
use crate::limits::{Budget, Buffer};
use crate::space::Space;

pub trait Stack<C> {
    fn len(&self) -> usize;

    /// Drops the states above `place`, and pushes the successors of the one there. It returns the cost of each
    /// move, or nothing if they all cost 1.
    fn expand(&mut self, place: usize) -> Result<&[C], Abort>;

    fn is_goal(&self, place: usize) -> Result<bool, Abort>;

    /// A lower bound on the cost to a goal, or `None` if no goal can be reached.
    fn heuristic(&self, place: usize) -> Option<C>;

    fn hash(&self, place: usize) -> u64;

    fn are_equal(&self, one: usize, other: usize) -> bool;

    /// Replaces the states by the starts.
    fn restart(&mut self) -> Result<(), Abort>;
}

pub struct SpaceStack<'s, 'a, S: Space> {
    rules: &'s Rules<'a, S>,
    starts: &'s [S::State],
    states: Buffer<S::State>,
    successors: Buffer<S::State>,
    transitions: Transitions<S::Cost>,
    hasher: RandomState,
}

impl<'s, 'a, S: Space> SpaceStack<'s, 'a, S> {
    pub fn new(rules: &'s Rules<'a, S>, starts: &'s [S::State], budget: &Budget) -> Self {
        let (states, successors) = (Buffer::new(budget), Buffer::new(budget));
        Self {
            rules,
            starts,
            states,
            successors,
            transitions: Transitions::new(budget),
            hasher: RandomState::default(),
        }
    }

    /// The states at `places`, which rise.
    pub fn into_states(mut self, places: &[usize]) -> Buffer<S::State> {
        places.iter().enumerate().for_each(|(at, &place)| self.states.swap(at, place));
        self.states.truncate(places.len());
        self.states
    }
}

impl<S: Space> Stack<S::Cost> for SpaceStack<'_, '_, S> {
    fn len(&self) -> usize {
        self.states.len()
    }

    fn expand(&mut self, place: usize) -> Result<&[S::Cost], Abort> {
        self.states.truncate(place + 1);
        let state = slice::from_ref(&self.states[place]);
        self.rules.expand(state, Direction::Forward, &mut self.successors, &mut self.transitions)?;
        self.states.append(&mut self.successors)?;
        Ok(&self.transitions.costs)
    }

    fn is_goal(&self, place: usize) -> Result<bool, Abort> {
        self.rules.test_goal(&self.states[place])
    }

    fn heuristic(&self, place: usize) -> Option<S::Cost> {
        self.rules.estimate(&self.states[place]).bound()
    }

    fn hash(&self, place: usize) -> u64 {
        self.hasher.hash_one(&self.states[place])
    }

    fn are_equal(&self, one: usize, other: usize) -> bool {
        self.states[one] == self.states[other]
    }

    fn restart(&mut self) -> Result<(), Abort> {
        self.states.clear();
        self.states.extend_from_slice(self.starts)
    }
}
