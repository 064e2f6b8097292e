//! Cheapest first from both ends.

use super::front::{Front, Heading};
use super::{Found, Route};
use crate::error::{Halt, Trouble};
use crate::limits::Watch;
use crate::store::Numbering;
use crate::{Cost, Costs, Space, cpu};

/// The cheapest state known to both sides. The first one met need not be it.
struct Meeting<C> {
    best: Option<(C, u32)>,
    overflowed: bool,
}

impl<C: Cost> Meeting<C> {
    #[inline(always)]
    fn consider(&mut self, id: u32, one_side: C, other_side: Option<C>) {
        match other_side.map(|other_side| one_side.checked_add(other_side)) {
            Some(Some(total)) if self.best.is_none_or(|(best, _)| total < best) => {
                self.best = Some((total, id))
            }
            Some(None) => self.overflowed = true,
            _ => {}
        }
    }
}

pub fn meet<S: Space, N: Numbering<State = S::State>>(
    space: &S,
    numbering: &mut N,
    forward: &mut Front<S>,
    watch: &mut Watch<S::Cost>,
) -> Found<S> {
    let backward = &mut Front::new(space, Heading::Backward, &watch.allowance);
    backward.plant(space, numbering, &space.goals().unwrap_or_default())?;
    let mut meeting = Meeting { best: None, overflowed: false };
    backward.records.iter().for_each(|(id, cost)| meeting.consider(id, cost, forward.records.cost(id)));

    // With unit costs each side knows every state up to its top's cost, so a route not yet met is longer.
    let gap = if space.costs() == Costs::Unit { S::Cost::ONE } else { S::Cost::ZERO };
    let (mut side, mut other) = (&mut *forward, &mut *backward);
    let mut layer = None;
    cpu::tuned(
        #[inline(always)]
        || {
            loop {
                watch.states = side.reached + other.reached;
                let (Some(mut top), Some(opposite)) = (side.top, other.top) else { return Ok(()) };
                let both = top.key.checked_add(opposite.key);
                let unmet = both.and_then(|sum| sum.checked_add(gap));
                if meeting.best.is_some_and(|(best, _)| unmet.is_none_or(|unmet| best <= unmet)) {
                    return Ok::<_, Halt<S>>(());
                }
                watch.raise_bound(unmet.unwrap_or(top.key));
                watch.tick(1)?;

                // Only a finished layer raises the bound, so the sides change between layers.
                if layer != Some(top.key) && other.queued() < side.queued() {
                    std::mem::swap(&mut side, &mut other);
                    top = opposite;
                }
                layer = Some(top.key);
                let state = numbering.state(top.id);
                // Any other move leads to a state that is too far from the other end, or that the other side has
                // expanded, and then it has met this move already.
                let best = meeting.best.map(|(best, _)| best);
                let is_worth = |step| {
                    best.is_none_or(|best| {
                        both.and_then(|sum| sum.checked_add(step)).is_some_and(|total| total < best)
                    })
                };
                let met = |id, cost| meeting.consider(id, cost, other.records.cost(id));
                side.expand::<true, N>(space, numbering, (top, &state), is_worth, met)?;
            }
        },
    )?;

    let Some((cost, middle)) = meeting.best else {
        let exhausted = if forward.top.is_none() { &*forward } else { &*backward };
        exhausted.require_complete()?;
        return if meeting.overflowed { Err(Trouble::OVERFLOW.into()) } else { Ok(None) };
    };
    let mut states = forward.states_to(middle, numbering, &watch.allowance)?;
    backward.records.lineage(middle).skip(1).try_for_each(|id| states.push(numbering.state(id)))?;
    Ok(Some(Route { states, cost }))
}
