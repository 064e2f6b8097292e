//! Calls a space. Its code is inlined in the few functions here, which every kernel shares.

use std::sync::{Arc, Mutex, PoisonError};

use super::graph::Direction;
use super::reversal::CheckReversal;
use super::round_trip::Witness;
use super::space_ref::SpaceRef;
use super::symmetry::Symmetry;
use crate::cost::Cost;
use crate::cpu;
use crate::error::{Abort, Breach, Error};
use crate::limits::{Budget, Buffer};
use crate::outcome::Reason;
use crate::space::{Costs, Estimate, Space};

/// A space, and its errors in one query. An [`Abort`] names such an error by its place in the list.
pub struct Rules<'a, S: Space> {
    pub space: SpaceRef<'a, S>,
    /// If there is one, [`expand`](Self::expand) gives representatives.
    pub symmetry: Option<Arc<dyn Symmetry<S> + 'a>>,
    /// If there is one, [`expand`](Self::expand) checks that moves can be undone.
    pub reversal: Option<Arc<dyn CheckReversal<S> + 'a>>,
    pub witness: Option<Arc<Witness<S::State>>>,
    faults: Arc<Mutex<Vec<Option<(S::State, S::Error)>>>>,
}

impl<S: Space> Clone for Rules<'_, S> {
    #[inline(never)]
    fn clone(&self) -> Self {
        Self {
            space: self.space.clone(),
            symmetry: self.symmetry.clone(),
            reversal: self.reversal.clone(),
            witness: self.witness.clone(),
            faults: self.faults.clone(),
        }
    }
}

/// What [`Rules::expand`] tells beside the states.
pub struct Transitions<C> {
    /// The cost of each move, or nothing if every move costs 1.
    pub costs: Buffer<C>,
    /// For each state that was expanded, how many moves were made by then.
    pub ends: Vec<usize>,
}

impl<C> Transitions<C> {
    pub fn new(budget: &Budget) -> Self {
        Self { costs: Buffer::new(budget), ends: Vec::new() }
    }
}

/// Why a move was not taken in. It is a plain flag, as the code that sets it is copied to each move of a space.
#[derive(Clone, Copy)]
pub enum Rejection {
    Cost,
    Memory,
    Encoding,
}

impl<'a, S: Space> Rules<'a, S> {
    pub fn new(space: &SpaceRef<'a, S>) -> Self {
        Self { space: space.clone(), symmetry: None, reversal: None, witness: None, faults: Arc::default() }
    }

    /// Keeps an error that the space gave for `state`.
    #[cold]
    #[inline(never)]
    pub fn blame(&self, state: &S::State, error: S::Error) -> Abort {
        if let Some(reason) = S::reason_to_stop(&error) {
            return Abort::Stop(reason);
        }
        let mut faults = self.faults.lock().unwrap_or_else(PoisonError::into_inner);
        faults.push(Some((state.clone(), error)));
        Error::Rules { state: Vec::new(), error: Some(faults.len() - 1) }.into()
    }

    /// Splits giving up, which is an outcome, from errors.
    #[cold]
    #[inline(never)]
    pub fn explain(&self, abort: Abort) -> Result<Reason, Error<S::State, S::Error>> {
        if let (Some(state), &Abort::Breach(breach @ (Breach::Encoding | Breach::Reversible))) =
            (self.witness.as_ref().and_then(|witness| witness.take()), &abort)
        {
            return Err(Error::BreachAt { breach, state });
        }
        abort.into_reason(|at| self.faults.lock().unwrap_or_else(PoisonError::into_inner).get_mut(at)?.take())
    }

    #[inline(always)]
    pub fn is_goal(&self, state: &S::State) -> Result<bool, Abort> {
        self.space.is_goal(state).map_err(|error| self.blame(state, error))
    }

    /// Shows the place of each goal among `states`, until `each` returns `false`, and then returns that.
    /// A failure comes with the place of the state to blame.
    #[inline(never)]
    pub fn find_goals(
        &self,
        states: &[S::State],
        each: &mut dyn FnMut(usize) -> bool,
    ) -> Result<bool, (usize, Abort)> {
        cpu::tuned(
            #[inline(always)]
            || {
                for (at, state) in states.iter().enumerate() {
                    if self.is_goal(state).map_err(|abort| (at, abort))? && !each(at) {
                        return Ok(false);
                    }
                }
                Ok(true)
            },
        )
    }

    /// Like [`is_goal`](Self::is_goal), for callers that are not worth a copy of the test.
    #[inline]
    pub fn test_goal(&self, state: &S::State) -> Result<bool, Abort> {
        let searched = self.find_goals(std::slice::from_ref(state), &mut |_| false);
        searched.map(|found_none| !found_none).map_err(|(_, abort)| abort)
    }

    #[inline(never)]
    pub fn estimate(&self, state: &S::State) -> Estimate<S::Cost> {
        cpu::tuned(
            #[inline(always)]
            || self.space.estimate(state),
        )
    }

    /// Shows the real moves of `state`, with their names, for the few states of a path.
    #[inline(never)]
    pub fn each_move(
        &self,
        state: &S::State,
        mut each: &mut dyn FnMut(S::Move, S::State, S::Cost),
    ) -> Result<(), Abort> {
        self.space.moves(state, &mut each).map_err(|error| self.blame(state, error))
    }

    /// Adds to `out` the neighbours of each of `states`, and replaces `transitions`. If it fails, it has added
    /// those of the states before the one to blame.
    #[inline]
    pub fn expand(
        &self,
        states: &[S::State],
        direction: Direction,
        out: &mut Buffer<S::State>,
        transitions: &mut Transitions<S::Cost>,
    ) -> Result<(), Abort> {
        let known = out.len();
        self.expand_unchecked(states, direction, out, transitions)?;
        self.reversal
            .as_ref()
            .map_or(Ok(()), |reversal| reversal.check(self, states, (out, known), transitions))
    }

    /// Like [`expand`](Self::expand), without asking whether the moves can be undone.
    #[inline]
    pub(super) fn expand_unchecked(
        &self,
        states: &[S::State],
        direction: Direction,
        out: &mut Buffer<S::State>,
        transitions: &mut Transitions<S::Cost>,
    ) -> Result<(), Abort> {
        transitions.costs.clear();
        transitions.ends.clear();
        let known = out.len();
        let expanded = match direction {
            Direction::Forward => self.expand_toward::<true>(states, out, transitions),
            Direction::Backward => self.expand_toward::<false>(states, out, transitions),
        };
        if expanded.is_err() {
            out.truncate(known + transitions.ends.last().unwrap_or(&0));
        }
        if let Some(symmetry) = &self.symmetry {
            symmetry.reduce(&mut out[known..]);
        }
        expanded
    }

    #[inline(never)]
    fn expand_toward<const FORWARD: bool>(
        &self,
        states: &[S::State],
        out: &mut Buffer<S::State>,
        transitions: &mut Transitions<S::Cost>,
    ) -> Result<(), Abort> {
        let known = out.len();
        let done = if FORWARD { self.expand_batch(states, out, transitions)? } else { 0 };
        let (states, Transitions { costs, ends }) = (&states[done..], transitions);
        cpu::tuned_inlining!({
            let declared = self.space.costs();
            for state in states {
                self.each_neighbour::<FORWARD>(
                    state,
                    #[inline(always)]
                    |next, cost| add_move(declared, (next, cost), out, costs),
                )?;
                ends.push(out.len() - known);
            }
            Ok(())
        })
    }

    /// Expands as many of `states` as the space takes as a batch, and returns their number.
    #[inline(always)]
    fn expand_batch(
        &self,
        states: &[S::State],
        out: &mut Buffer<S::State>,
        Transitions { costs, ends }: &mut Transitions<S::Cost>,
    ) -> Result<usize, Abort> {
        let (known, declared, mut rejection) = (out.len(), self.space.costs(), None);
        let done = self.space.batch_moves(states, &mut |place, next, cost| {
            if rejection.is_none() {
                ends.resize(place, out.len() - known);
                rejection = match allows(declared, cost) {
                    true => add_move(declared, (next, cost), out, costs).err(),
                    false => Some(Rejection::Cost),
                };
            }
        });
        rejection.map_or(Ok(()), |rejection| Err(rejection.into_abort(declared)))?;
        if done > 0 {
            ends.resize(done, out.len() - known);
        }
        Ok(done)
    }

    /// Shows each successor of `state`, or each predecessor, and holds the space to the costs that it declares.
    #[inline(always)]
    pub fn each_neighbour<const FORWARD: bool>(
        &self,
        state: &S::State,
        mut each: impl FnMut(S::State, S::Cost) -> Result<(), Rejection>,
    ) -> Result<(), Abort> {
        let (declared, mut rejection) = (self.space.costs(), None);
        let mut take = inlined(
            #[inline(always)]
            |next, cost| {
                if !allows(declared, cost) {
                    rejection = Some(Rejection::Cost);
                } else if let Err(why) = each(next, cost) {
                    rejection = Some(why);
                }
            },
        );
        let moved = if FORWARD {
            self.space.moves(
                state,
                &mut inlined(
                    #[inline(always)]
                    |_: S::Move, next: S::State, cost: S::Cost| take(next, cost),
                ),
            )
        } else {
            self.space.predecessors(state, &mut take)
        };
        moved.map_err(|error| self.blame(state, error))?;
        rejection.map_or(Ok(()), |rejection| Err(rejection.into_abort(declared)))
    }
}

impl Rejection {
    #[cold]
    fn into_abort(self, declared: Costs) -> Abort {
        match self {
            Self::Cost if declared == Costs::Any => Abort::Stop(Reason::NegativeCost),
            Self::Cost => Abort::Breach(Breach::Cost),
            Self::Memory => Abort::MEMORY,
            Self::Encoding => Abort::ENCODING,
        }
    }
}

/// Adds a move's state to `out`, and its cost to `costs` unless all are 1.
#[inline(always)]
fn add_move<T, C>(
    declared: Costs,
    (next, cost): (T, C),
    out: &mut Buffer<T>,
    costs: &mut Buffer<C>,
) -> Result<(), Rejection> {
    let fits = (declared == Costs::Unit || costs.push(cost).is_ok()) && out.push(next).is_ok();
    if fits { Ok(()) } else { Err(Rejection::Memory) }
}

#[inline(always)]
fn allows<C: Cost>(declared: Costs, cost: C) -> bool {
    let least = if declared == Costs::Unit { C::ONE } else { C::ZERO };
    // One test, which always passes, is cheaper than a branch on whether the move is free.
    (cost >= least) & ((declared == Costs::Any) | (cost == C::ONE) | (cost == C::ZERO))
}

/// A closure can carry an attribute only as a function's argument.
#[inline(always)]
fn inlined<F>(closure: F) -> F {
    closure
}
