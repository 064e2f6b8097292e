//! A space as a [`Graph`], with a registry to number its states.

use std::ops::Range;
use std::slice;
use std::sync::Mutex;

use super::graph::{Direction, Edges, Graph, NO_ID};
use super::lanes::{Lane, Lanes, Numbering, SpaceLanes};
use super::registry::Registry;
use super::rules::{Rejection, Rules, Transitions};
use crate::cost::Cost;
use crate::cpu;
use crate::error::Abort;
use crate::limits::{Budget, Buffer, CostMonitor};
use crate::space::{Space, SyncSpace};
use crate::store::{Frontier, Stretch};

/// A graph, and the states that its ids stand for.
pub trait StateGraph<T, C: Cost>: Graph<C> {
    /// The id of each of `states`.
    fn register(&mut self, states: &[T]) -> Result<Buffer<u32>, Abort>;

    /// The id of `state`, if it has one.
    fn find(&self, state: &T) -> Option<u32>;

    fn state(&self, id: u32) -> T;

    /// The states of `ids`, which are given from the last to the first.
    fn states_from_last(
        &self,
        ids: &mut dyn Iterator<Item = u32>,
        budget: &Budget,
    ) -> Result<Buffer<T>, Abort> {
        let mut states = Buffer::new(budget);
        for id in ids {
            states.push(self.state(id))?;
        }
        states.reverse();
        Ok(states)
    }
}

pub struct SpaceGraph<'a, S: Space, R> {
    rules: Rules<'a, S>,
    registry: R,
    /// Scratch space for the states of a run of ids.
    sources: Buffer<S::State>,
    /// The targets of the edges last listed.
    targets: Buffer<S::State>,
    transitions: Transitions<S::Cost>,
    lanes: Vec<Mutex<Lane<S>>>,
}

impl<'a, S: Space, R: Registry<S::State>> SpaceGraph<'a, S, R> {
    pub fn new(rules: &Rules<'a, S>, registry: R, budget: &Budget) -> Self {
        Self {
            rules: rules.clone(),
            registry,
            sources: Buffer::new(budget),
            targets: Buffer::new(budget),
            transitions: Transitions::new(budget),
            lanes: Vec::new(),
        }
    }

    /// Fills `targets`, and the costs of `edges`.
    #[inline]
    fn make_moves(
        &mut self,
        state: &S::State,
        direction: Direction,
        edges: &mut Edges<S::Cost>,
    ) -> Result<(), Abort> {
        self.targets.clear();
        self.rules.expand(slice::from_ref(state), direction, &mut self.targets, &mut self.transitions)?;
        edges.clear();
        edges.last_first = !R::IS_RANK;
        std::mem::swap(&mut edges.costs, &mut self.transitions.costs);
        Ok(())
    }
}

impl<S: SyncSpace, R: Registry<S::State>> Graph<S::Cost> for SpaceGraph<'_, S, R> {
    fn run_on_ranks(
        &self,
        frontier: &mut Frontier<S::Cost>,
        stretch: &mut Stretch<S::Cost>,
        monitor: &mut CostMonitor<S::Cost>,
    ) -> Option<Result<bool, Abort>> {
        if !R::IS_RANK || self.rules.symmetry.is_some() {
            return None;
        }
        let (Self { rules, registry, .. }, stop_at_goal) = (self, stretch.layer.is_none());
        Some(cpu::tuned_inlining!(frontier.run(
            stretch,
            monitor,
            #[inline(always)]
            |frontier, top| {
                let state = registry.state(top.id);
                if stop_at_goal && rules.is_goal(&state)? {
                    return Ok(true);
                }
                let relaxed = rules.each_neighbour::<true>(
                    &state,
                    #[inline(always)]
                    |next, step| {
                        let id = registry.find(&next).ok_or(Rejection::Encoding)?;
                        let relaxed = frontier.relax(id, (top, step), || rules.estimate(&next).bound());
                        relaxed.map(drop).map_err(|_| Rejection::Memory)
                    },
                );
                relaxed.map(|()| false)
            },
        )))
    }

    fn expand(
        &mut self,
        id: u32,
        direction: Direction,
        stop_at_goal: bool,
        edges: &mut Edges<S::Cost>,
    ) -> Result<bool, Abort> {
        if R::IS_RANK {
            // This is rare with ranks, so it is not worth a copy of the rules.
            let is_goal = stop_at_goal && self.is_goal(id)?;
            return if is_goal {
                Ok(true)
            } else {
                self.expand_within(id, direction, None, edges).map(|()| false)
            };
        }
        let state = self.registry.state(id);
        if stop_at_goal && self.rules.is_goal(&state)? {
            return Ok(true);
        }
        self.make_moves(&state, direction, edges)?;
        self.registry.register(&self.targets, &mut edges.targets).map(|()| false)
    }

    #[inline(never)]
    fn expand_within(
        &mut self,
        id: u32,
        direction: Direction,
        bounds: Option<(S::Cost, S::Cost)>,
        edges: &mut Edges<S::Cost>,
    ) -> Result<(), Abort> {
        self.make_moves(&self.registry.state(id), direction, edges)?;
        if let Some((base, limit)) = bounds {
            let mut kept = 0;
            for at in 0..self.targets.len() {
                let cost = edges.cost(at);
                if base.checked_add(cost).is_some_and(|total| total < limit) {
                    self.targets.swap(at, kept);
                    edges.costs.get_mut(kept).into_iter().for_each(|slot| *slot = cost);
                    kept += 1;
                }
            }
            self.targets.truncate(kept);
        }
        self.registry.register(&self.targets, &mut edges.targets)
    }

    fn expand_all(
        &mut self,
        ids: Range<u32>,
        direction: Direction,
        edges: &mut Edges<S::Cost>,
    ) -> Result<(), Abort> {
        let Self { rules, registry, sources, targets, transitions, .. } = self;
        edges.clear();
        targets.clear();
        let states = registry.states(ids.start as usize..ids.end as usize, sources)?;
        let expanded = rules.expand(states, direction, targets, transitions);
        registry.register(targets, &mut edges.targets).and(expanded)
    }

    fn expand_each(&mut self, ids: &[u32], edges: &mut Edges<S::Cost>) -> Result<(), Abort> {
        let Self { rules, registry, sources, targets, transitions, .. } = self;
        targets.clear();
        registry.gather(ids, sources)?;
        rules.expand(sources, Direction::Forward, targets, transitions)?;
        edges.clear();
        std::mem::swap(&mut edges.costs, &mut transitions.costs);
        std::mem::swap(&mut edges.ends, &mut transitions.ends);
        registry.register(targets, &mut edges.targets)
    }

    fn add_lane(&mut self) -> usize {
        self.lanes.push(Lane::new(self.targets.budget()));
        self.lanes.len() - 1
    }

    fn split(&mut self, work: &mut dyn FnMut(&mut dyn Numbering, &dyn Lanes<S::Cost>)) {
        let lanes = SpaceLanes { rules: &self.rules, lanes: &self.lanes, last_first: !R::IS_RANK };
        work(&mut (&mut self.registry, &lanes), &lanes);
    }

    fn drop_index(&mut self) {
        self.lanes.clear();
        self.sources.release();
        self.targets.release();
        self.registry.drop_index();
    }

    fn known_moves(
        &mut self,
        id: u32,
        direction: Direction,
        edges: &mut Edges<S::Cost>,
    ) -> Result<(), Abort> {
        self.make_moves(&StateGraph::state(self, id), direction, edges)?;
        self.targets.iter().try_for_each(|state| edges.targets.push(self.find(state).unwrap_or(NO_ID)))
    }

    fn is_goal(&self, id: u32) -> Result<bool, Abort> {
        self.rules.test_goal(&self.state(id))
    }

    fn heuristic(&self, id: u32) -> Option<S::Cost> {
        self.rules.estimate(&self.state(id)).bound()
    }

    fn target_heuristic(&self, place: usize) -> Option<S::Cost> {
        self.rules.estimate(&self.targets[place]).bound()
    }
}

impl<S: SyncSpace, R: Registry<S::State>> StateGraph<S::State, S::Cost> for SpaceGraph<'_, S, R> {
    fn register(&mut self, states: &[S::State]) -> Result<Buffer<u32>, Abort> {
        let mut ids = Buffer::new(self.targets.budget());
        // A few at a time, as the registry keeps scratch space for all that it is given.
        states.chunks(1024).try_for_each(|states| self.registry.register(states, &mut ids))?;
        Ok(ids)
    }

    #[inline(never)]
    fn find(&self, state: &S::State) -> Option<u32> {
        self.registry.find(state)
    }

    #[inline(never)]
    fn state(&self, id: u32) -> S::State {
        self.registry.state(id)
    }
}
