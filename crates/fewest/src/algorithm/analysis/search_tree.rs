//! Every reachable state, with a cheapest way to it.

use super::batches::Batches;
use crate::algorithm::BestFirst;
use crate::cost::Cost;
use crate::error::Abort;
use crate::limits::{Buffer, CostMonitor, Monitor};
use crate::space::Costs;
use crate::store::{IdSet, Order, Records};

pub struct SearchTree<C: Cost> {
    /// The ids, in rising cost from the starts.
    pub order: Buffer<u32>,
    parents: Parents<C>,
}

enum Parents<C: Cost> {
    /// If every move costs 1: for each place in the order, that of its parent, or its own for a start. Unlike
    /// records they are written in sequence, and hold no cost.
    Places(Buffer<u32>),
    Records(Records<C>),
}

impl<C: Cost> SearchTree<C> {
    pub fn new(
        batches: &mut Batches<C>,
        starts: &[u32],
        costs: Costs,
        monitor: &mut CostMonitor<C>,
    ) -> Result<Self, Abort> {
        if costs == Costs::Unit {
            return Self::breadth_first(batches, starts, monitor);
        }
        let mut order = Buffer::new(&monitor.budget);
        let mut search = BestFirst::new(batches.graph, starts, Order::Cost, costs, &monitor.budget)?;
        while search.advance(batches.graph, monitor)?.is_some() {
            order.extend_from_slice(search.layer())?;
        }
        Ok(Self { order, parents: Parents::Records(search.into_records()) })
    }

    fn breadth_first(
        batches: &mut Batches<C>,
        starts: &[u32],
        monitor: &mut CostMonitor<C>,
    ) -> Result<Self, Abort> {
        let budget = &monitor.budget;
        let (mut order, mut places) = (Buffer::new(budget), Buffer::new(budget));
        let mut seen = IdSet::new(budget);
        seen.push_new(starts, &mut order)?;
        places.extend(0..order.len() as u32)?;
        let (mut place, mut layer_end, mut cost) = (0, order.len(), C::ZERO);
        while place < order.len() {
            if place == layer_end {
                (layer_end, cost) = (order.len(), cost.checked_add(C::ONE).ok_or(Abort::OVERFLOW)?);
                monitor.raise_bound(cost);
            }
            monitor.states = order.len() as u64;
            let edges = batches.expand_first(&order[place..layer_end], monitor)?;
            enqueue_unseen(
                (&edges.targets, &edges.ends),
                place as u32,
                &mut seen,
                (&mut order, &mut places),
            )?;
            place += edges.ends.len();
        }
        order.shrink_to_fit();
        places.shrink_to_fit();
        Ok(Self { order, parents: Parents::Places(places) })
    }

    /// The ids from the first state that `is_wanted` back to a start. There must be one.
    pub fn route_to_first(
        &self,
        is_wanted: &dyn Fn(u32) -> bool,
        monitor: &mut Monitor,
    ) -> Result<Buffer<u32>, Abort> {
        let mut place = 0;
        while !is_wanted(*self.order.get(place).ok_or(Abort::RETRACE)?) {
            monitor.tick(1)?;
            place += 1;
        }
        let mut route = Buffer::new(&monitor.budget);
        match &self.parents {
            Parents::Records(records) => {
                records.ancestors(self.order[place]).try_for_each(|id| route.push(id))
            }
            Parents::Places(places) => {
                std::iter::successors(Some(place), |&at| Some(places[at] as usize).filter(|&up| up != at))
                    .try_for_each(|at| route.push(self.order[at]))
            }
        }?;
        Ok(route)
    }
}

/// Takes the targets of the states from `first` on in the order, with the end of each state's own. It adds those
/// not seen to the order, and their parents to `places`.
fn enqueue_unseen(
    (targets, ends): (&[u32], &[usize]),
    first: u32,
    seen: &mut IdSet,
    (order, places): (&mut Buffer<u32>, &mut Buffer<u32>),
) -> Result<(), Abort> {
    // Room is made for all and the new ones are kept, since a branch on each would be hard to predict.
    let (mut start, mut kept) = (0, order.len());
    order.extend_from_slice(targets)?;
    places.extend_from_slice(targets)?;
    for (&end, parent) in ends.iter().zip(first..) {
        for &target in &targets[std::mem::replace(&mut start, end)..end] {
            (order[kept], places[kept]) = (target, parent);
            kept += usize::from(seen.insert(target)?);
        }
    }
    order.truncate(kept);
    places.truncate(kept);
    Ok(())
}
