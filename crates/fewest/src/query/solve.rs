//! The cheapest path, and all cheapest paths.

use num_bigint::BigUint;

use super::method::{Abilities, one_sided};
use super::plan::Layout;
use super::run::{Config, Run, open_best_first};
use super::task::Task;
use crate::algorithm::{Bfs, ShortestPathDag, Wanted, bidirectional, bidirectional_bfs};
use crate::choice::{Method, Store};
use crate::cost::Cost;
use crate::error::Abort;
use crate::limits::CostMonitor;
use crate::outcome::Algorithm;
use crate::space::{Backward, Costs, Estimate};
use crate::store::Order;

/// How many states [`Run::confirm`] may reach, if the search that it confirms reached fewer.
const CONFIRMING_STATES: u64 = 1 << 16;

/// What the heuristic says of the starts.
struct StartEstimate<C> {
    is_known: bool,
    /// `None` if none of them can reach a goal.
    at_least: Option<C>,
}

impl<C: Cost> StartEstimate<C> {
    /// It drops the starts if none can reach a goal.
    fn new(task: &mut dyn Task<'_, C>) -> Self {
        let mut all = Self { is_known: false, at_least: None };
        for estimate in (0..task.start_count()).map(|start| task.estimate_start(start)) {
            all.is_known |= estimate != Estimate::Unknown;
            all.at_least = all.at_least.into_iter().chain(estimate.bound()).min();
        }
        if all.at_least.is_none() {
            task.clear_starts();
        }
        all
    }
}

impl<'a, C: Cost> Run<'a, C> {
    /// Whether the one path that is wanted must be picked from [all of them](Self::solve_all).
    pub fn needs_all_paths(&self, costs: Costs) -> bool {
        self.config.choices.in_move_order && self.config.site.is_none() && costs != Costs::Unit
    }

    /// Sets the task's route to a cheapest one, and returns its cost.
    #[inline(never)]
    pub fn solve(&mut self, task: &mut dyn Task<'a, C>) -> Result<Option<C>, Abort> {
        let cost = self.find_route(task)?;
        cost.map(|cost| self.monitor.admit(cost).map(|()| cost)).transpose()
    }

    fn find_route(&mut self, task: &mut dyn Task<'a, C>) -> Result<Option<C>, Abort> {
        let wanted = if self.config.choices.in_move_order { Wanted::FirstPath } else { Wanted::AnyPath };
        self.config.choices.is_reduced = wanted == Wanted::AnyPath && task.reduce();
        let estimate = StartEstimate::new(task);
        if self.config.site.is_some() {
            self.open_remote(task, wanted)?;
            return breadth_first(task, &mut self.monitor);
        }
        let algorithm = self.algorithm(task, &estimate)?;
        self.monitor.algorithm = algorithm;
        let Some(at_least) = estimate.at_least else { return Ok(None) };
        self.monitor.raise_bound(at_least);
        if algorithm == Algorithm::IdaStar {
            return task.idastar(&mut self.monitor);
        }
        let cost = self.search(task, wanted)?;
        let is_in_doubt = algorithm == Algorithm::Bidirectional && task.backward() == Backward::Reversible;
        if cost.is_none() && is_in_doubt && !self.config.choices.is_trusted {
            self.confirm(task)
        } else {
            Ok(cost)
        }
    }

    /// Tries forward before a search from both ends says that there is no path. If a move cannot be undone after all,
    /// the side of the goals may have run out without meeting it. The starts may reach no end of states, so the try is
    /// short, and only a path or a breach overturns the answer.
    fn confirm(&mut self, task: &mut dyn Task<'a, C>) -> Result<Option<C>, Abort> {
        let monitor = &mut self.monitor;
        let before = (monitor.states, monitor.algorithm, monitor.store);
        monitor.set_state_limit(self.config.settings.states.min(monitor.states.max(CONFIRMING_STATES)));
        (monitor.states, monitor.algorithm) = (0, one_sided(task.costs()));
        match self.search(task, Wanted::AnyPath) {
            found @ (Ok(Some(_)) | Err(Abort::Breach(_))) => found,
            Err(abort) if self.monitor.is_proved => Err(abort),
            _ => {
                (self.monitor.states, self.monitor.algorithm, self.monitor.store) = before;
                Ok(None)
            }
        }
    }

    /// Runs the monitor's algorithm in the first store that has the memory for it.
    fn search(&mut self, task: &mut dyn Task<'a, C>, wanted: Wanted) -> Result<Option<C>, Abort> {
        let algorithm = self.monitor.algorithm;
        let purpose = Config::<C>::purpose(algorithm, wanted);
        let cost = self.in_first_store(task, purpose, |config, backend, task, monitor| match algorithm {
            _ if config.layouts[backend].has_layers_for(algorithm) => {
                config.open_layers(task, backend, wanted, monitor).and_then(|()| breadth_first(task, monitor))
            }
            Algorithm::Bidirectional => from_both_ends(task, backend, monitor),
            _ => {
                let (mut search, _) = open_best_first(task, backend, Order::of(algorithm), monitor)?;
                let Some((goal, cost)) = search.solve(task.graph(), monitor)? else { return Ok(None) };
                let (_scope, records) = (monitor.prove(cost), search.into_records());
                task.graph().drop_index();
                task.route_through_graph(&mut records.ancestors(goal)).map(|()| Some(cost))
            }
        });
        task.close();
        cost
    }

    /// The DAG of the cheapest paths in the task's graph, if there are any. If it `counts`, it also counts them within
    /// the time limit, and runs A\* unless the method is BFS.
    #[inline(never)]
    pub fn solve_all(
        &mut self,
        task: &mut dyn Task<'a, C>,
        counts: bool,
    ) -> Result<(BigUint, Option<Box<ShortestPathDag<C>>>), Abort> {
        let (costs, estimate) = (task.costs(), StartEstimate::new(task));
        self.algorithm(task, &estimate)?;
        let is_astar = counts && self.config.choices.method != Method::Bfs && estimate.is_known;
        self.monitor.algorithm = if is_astar { Algorithm::AStar } else { one_sided(costs) };
        self.in_first_store(task, Config::<C>::BEST_FIRST, |_, backend, task, monitor| {
            let (mut search, starts) = open_best_first(task, backend, Order::of(monitor.algorithm), monitor)?;
            let Some(cost) = search.settle(task.graph(), monitor)? else { return Ok((BigUint::ZERO, None)) };
            monitor.admit(cost)?;
            let _scope = (!counts).then(|| monitor.prove(cost));
            let dag =
                ShortestPathDag::new(task.graph(), (search.into_records(), cost), &starts, costs, monitor)?;
            let count = if counts { dag.count(task.graph(), monitor)? } else { BigUint::ZERO };
            Ok((count, Some(dag.into())))
        })
    }

    fn algorithm(&self, task: &dyn Task<'a, C>, estimate: &StartEstimate<C>) -> Result<Algorithm, Abort> {
        self.config.choices.algorithm(&Abilities {
            costs: task.costs(),
            has_heuristic: estimate.is_known,
            has_tree: task.has_tree(),
            has_grid: self
                .config
                .layouts
                .iter()
                .any(|layout| matches!(layout, Layout::Grid(_) | Layout::ZeroOneGrid(_))),
            is_two_way: &|| task.backward() != Backward::Unknown && task.lists_goals(),
        })
    }
}

fn breadth_first<C: Cost>(
    task: &mut dyn Task<'_, C>,
    monitor: &mut CostMonitor<C>,
) -> Result<Option<C>, Abort> {
    let Some((depth, cost)) = Bfs::solve(task.layers(), monitor)? else { return Ok(None) };
    let _scope = monitor.prove(cost);
    task.route_through_layers(depth, monitor).map(|()| Some(cost))
}

fn from_both_ends<C: Cost>(
    task: &mut dyn Task<'_, C>,
    backend: usize,
    monitor: &mut CostMonitor<C>,
) -> Result<Option<C>, Abort> {
    task.check_reversal();
    let (starts, goals, costs) = (task.open_graph(backend)?, task.register_goals()?, task.costs());
    let found = if costs == Costs::Unit && monitor.store != Some(Store::Ranked) {
        bidirectional_bfs(task.graph(), (&starts, &goals), monitor)
    } else {
        bidirectional(task.graph(), (&starts, &goals), costs, monitor)
    };
    let Some(route) = found? else { return Ok(None) };
    task.route_through_graph(&mut route.states.iter().rev().copied()).map(|()| Some(route.cost))
}
