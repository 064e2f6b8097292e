//! Replays a path of the derived search by the real rules, which names its moves and checks it.

use fewest::Space;
use fewest_operators::Value;
use fewest_puzzle::input::InputError;

use crate::ground;
use crate::runtime_error::RuntimeError;
use crate::space::state::State;
use crate::space::{Instance, MoveFrom};

pub struct Replay<S> {
    pub states: Vec<S>,
    pub moves: Vec<MoveFrom<S>>,
    pub cost: u64,
    /// Whether the last state is a goal, or the error there. An error ends the replay early.
    pub end: Result<bool, RuntimeError>,
}

impl<S: State> Instance<'_, '_, S> {
    /// `None` if some step is no real move.
    pub(super) fn replay(&self, path: &[Vec<Value>]) -> Option<Replay<S>> {
        let mut states =
            path.iter().map(|values| S::from_words(&ground::words(&self.model.program.layout, values)));
        let mut replay = Replay { states: vec![states.next()?], moves: Vec::new(), cost: 0, end: Ok(false) };
        loop {
            let (state, target) = (&replay.states[replay.moves.len()], states.next());
            let mut cheapest: Option<(MoveFrom<S>, u64)> = None;
            replay.end = self.is_goal(state);
            if target.is_some() && replay.end.is_ok() || matches!(replay.end, Ok(false)) {
                let made = self.moves(state, &mut |step, next, cost| {
                    if Some(&next) == target.as_ref()
                        && cheapest.as_ref().is_none_or(|&(_, least)| cost < least)
                    {
                        cheapest = Some((step, cost));
                    }
                });
                replay.end = made.map(|()| false);
            }
            let Some(target) = target.filter(|_| replay.end.is_ok()) else { return Some(replay) };
            let (step, cost) = cheapest?;
            replay.cost = replay.cost.checked_add(cost)?;
            replay.states.push(target);
            replay.moves.push(step);
        }
    }

    /// Fails if a `bound` line is above the cost to go anywhere along a cheapest path.
    pub(super) fn check_bounds(
        &self,
        states: &[S],
        moves: &[MoveFrom<S>],
        mut cost: u64,
    ) -> Result<(), InputError> {
        for (at, state) in states.iter().enumerate().filter(|_| !self.model.program.bounds.is_empty()) {
            let checked = self.executor.check_bound(self.words(state), cost).and_then(|()| {
                let index = moves.get(at).map(|step| step.index);
                self.moves(state, &mut |step, _, own| cost -= if Some(step.index) == index { own } else { 0 })
                    .or_else(|error| if index.is_some() { Err(error) } else { Ok(()) })
            });
            if let Err(error @ RuntimeError::Rules { .. }) = checked {
                return Err(self.report(state, &error, Some(Some(&moves[..at]))));
            }
        }
        Ok(())
    }
}
