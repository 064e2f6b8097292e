//! Turns what a search found into what the user is told.

use crate::algorithm::{Found, LayerCounts, Route};
use crate::cost::Cost;
use crate::error::{Abort, Error};
use crate::kernel::Rules;
use crate::limits::{Buffer, CostMonitor};
use crate::outcome::{Census, Outcome, Path, Reason};
use crate::space::Space;

pub type ErrorOf<S> = Error<<S as Space>::State, <S as Space>::Error>;
pub type PathOf<S> = Path<<S as Space>::State, <S as Space>::Move, <S as Space>::Cost>;
pub type OutcomeOf<S> = Outcome<<S as Space>::State, <S as Space>::Move, <S as Space>::Cost>;

/// Replays states by the cheapest move from each to the next. So no store need keep moves, and every path
/// reported has been checked against the rules.
#[inline(never)]
pub fn replay<S: Space>(rules: &Rules<S>, states: Buffer<S::State>) -> Result<PathOf<S>, Abort> {
    let (mut moves, mut cost) = (Buffer::new(states.budget()), S::Cost::ZERO);
    moves.reserve(states.len() - 1)?;
    for pair in states.windows(2) {
        let mut cheapest: Option<(S::Move, S::Cost)> = None;
        rules.each_move(&pair[0], &mut |name, next, step| {
            if next == pair[1] && cheapest.as_ref().is_none_or(|&(_, least)| step < least) {
                cheapest = Some((name, step));
            }
        })?;
        let (name, step) = cheapest.ok_or(Abort::RETRACE)?;
        cost = cost.checked_add(step).ok_or(Abort::OVERFLOW)?;
        moves.push(name)?;
    }
    Ok(Path { states: states.into_vec(), moves: moves.into_vec(), cost })
}

/// The outcome for a route, which must cost as much when it is replayed.
#[inline(never)]
pub fn conclude<S: Space>(
    rules: &Rules<S>,
    found: Found<S::State, S::Cost>,
    monitor: &mut CostMonitor<S::Cost>,
) -> Result<OutcomeOf<S>, ErrorOf<S>> {
    let path = found.and_then(|route| {
        let Some(Route { states, cost }) = route else { return Ok(None) };
        monitor.raise_bound(cost);
        match replay(rules, states) {
            Ok(path) if path.cost != cost => Err(Abort::RETRACE),
            Err(Abort::Stop(Reason::Overflow)) => Err(Abort::RETRACE),
            replayed => replayed.map(Some),
        }
    });
    outcome(rules, path, monitor)
}

#[inline(never)]
pub fn outcome<S: Space>(
    rules: &Rules<S>,
    path: Result<Option<PathOf<S>>, Abort>,
    monitor: &CostMonitor<S::Cost>,
) -> Result<OutcomeOf<S>, ErrorOf<S>> {
    let stats = monitor.stats();
    Ok(match path {
        Ok(Some(path)) => Outcome::Solved { path, stats },
        Ok(None) => Outcome::Unsolvable { stats },
        Err(abort) => {
            let reason = rules.explain(abort)?;
            let lower_bound =
                if reason == Reason::NegativeCost { S::Cost::ZERO } else { monitor.lower_bound() };
            Outcome::Stopped { reason, lower_bound, stats }
        }
    })
}

#[inline(never)]
pub fn census<S: Space>(
    rules: &Rules<S>,
    counts: Result<LayerCounts<S::Cost>, Abort>,
    monitor: &CostMonitor<S::Cost>,
) -> Result<Census<S::Cost>, ErrorOf<S>> {
    let LayerCounts { layers, abort } = counts.unwrap_or_else(LayerCounts::from);
    let stopped = abort.map(|abort| rules.explain(abort)).transpose()?;
    Ok(Census { layers, stopped, stats: monitor.stats() })
}
