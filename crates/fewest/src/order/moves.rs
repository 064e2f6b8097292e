//! Asks a space for its moves, and holds it to the costs it declared.

use crate::error::{Halt, Trouble};
use crate::{Breach, Cost, Costs, Reason, Space};

#[inline(always)]
fn check<C: Cost>(costs: Costs, cost: C) -> Result<(), Trouble> {
    match costs {
        Costs::Unit if cost == C::ONE => Ok(()),
        Costs::ZeroOrOne if cost == C::ZERO || cost == C::ONE => Ok(()),
        Costs::Any if cost >= C::ZERO => Ok(()),
        Costs::Any => Err(Trouble::Stop(Reason::NegativeCost)),
        _ => Err(Trouble::Breach(Breach::Cost)),
    }
}

/// Shows each successor of `state`, and the cost of the move there.
#[inline(always)]
pub fn successors<S: Space>(
    space: &S,
    costs: Costs,
    state: &S::State,
    mut each: impl FnMut(S::State, S::Cost) -> Result<(), Trouble>,
) -> Result<(), Halt<S>> {
    let mut trouble = None;
    let moved = space.moves(
        state,
        &mut always_inlined(
            #[inline(always)]
            |_, next, cost| {
                if let Err(met) = check(costs, cost) {
                    trouble = Some(met);
                } else if let Err(met) = each(next, cost) {
                    trouble = Some(met);
                }
            },
        ),
    );
    Halt::blame(state, moved)?;
    trouble.map_or(Ok(()), |trouble| Err(trouble.into()))
}

/// Shows each predecessor of `state`, and the cost of the move from there.
#[inline(always)]
pub fn predecessors<S: Space>(
    space: &S,
    costs: Costs,
    state: &S::State,
    mut each: impl FnMut(S::State, S::Cost) -> Result<(), Trouble>,
) -> Result<(), Halt<S>> {
    let mut result = Ok(());
    let moved = space.predecessors(state, &mut |previous, cost| {
        result = result.and(check(costs, cost)).and_then(|()| each(previous, cost));
    });
    Halt::blame(state, moved)?;
    Ok(result?)
}

/// A closure can carry an attribute only as a function's argument.
#[inline(always)]
fn always_inlined<M, T, C, F: FnMut(M, T, C)>(closure: F) -> F {
    closure
}
