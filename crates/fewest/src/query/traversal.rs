//! Every reachable state, a layer of equal cost at a time.

use super::plan::StorePlan;
use super::run::{Config, Run, open_best_first};
use super::task::Task;
use crate::algorithm::{BestFirst, Bfs, LayerCounts, Wanted, count_layers};
use crate::cost::Cost;
use crate::error::Abort;
use crate::limits::CostMonitor;
use crate::outcome::Layer;
use crate::store::Order;

/// The search in the task's open store.
enum Sweep<C: Cost> {
    Bfs(Bfs<C>),
    BestFirst(Box<BestFirst<C>>),
}

/// A sweep that starts again in another store if it must, and passes over the layers already given.
pub struct Traversal<C: Cost> {
    plan: StorePlan,
    sweep: Option<Sweep<C>>,
    given: usize,
}

impl<C: Cost> Traversal<C> {
    /// The ids of the layer just finished, if the search is best-first. In BFS, the task's layers have it.
    pub fn ids(&self) -> &[u32] {
        match &self.sweep {
            Some(Sweep::BestFirst(search)) => search.layer(),
            _ => &[],
        }
    }

    pub(super) fn advance<'a>(
        &mut self,
        config: &Config<'a, C>,
        task: &mut dyn Task<'a, C>,
        monitor: &mut CostMonitor<C>,
    ) -> Result<Option<Layer<C>>, Abort> {
        let layer = config.try_each(&mut self.plan, task, monitor, |backend, task, monitor| {
            let (mut sweep, skipped) = match self.sweep.take() {
                Some(sweep) => (sweep, 0),
                None if config.layouts[backend].has_layers_for(monitor.algorithm) => {
                    config.open_layers(task, backend, Wanted::Layers, monitor)?;
                    (Sweep::Bfs(Bfs::new()), self.given)
                }
                None => (
                    Sweep::BestFirst(open_best_first(task, backend, Order::Cost, monitor)?.0.into()),
                    self.given,
                ),
            };
            let layer = (0..=skipped).try_fold(None, |_, _| match &mut sweep {
                Sweep::Bfs(bfs) => next_layer(bfs, task, monitor),
                Sweep::BestFirst(search) => next_cheapest(search, task, monitor),
            })?;
            self.sweep = layer.map(|_| sweep);
            Ok(layer)
        })?;
        if layer.is_none() {
            task.close();
        }
        self.given += 1;
        Ok(layer)
    }
}

/// The next layer of BFS, if it is within the cost limit.
fn next_layer<C: Cost>(
    bfs: &mut Bfs<C>,
    task: &mut dyn Task<'_, C>,
    monitor: &mut CostMonitor<C>,
) -> Result<Option<Layer<C>>, Abort> {
    bfs.advance(task.layers(), monitor)?
        .map(|layer| monitor.admit_layer(layer.cost).map(|()| layer))
        .transpose()
}

/// The same for a best-first search.
pub(super) fn next_cheapest<C: Cost>(
    search: &mut BestFirst<C>,
    task: &mut dyn Task<'_, C>,
    monitor: &mut CostMonitor<C>,
) -> Result<Option<Layer<C>>, Abort> {
    search.advance(task.graph(), monitor)?.map(|layer| monitor.admit(layer.cost).map(|()| layer)).transpose()
}

impl<'a, C: Cost> Run<'a, C> {
    /// Plans a traversal in memory. It searches nothing yet, and so cannot give up.
    #[inline(never)]
    pub fn traverse(&mut self, task: &dyn Task<'a, C>) -> Result<Traversal<C>, Abort> {
        let Self { config, monitor } = self;
        monitor.algorithm = config.choices.exhaustive_algorithm(task.costs())?;
        let purpose = Config::<C>::purpose(monitor.algorithm, Wanted::Layers);
        Ok(Traversal { plan: config.plan(task, purpose, monitor)?, sweep: None, given: 0 })
    }

    /// Finishes the next layer of a traversal, if there is one.
    #[inline(never)]
    pub fn advance(
        &mut self,
        traversal: &mut Traversal<C>,
        task: &mut dyn Task<'a, C>,
    ) -> Result<Option<Layer<C>>, Abort> {
        traversal.advance(&self.config, task, &mut self.monitor)
    }

    #[inline(never)]
    pub fn census(&mut self, task: &mut dyn Task<'a, C>) -> Result<LayerCounts<C>, Abort> {
        if self.config.site.is_some() {
            self.open_remote(task, Wanted::Layers)?;
            let mut bfs = Bfs::new();
            return Ok(count_layers(&mut self.monitor, &mut |monitor| next_layer(&mut bfs, task, monitor)));
        }
        let mut traversal = self.traverse(task)?;
        Ok(count_layers(&mut self.monitor, &mut |monitor| traversal.advance(&self.config, task, monitor)))
    }
}
