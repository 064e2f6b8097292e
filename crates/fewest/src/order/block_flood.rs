//! Joins a block store, which makes its own layers, to the space that has the goals.

use std::ops::ControlFlow;

use super::Flood;
use super::moves::successors;
use crate::error::{Halt, Trouble};
use crate::limits::{Buffer, Watch};
use crate::store::{Blocks, walk_back};
use crate::{Costs, Space};

/// How many of the starts have their moves checked.
const CHECKED_STARTS: usize = 8;

pub struct BlockFlood<'a, S: Space, B> {
    space: &'a S,
    blocks: B,
    goals: Option<Vec<S::State>>,
    in_layer: u64,
}

impl<'a, S: Space, B: Blocks<State = S::State>> BlockFlood<'a, S, B> {
    pub fn new(space: &'a S, blocks: B, seeking: bool) -> Self {
        Self { space, blocks, goals: seeking.then(|| space.goals()).flatten(), in_layer: 0 }
    }

    /// Looks up the goals or tests the layer, whichever is shorter. No earlier layer had a goal.
    fn goal_in_layer(&self, watch: &mut Watch<S::Cost>) -> Result<Option<S::State>, Halt<S>> {
        if let Some(goals) = self.goals.as_ref().filter(|goals| goals.len() as u64 <= self.in_layer) {
            return Ok(goals.iter().find(|goal| self.blocks.mark(goal) != 0).cloned());
        }
        let found = self.blocks.visit(|state| {
            match watch
                .tick(1)
                .map_err(Halt::from)
                .and_then(|()| Halt::blame(state, self.space.is_goal(state)))
            {
                Ok(false) => ControlFlow::Continue(()),
                result => ControlFlow::Break(result.map(|_| state.clone())),
            }
        });
        found.break_value().transpose()
    }
}

impl<S: Space, B: Blocks<State = S::State>> Flood<S> for BlockFlood<'_, S, B> {
    fn plant(&mut self, starts: &[S::State], watch: &mut Watch<S::Cost>) -> Result<u64, Halt<S>> {
        self.in_layer = self.blocks.plant(starts)?;
        check_moves(self.space, &starts[..starts.len().min(CHECKED_STARTS)], |start| {
            self.blocks.neighbours(start)
        })?;
        watch.states += self.in_layer;
        Ok(self.in_layer)
    }

    fn spread(&mut self, watch: &mut Watch<S::Cost>) -> Result<u64, Halt<S>> {
        self.in_layer = self.blocks.spread(watch)?;
        watch.states += self.in_layer;
        Ok(self.in_layer)
    }

    fn visit(&self, each: &mut dyn FnMut(&S::State)) {
        let _ = self.blocks.visit::<()>(|state| {
            each(state);
            ControlFlow::Continue(())
        });
    }

    fn trace(
        &mut self,
        depth: usize,
        watch: &mut Watch<S::Cost>,
    ) -> Result<Option<Buffer<S::State>>, Halt<S>> {
        let goal = self.goal_in_layer(watch)?;
        goal.map(|goal| walk_back(self.space, goal, depth, watch, |state| self.blocks.mark(state)))
            .transpose()
    }
}

/// Fails unless the space has the moves that a store assumes, from each of `states`.
pub fn check_moves<S: Space>(
    space: &S,
    states: &[S::State],
    assumed: impl Fn(&S::State) -> Vec<S::State>,
) -> Result<(), Halt<S>> {
    for state in states {
        let (assumed, mut actual) = (assumed(state), Vec::new());
        successors(space, Costs::Unit, state, |next, _| {
            actual.push(next);
            Ok(())
        })?;
        let within =
            |some: &[S::State], all: &[S::State]| some.iter().all(|next| next == state || all.contains(next));
        if !within(&assumed, &actual) || !within(&actual, &assumed) {
            return Err(Trouble::MOVES.into());
        }
    }
    Ok(())
}
