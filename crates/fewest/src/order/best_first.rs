//! 0-1 BFS, Dijkstra and A*, which differ only in their queue and its keys.

use super::front::{Front, Heading};
use super::{Found, Route, Sweep, bidirectional};
use crate::error::{Halt, Trouble};
use crate::limits::{Allowance, Buffer, Watch};
use crate::store::{Numbering, Records};
use crate::{Layer, Space, cpu};

/// A search that keeps a cost and a parent for each state, whatever numbers them.
pub trait Cheapest<S: Space>: Sweep<S> {
    fn plant(&mut self, starts: &[S::State]) -> Result<(), Trouble>;

    fn solve(&mut self, watch: &mut Watch<S::Cost>) -> Found<S>;

    /// Searches from the space's goals too.
    fn meet(&mut self, watch: &mut Watch<S::Cost>) -> Found<S>;

    /// Finds the least cost of a goal, and of every state on a path of that cost.
    fn settle(&mut self, watch: &mut Watch<S::Cost>) -> Result<Option<S::Cost>, Halt<S>>;

    fn id(&self, state: &S::State) -> Option<u32>;

    fn state(&self, id: u32) -> S::State;

    fn records(&self) -> &Records<S::Cost>;

    /// The cheapest way to `state` found so far.
    fn route(&self, state: &S::State, allowance: &Allowance) -> Found<S>;
}

pub struct BestFirst<'a, S: Space, N> {
    space: &'a S,
    numbering: N,
    front: Front<S>,
    /// The ids of the last layer of a sweep.
    layer: Buffer<u32>,
}

impl<'a, S: Space, N: Numbering<State = S::State>> BestFirst<'a, S, N> {
    pub fn new(space: &'a S, numbering: N, guided: bool, allowance: &Allowance) -> Self {
        let front = Front::new(space, if guided { Heading::Guided } else { Heading::Forward }, allowance);
        Self { space, numbering, front, layer: Buffer::new(allowance) }
    }

    /// Expands the states whose key is `layer`, or without one, all until a goal, which it returns.
    fn run(
        &mut self,
        layer: Option<S::Cost>,
        watch: &mut Watch<S::Cost>,
    ) -> Result<Option<S::State>, Halt<S>> {
        cpu::tuned(
            #[inline(always)]
            || {
                while let Some(top) = self.front.top.filter(|top| layer.is_none_or(|key| key == top.key)) {
                    watch.raise_bound(top.key);
                    watch.states = self.front.reached;
                    let state = self.numbering.state(top.id);
                    if layer.is_some() {
                        self.layer.push(top.id)?;
                    } else if Halt::blame(&state, self.space.is_goal(&state))? {
                        return Ok(Some(state));
                    }
                    watch.tick(1)?;
                    self.front.expand::<false, N>(
                        self.space,
                        &mut self.numbering,
                        (top, &state),
                        |_| true,
                        |_, _| {},
                    )?;
                }
                watch.states = self.front.reached;
                Ok(None)
            },
        )
    }
}

impl<S: Space, N: Numbering<State = S::State>> Sweep<S> for BestFirst<'_, S, N> {
    fn advance(&mut self, watch: &mut Watch<S::Cost>) -> Result<Option<Layer<S::Cost>>, Halt<S>> {
        self.layer.clear();
        let Some(top) = self.front.top else {
            self.front.require_complete()?;
            return Ok(None);
        };
        self.run(Some(top.key), watch)?;
        Ok(Some(Layer { cost: top.key, states: self.layer.len() as u64 }))
    }

    fn visit(&self, each: &mut dyn FnMut(&S::State)) {
        self.layer.iter().for_each(|&id| each(&self.numbering.state(id)));
    }
}

impl<S: Space, N: Numbering<State = S::State>> Cheapest<S> for BestFirst<'_, S, N> {
    fn plant(&mut self, starts: &[S::State]) -> Result<(), Trouble> {
        self.front.plant(self.space, &mut self.numbering, starts)
    }

    fn solve(&mut self, watch: &mut Watch<S::Cost>) -> Found<S> {
        match self.run(None, watch)? {
            Some(goal) => self.route(&goal, &watch.allowance),
            None => Ok(self.front.require_complete().map(|()| None)?),
        }
    }

    fn meet(&mut self, watch: &mut Watch<S::Cost>) -> Found<S> {
        bidirectional::meet(self.space, &mut self.numbering, &mut self.front, watch)
    }

    fn settle(&mut self, watch: &mut Watch<S::Cost>) -> Result<Option<S::Cost>, Halt<S>> {
        self.run(None, watch)?;
        let Some(goal) = self.front.top else { return Ok(self.front.require_complete().map(|()| None)?) };
        // Under an estimate, states part of the way along can have the same key as the goal.
        if self.front.heading == Heading::Guided {
            self.run(Some(goal.key), watch)?;
        }
        Ok(Some(goal.cost))
    }

    fn id(&self, state: &S::State) -> Option<u32> {
        self.numbering.find(state)
    }

    fn state(&self, id: u32) -> S::State {
        self.numbering.state(id)
    }

    fn records(&self) -> &Records<S::Cost> {
        &self.front.records
    }

    fn route(&self, state: &S::State, allowance: &Allowance) -> Found<S> {
        let Some((id, cost)) = self.id(state).and_then(|id| Some((id, self.records().cost(id)?))) else {
            return Ok(None);
        };
        let states = self.front.states_to(id, &self.numbering, allowance)?;
        Ok(Some(Route { states, cost }))
    }
}
