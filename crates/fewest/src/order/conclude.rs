//! Turns what a search found into what the user is told.

use super::{Found, Route};
use crate::error::{ErrorOf, Halt, Trouble};
use crate::limits::{Buffer, Watch};
use crate::outcome::OutcomeOf;
use crate::{Algorithm, Census, Cost, Layer, Outcome, Path, Reason, Space, Store};

pub fn conclude<S: Space>(
    space: &S,
    found: Found<S>,
    watch: &mut Watch<S::Cost>,
    way: (Algorithm, Option<Store>),
) -> Result<OutcomeOf<S>, ErrorOf<S>> {
    let path = found.and_then(|route| route.map(|route| name_moves(space, route, watch)).transpose());
    outcome(path, watch, way)
}

pub fn outcome<S: Space>(
    path: Result<Option<Path<S::State, S::Move, S::Cost>>, Halt<S>>,
    watch: &Watch<S::Cost>,
    (algorithm, store): (Algorithm, Option<Store>),
) -> Result<OutcomeOf<S>, ErrorOf<S>> {
    let stats = watch.stats(algorithm, store);
    Ok(match path {
        Ok(Some(path)) => Outcome::Solved { path, stats },
        Ok(None) => Outcome::Unsolvable { stats },
        Err(halt) => {
            let reason = halt.into_reason()?;
            let lower_bound = if reason == Reason::NegativeCost { S::Cost::ZERO } else { watch.lower_bound };
            Outcome::Stopped { reason, lower_bound, stats }
        }
    })
}

/// Replays a route by the cheapest move from each state to the next. So no store need keep moves, and
/// every path reported has been checked against the rules.
fn name_moves<S: Space>(
    space: &S,
    Route { states, cost }: Route<S>,
    watch: &mut Watch<S::Cost>,
) -> Result<Path<S::State, S::Move, S::Cost>, Halt<S>> {
    watch.raise_bound(cost);
    let (mut moves, mut total) = (Buffer::new(&watch.allowance), S::Cost::ZERO);
    moves.reserve(states.len() - 1)?;
    for pair in states.windows(2) {
        let mut cheapest: Option<(S::Move, S::Cost)> = None;
        let moved = space.moves(&pair[0], &mut |name, next, step| {
            if next == pair[1] && cheapest.as_ref().is_none_or(|&(_, least)| step < least) {
                cheapest = Some((name, step));
            }
        });
        Halt::blame(&pair[0], moved)?;
        let (name, step) = cheapest.ok_or(Trouble::RETRACE)?;
        total = total.checked_add(step).ok_or(Trouble::RETRACE)?;
        moves.push(name)?;
    }
    if total != cost {
        return Err(Trouble::RETRACE.into());
    }
    Ok(Path { states: states.into_vec(), moves: moves.into_vec(), cost })
}

/// Collects the layers that `advance` gives, until it ends or fails.
pub fn census<S: Space>(
    watch: &mut Watch<S::Cost>,
    mut advance: impl FnMut(&mut Watch<S::Cost>) -> Result<Option<Layer<S::Cost>>, Halt<S>>,
    (algorithm, store): (Algorithm, Option<Store>),
) -> Result<Census<S::Cost>, ErrorOf<S>> {
    let mut layers = Buffer::new(&watch.allowance);
    let mut collect = || -> Result<(), Halt<S>> {
        while let Some(layer) = advance(watch)? {
            // This list outlives a probe's lower ceiling, so it answers only to the real limit.
            watch.without_probe(|| layers.push(layer))?;
        }
        Ok(())
    };
    let stopped = collect().err().map(Halt::into_reason).transpose()?;
    Ok(Census { layers: layers.into_vec(), stopped, stats: watch.stats(algorithm, store) })
}
