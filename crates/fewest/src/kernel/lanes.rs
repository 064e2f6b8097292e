//! A graph in two parts, so that threads can make moves while one of them numbers states.
//!
//! A *lane* holds some states and their successors, on their way from one part to the other.

use std::sync::{Mutex, MutexGuard, PoisonError};

use super::graph::{Direction, Edges};
use super::registry::Registry;
use super::rules::{Rules, Transitions};
use crate::error::Abort;
use crate::limits::{Budget, Buffer};
use crate::space::{Space, SyncSpace};

/// The part that has the ids.
pub trait Numbering {
    /// Puts the states of `ids` in a lane.
    fn load(&self, lane: usize, ids: &[u32]) -> Result<(), Abort>;

    /// Adds the id of each of a lane's successors to `ids`.
    fn number(&mut self, lane: usize, ids: &mut Buffer<u32>) -> Result<(), Abort>;
}

/// A heuristic that takes the place of one of a lane's successors.
pub type Heuristic<'a, C> = &'a dyn Fn(usize) -> Option<C>;

/// The part that has the rules.
pub trait Lanes<C>: Sync {
    /// Makes the successors of a lane's states, and fills all of `edges` but the targets. If `stop_at_goal`, it stops
    /// before the first goal and returns `true`. A failure is that of the first state to have one.
    fn expand(
        &self,
        lane: usize,
        direction: Direction,
        stop_at_goal: bool,
        edges: &mut Edges<C>,
    ) -> Result<bool, Abort>;

    fn with_heuristic(
        &self,
        lane: usize,
        work: &mut dyn FnMut(Heuristic<'_, C>) -> Result<(), Abort>,
    ) -> Result<(), Abort>;
}

/// Aligned, so that two share no cache line.
#[repr(align(128))]
pub struct Lane<S: Space> {
    sources: Buffer<S::State>,
    targets: Buffer<S::State>,
    transitions: Transitions<S::Cost>,
}

impl<S: Space> Lane<S> {
    pub fn new(budget: &Budget) -> Mutex<Self> {
        Mutex::new(Self {
            sources: Buffer::new(budget),
            targets: Buffer::new(budget),
            transitions: Transitions::new(budget),
        })
    }
}

pub struct SpaceLanes<'g, 'a, S: Space> {
    pub rules: &'g Rules<'a, S>,
    pub lanes: &'g [Mutex<Lane<S>>],
    /// As in [`Edges`].
    pub last_first: bool,
}

impl<S: Space> SpaceLanes<'_, '_, S> {
    #[inline(never)]
    fn lock(&self, lane: usize) -> MutexGuard<'_, Lane<S>> {
        self.lanes[lane].lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<S: Space, R: Registry<S::State>> Numbering for (&mut R, &SpaceLanes<'_, '_, S>) {
    fn load(&self, lane: usize, ids: &[u32]) -> Result<(), Abort> {
        self.0.gather(ids, &mut self.1.lock(lane).sources)
    }

    fn number(&mut self, lane: usize, ids: &mut Buffer<u32>) -> Result<(), Abort> {
        self.0.register(&self.1.lock(lane).targets, ids)
    }
}

impl<S: SyncSpace> Lanes<S::Cost> for SpaceLanes<'_, '_, S> {
    fn expand(
        &self,
        lane: usize,
        direction: Direction,
        stop_at_goal: bool,
        edges: &mut Edges<S::Cost>,
    ) -> Result<bool, Abort> {
        let Lane { sources, targets, transitions } = &mut *self.lock(lane);
        let (mut end, tested) = (sources.len(), if stop_at_goal { &sources[..] } else { &[] });
        let goal_test = self.rules.find_goals(tested, &mut |goal| {
            end = goal;
            false
        });
        // The moves of the states before a failure may fail first.
        let end = goal_test.as_ref().err().map_or(end, |&(blamed, _)| blamed);
        targets.clear();
        edges.clear();
        self.rules.expand(&sources[..end], direction, targets, transitions)?;
        edges.last_first = self.last_first;
        std::mem::swap(&mut edges.costs, &mut transitions.costs);
        std::mem::swap(&mut edges.ends, &mut transitions.ends);
        goal_test.map(|found_none| !found_none).map_err(|(_, abort)| abort)
    }

    fn with_heuristic(
        &self,
        lane: usize,
        work: &mut dyn FnMut(Heuristic<'_, S::Cost>) -> Result<(), Abort>,
    ) -> Result<(), Abort> {
        let targets = &self.lock(lane).targets;
        work(&|place| self.rules.estimate(&targets[place]).bound())
    }
}
