//! One query under way, and the stores that it tries.

use super::plan::{Candidates, Choices, Layout, Purpose, StorePlan};
use super::task::Task;
use crate::algorithm::{BestFirst, Wanted};
use crate::choice::Store;
use crate::cost::Cost;
use crate::error::{Abort, Error};
use crate::limits::{Buffer, CostMonitor, Settings};
use crate::outcome::Algorithm;
use crate::scale::Site;
use crate::store::{Order, Records};

/// All of a search that does not have its space's types.
#[derive(Clone)]
pub struct Config<'a, C> {
    pub layouts: Vec<Layout<'a>>,
    pub site: Option<Site<'a>>,
    pub choices: Choices,
    pub settings: Settings<'a, C>,
}

impl<C> Default for Config<'_, C> {
    fn default() -> Self {
        Self { layouts: Vec::new(), site: None, choices: Choices::default(), settings: Settings::default() }
    }
}

pub struct Run<'a, C> {
    pub(super) config: Config<'a, C>,
    pub monitor: CostMonitor<'a, C>,
}

impl<'a, C: Cost> Config<'a, C> {
    pub(super) const BEST_FIRST: Purpose = Purpose::BestFirst(Records::<C>::BYTES_EACH);

    /// What `algorithm` wants of a store.
    pub(super) fn purpose(algorithm: Algorithm, wanted: Wanted) -> Purpose {
        match algorithm {
            Algorithm::Bfs => Purpose::Bfs(wanted),
            Algorithm::ZeroOneBfs => Purpose::ZeroOneBfs(Records::<C>::BYTES_EACH),
            _ => Self::BEST_FIRST,
        }
    }

    /// Starts the clock of a query.
    #[inline(never)]
    pub fn start(&self) -> Box<Run<'a, C>> {
        Box::new(Run { config: self.clone(), monitor: CostMonitor::start(&self.settings) })
    }

    pub(super) fn require_memory(&self) -> Result<(), Abort> {
        match self.site {
            None => Ok(()),
            Some(_) => Err(Error::InMemoryOnly("it is neither a census nor a search for one path").into()),
        }
    }

    pub(super) fn candidates(
        &self,
        task: &dyn Task<'a, C>,
        purpose: Purpose,
        room: u64,
    ) -> Result<Candidates, Abort> {
        let keeps_starts = |backend| (0..task.start_count()).all(|start| task.keeps_start(backend, start));
        self.choices.candidates(&self.layouts, (purpose, task.costs()), room, &keeps_starts)
    }

    /// Plans the stores for a query in memory.
    pub(super) fn plan(
        &self,
        task: &dyn Task<'a, C>,
        purpose: Purpose,
        monitor: &mut CostMonitor<C>,
    ) -> Result<StorePlan, Abort> {
        self.require_memory()?;
        let candidates = self.candidates(task, purpose, self.settings.memory as u64)?;
        let unfit = Error::UnfitStore(self.choices.store.unwrap_or(Store::Hashed));
        let plan = StorePlan::new(candidates, (&self.layouts, purpose), monitor).ok_or(unfit)?;
        monitor.store = Some(self.layouts[plan.current].store());
        Ok(plan)
    }

    /// Makes `attempt` with each backend of the plan, until one has the memory for it.
    pub(super) fn try_each<T>(
        &self,
        plan: &mut StorePlan,
        task: &mut dyn Task<'a, C>,
        monitor: &mut CostMonitor<C>,
        mut attempt: impl FnMut(usize, &mut dyn Task<'a, C>, &mut CostMonitor<C>) -> Result<T, Abort>,
    ) -> Result<T, Abort> {
        loop {
            monitor.store = Some(self.layouts[plan.current].store());
            match attempt(plan.current, task, monitor) {
                Ok(answer) => return Ok(answer),
                Err(abort) => {
                    task.close();
                    plan.recover(abort, monitor)?;
                }
            }
        }
    }

    /// Opens a store in memory for BFS.
    pub(super) fn open_layers(
        &self,
        task: &mut dyn Task<'a, C>,
        backend: usize,
        wanted: Wanted,
        monitor: &CostMonitor<C>,
    ) -> Result<(), Abort> {
        let layout = self.layouts[backend];
        // Blocks check their own moves.
        if matches!(layout.store(), Store::Packed | Store::Ranked) {
            task.check_reversal();
        }
        task.open_layers(backend, wanted, layout.store() == Store::Blocks, &mut |query, keys| match layout {
            Layout::Grid(floor) => query.on_grid(floor, &monitor.budget),
            Layout::ZeroOneGrid(grid) => query.on_zero_one_grid(grid, &monitor.budget),
            _ => query.in_memory(keys, &monitor.budget),
        })
    }
}

impl<'a, C: Cost> Run<'a, C> {
    /// The result of `attempt` with the first backend that has the memory for it.
    pub(super) fn in_first_store<T>(
        &mut self,
        task: &mut dyn Task<'a, C>,
        purpose: Purpose,
        mut attempt: impl FnMut(
            &Config<'a, C>,
            usize,
            &mut dyn Task<'a, C>,
            &mut CostMonitor<C>,
        ) -> Result<T, Abort>,
    ) -> Result<T, Abort> {
        let Self { config, monitor } = self;
        let mut plan = config.plan(task, purpose, monitor)?;
        let answer = config.try_each(&mut plan, task, monitor, |backend, task, monitor| {
            attempt(config, backend, task, monitor)
        });
        monitor.set_trial_ceiling(None);
        answer
    }
}

/// Opens a graph, and starts a best-first search in it. It also returns the ids of the starts.
pub fn open_best_first<C: Cost>(
    task: &mut dyn Task<'_, C>,
    backend: usize,
    order: Order,
    monitor: &CostMonitor<C>,
) -> Result<(BestFirst<C>, Buffer<u32>), Abort> {
    let (starts, costs) = (task.open_graph(backend)?, task.costs());
    Ok((BestFirst::new(task.graph(), &starts, order, costs, &monitor.budget)?, starts))
}
