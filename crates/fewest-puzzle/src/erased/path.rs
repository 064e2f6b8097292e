//! A path of one puzzle type, as a [`DynPath`].

use std::fmt;

use fewest::Estimate;

use super::state::DynState;
use super::traits::DynPath;
use crate::cost::DynCost;
use crate::input::InputError;
use crate::look::Look;
use crate::puzzle::Puzzle;
use crate::request::Request;

pub struct TypedPath<'a, P: Puzzle> {
    puzzle: &'a P,
    states: Vec<P::State>,
    moves: Vec<P::Move>,
    /// A buffer, so that naming a move allocates nothing.
    name: String,
}

impl<'a, P: Puzzle> TypedPath<'a, P> {
    pub fn at(puzzle: &'a P, state: P::State) -> Box<Self> {
        Self::new(puzzle, vec![state], Vec::new())
    }

    pub fn new(puzzle: &'a P, states: Vec<P::State>, moves: Vec<P::Move>) -> Box<Self> {
        Box::new(Self { puzzle, states, moves, name: String::new() })
    }

    fn last(&self) -> &P::State {
        &self.states[self.moves.len()]
    }
}

impl<P: Puzzle> DynPath for TypedPath<'_, P> {
    fn moves(&self) -> usize {
        self.moves.len()
    }

    fn write_move(&self, index: usize, out: &mut String) {
        written(self.puzzle.write_move(&self.moves[index], out));
    }

    fn write_state(&self, index: usize, out: &mut String) {
        written(self.puzzle.write_state(&self.states[index], out));
    }

    fn state(&self, index: usize) -> DynState {
        DynState::new(self.states[index].clone())
    }

    fn state_json(&self, index: usize) -> Option<String> {
        self.puzzle.state_json(&self.states[index])
    }

    fn drawing(&self, index: usize) -> Option<Vec<String>> {
        self.puzzle.drawing(&self.states[index])
    }

    fn move_cost(&self, index: usize) -> Option<DynCost> {
        let (target, mut least) = (&self.states[index + 1], None);
        let generated = generate(self.puzzle, &self.states[index], &mut |_, successor, cost| {
            if successor == *target && least.is_none_or(|least| cost < least) {
                least = Some(cost);
            }
        });
        generated.ok().and(least).map(DynCost::new)
    }

    fn spell(&self) -> Option<Box<dyn Iterator<Item = char> + '_>> {
        Some(Box::new(self.puzzle.spell(&self.states)?))
    }

    fn look(&self, first: usize) -> Option<Look<'_, usize>> {
        Some(self.puzzle.look(&self.states[first..])?.indexed(&self.states))
    }

    fn is_goal(&self, request: &Request) -> Result<bool, InputError> {
        self.puzzle.is_goal(self.last()).map_err(|error| self.puzzle.explain(self.last(), &error, request))
    }

    fn estimate(&self) -> Estimate<DynCost> {
        match self.puzzle.estimate(self.last()) {
            Estimate::AtLeast(cost) => Estimate::AtLeast(DynCost::new(cost)),
            Estimate::Hopeless => Estimate::Hopeless,
            _ => Estimate::Unknown,
        }
    }

    fn successors(&self, request: &Request) -> Result<Vec<(String, DynState, DynCost)>, InputError> {
        let mut successors = Vec::new();
        let generated = generate(self.puzzle, self.last(), &mut |step, successor, cost| {
            let mut name = String::new();
            written(self.puzzle.write_move(&step, &mut name));
            successors.push((name, DynState::new(successor), DynCost::new(cost)));
        });
        generated.map(|()| successors).map_err(|error| self.puzzle.explain(self.last(), &error, request))
    }

    fn extend(
        &mut self,
        request: &Request,
        choose: &mut dyn FnMut(&str, DynCost) -> bool,
    ) -> Result<Option<DynCost>, InputError> {
        let Self { puzzle, states, moves, name } = self;
        let (state, mut chosen) = (&states[moves.len()], None);
        let mut offer = |step, successor, cost| {
            name.clear();
            written(puzzle.write_move(&step, name));
            if choose(name, DynCost::new(cost)) {
                chosen = Some((step, successor, cost));
            }
        };
        generate(*puzzle, state, &mut offer).map_err(|error| puzzle.explain(state, &error, request))?;
        puzzle.useless_moves(state, &mut offer);
        let Some((step, successor, cost)) = chosen else { return Ok(None) };
        moves.push(step);
        states.push(successor);
        Ok(Some(DynCost::new(cost)))
    }

    fn branch<'p>(&self) -> Box<dyn DynPath + 'p>
    where
        Self: 'p,
    {
        Self::at(self.puzzle, self.last().clone())
    }
}

/// The only call to [`Space::moves`](fewest::Space::moves) outside the engine, so that it is compiled only once more.
#[inline(never)]
fn generate<P: Puzzle>(
    puzzle: &P,
    state: &P::State,
    mut next: &mut dyn FnMut(P::Move, P::State, P::Cost),
) -> Result<(), P::Error> {
    puzzle.moves(state, &mut next)
}

#[inline]
pub fn written(result: fmt::Result) {
    result.expect("writing to a string cannot fail");
}
