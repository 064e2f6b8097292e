//! The cost of every state: from the starts, and in an analysis also to a goal.

use super::run::{Config, Run, open_best_first};
use super::task::Task;
use super::traversal::next_cheapest;
use crate::algorithm::{BestFirst, Findings, analyse};
use crate::cost::Cost;
use crate::error::Abort;
use crate::outcome::Reason;
use crate::store::Order;

/// Where a search for distances left off.
#[derive(Clone, Copy)]
pub struct Horizon<C> {
    pub reason: Reason,
    /// The cost of the last layer that was finished.
    pub settled: Option<C>,
    /// No other state costs less than this.
    pub lower_bound: C,
}

impl<'a, C: Cost> Run<'a, C> {
    /// A search of the task's graph, and how far it came if it met the limit on cost or on states.
    #[inline(never)]
    pub fn distances(
        &mut self,
        task: &mut dyn Task<'a, C>,
    ) -> Result<(Box<BestFirst<C>>, Option<Horizon<C>>), Abort> {
        self.monitor.algorithm = self.config.choices.exhaustive_algorithm(task.costs())?;
        let is_unbounded = self.config.settings.cost.is_none() && self.config.settings.states == u64::MAX;
        self.in_first_store(task, Config::<C>::BEST_FIRST, |_, backend, task, monitor| {
            let (mut search, _) = open_best_first(task, backend, Order::Cost, monitor)?;
            if is_unbounded {
                return search.exhaust(task.graph(), monitor).map(|()| (search.into(), None));
            }
            let mut settled = None;
            let horizon = loop {
                match next_cheapest(&mut search, task, monitor) {
                    Ok(Some(layer)) => settled = Some(layer.cost),
                    Ok(None) => break None,
                    Err(Abort::Stop(reason @ (Reason::CostLimit | Reason::StateLimit))) => {
                        break Some(Horizon { reason, settled, lower_bound: monitor.lower_bound() });
                    }
                    Err(abort) => return Err(abort),
                }
            };
            Ok((search.into(), horizon))
        })
    }

    /// The findings name states by their ids in the task's graph.
    #[inline(never)]
    pub fn analyse(&mut self, task: &mut dyn Task<'a, C>) -> Result<Findings<C>, Abort> {
        self.monitor.algorithm = self.config.choices.exhaustive_algorithm(task.costs())?;
        self.in_first_store(task, Config::<C>::BEST_FIRST, |_, backend, task, monitor| {
            let (starts, costs) = (task.open_graph(backend)?, task.costs());
            analyse(task.graph(), &starts, costs, monitor).inspect(|_| task.graph().drop_index())
        })
    }
}
