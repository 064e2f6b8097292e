//! Bidirectional search: Dijkstra, or 0-1 BFS, from both ends. It also serves unit costs where ids are ranks.

use super::route::{Found, Route};
use crate::cost::Cost;
use crate::cpu;
use crate::error::Abort;
use crate::kernel::{Direction, Edges, Graph};
use crate::limits::{Buffer, CostMonitor};
use crate::space::Costs;
use crate::store::{Frontier, Order};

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

/// The ids from one of `starts` to one of `goals`.
pub fn bidirectional<C: Cost>(
    graph: &mut dyn Graph<C>,
    (starts, goals): (&[u32], &[u32]),
    costs: Costs,
    monitor: &mut CostMonitor<C>,
) -> Found<u32, C> {
    let seed = |ids, order| Frontier::<C>::new(ids, (order, costs), |_| None, &monitor.budget);
    let (forward, backward) = (&mut seed(starts, Order::Cost)?, &mut seed(goals, Order::Backward)?);
    let mut meeting = Meeting { best: None, overflowed: false };
    backward.records.iter().for_each(|(id, cost)| meeting.consider(id, cost, forward.records.cost(id)));

    // With unit costs each side knows every state up to its top's cost, so a route not yet met is longer.
    let gap = if costs == Costs::Unit { C::ONE } else { C::ZERO };
    let (mut side, mut other) = (&mut *forward, &mut *backward);
    let (mut layer, mut edges) = (None, Edges::new(&monitor.budget));
    cpu::tuned(
        #[inline(always)]
        || {
            loop {
                monitor.states = side.reached + other.reached;
                let (Some(mut top), Some(opposite)) = (side.top, other.top) else { return Ok(()) };
                let both = top.key.checked_add(opposite.key);
                let unmet = both.and_then(|sum| sum.checked_add(gap));
                if meeting.best.is_some_and(|(best, _)| unmet.is_none_or(|unmet| best <= unmet)) {
                    return Ok::<_, Abort>(());
                }
                monitor.raise_bound(unmet.unwrap_or(top.key));
                monitor.tick(1)?;

                // Only a finished layer raises the bound, so the sides change between layers.
                if layer != Some(top.key) && other.open_len() < side.open_len() {
                    std::mem::swap(&mut side, &mut other);
                    top = opposite;
                }
                layer = Some(top.key);
                // A move that takes both keys to the best cost leads to a state that is too far from the other
                // end, or that the other side has expanded, and then it has met this move already.
                let bounds = both.zip(meeting.best.map(|(best, _)| best));
                graph.expand_within(top.id, Direction::of(side.order), bounds, &mut edges)?;
                let met = |id, cost| meeting.consider(id, cost, other.records.cost(id));
                edges.relax(side, top, |_| None, met)?;
                side.top = side.pop()?;
            }
        },
    )?;

    let Some((cost, middle)) = meeting.best else {
        let exhausted = if forward.top.is_none() { &*forward } else { &*backward };
        exhausted.require_complete()?;
        return if meeting.overflowed { Err(Abort::OVERFLOW) } else { Ok(None) };
    };
    let _scope = monitor.prove(cost);
    graph.drop_index();
    forward.drop_queue();
    backward.drop_queue();
    let mut ids = Buffer::new(&monitor.budget);
    forward.records.ancestors(middle).try_for_each(|id| ids.push(id))?;
    ids.reverse();
    backward.records.ancestors(middle).skip(1).try_for_each(|id| ids.push(id))?;
    Ok(Some(Route { states: ids, cost }))
}
