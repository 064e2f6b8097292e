//! Asks a space for its moves, and holds it to the costs it declared.

use crate::error::{Halt, Trouble};
use crate::{Breach, Cost, Costs, Reason, Space};

#[inline(always)]
fn check<C: Cost>(costs: Costs, cost: C) -> Result<(), Trouble> {
    let least = if costs == Costs::Unit { C::ONE } else { C::ZERO };
    // One test, which always passes, is cheaper than a branch on whether the move is free.
    if (cost >= least) & ((costs == Costs::Any) | (cost == C::ONE) | (cost == C::ZERO)) {
        Ok(())
    } else if costs == Costs::Any {
        Err(Trouble::Stop(Reason::NegativeCost))
    } else {
        Err(Trouble::Breach(Breach::Cost))
    }
}

/// Shows each successor of `state`, and the cost of the move there.
#[inline(always)]
pub fn successors<S: Space>(
    space: &S,
    costs: Costs,
    state: &S::State,
    each: impl FnMut(S::State, S::Cost) -> Result<(), Trouble>,
) -> Result<(), Halt<S>> {
    neighbours((space, costs, false), state, each)
}

/// Shows each successor of `state`, or each predecessor if `backward`.
#[inline(always)]
pub fn neighbours<S: Space>(
    (space, costs, backward): (&S, Costs, bool),
    state: &S::State,
    mut each: impl FnMut(S::State, S::Cost) -> Result<(), Trouble>,
) -> Result<(), Halt<S>> {
    let mut trouble = None;
    let mut checked = inlined(
        #[inline(always)]
        |next, cost| {
            if let Err(met) = check(costs, cost) {
                trouble = Some(met);
            } else if let Err(met) = each(next, cost) {
                trouble = Some(met);
            }
        },
    );
    let moved = if backward {
        space.predecessors(state, &mut checked)
    } else {
        space.moves(
            state,
            &mut inlined(
                #[inline(always)]
                |_: S::Move, next: S::State, cost: S::Cost| checked(next, cost),
            ),
        )
    };
    Halt::blame(state, moved)?;
    trouble.map_or(Ok(()), |trouble| Err(trouble.into()))
}

/// A closure can carry an attribute only as a function's argument.
#[inline(always)]
fn inlined<F>(closure: F) -> F {
    closure
}
