//! The whole state graph: what can be reached, how far each state is from a goal, and what follows from both.
//!
//! It runs on the forward moves alone. No edge is stored unless the costs to go need it.

mod batches;
mod best_paths;
mod cost_to_go;
mod reversed;
mod search_tree;

use num_bigint::BigUint;

use self::batches::Batches;
use self::best_paths::BestPaths;
use self::cost_to_go::CostToGo;
use self::search_tree::SearchTree;
use crate::cost::Cost;
use crate::error::Abort;
use crate::kernel::Graph;
use crate::limits::{Buffer, CostMonitor};
use crate::outcome::Layer;
use crate::space::Costs;

/// An [`Analysis`](crate::Analysis) in ids. Each route runs from its last state back to a start.
pub struct Findings<C> {
    pub states: u64,
    pub goals: u64,
    pub dead_ends: u64,
    pub cost: Option<C>,
    pub solutions: Option<BigUint>,
    pub best_states: Buffer<u32>,
    pub first_trap: Option<Buffer<u32>>,
    pub hardest: Option<Buffer<u32>>,
    pub to_go: Buffer<Layer<C>>,
}

pub fn analyse<C: Cost>(
    graph: &mut dyn Graph<C>,
    starts: &[u32],
    costs: Costs,
    monitor: &mut CostMonitor<C>,
) -> Result<Findings<C>, Abort> {
    let batches = &mut Batches::new(graph, &monitor.budget);
    let tree = SearchTree::new(batches, starts, costs, monitor)?;
    // All the states fit in this store, so a denser one would only repeat the work.
    monitor.set_trial_ceiling(None);
    monitor.lift_cost_limit();
    let mut goals = Buffer::new(&monitor.budget);
    for &id in tree.order.iter() {
        monitor.tick(1)?;
        if batches.graph.is_goal(id)? {
            goals.push(id)?;
        }
    }
    let to_go = CostToGo::new(batches, &tree.order, &goals, costs, monitor)?;

    let (states, alive) = (tree.order.len() as u64, to_go.alive());
    let dead_ends = states.checked_sub(alive).ok_or(Abort::RETRACE)?;
    let mut route_to_level = |level| tree.route_to_first(&|id| to_go.level(id) == level, monitor);
    let first_trap = (dead_ends > 0).then(|| route_to_level(0)).transpose()?;
    let hardest = (alive > 0).then(|| route_to_level(to_go.layers.len() as u32)).transpose()?;

    let cost = starts.iter().filter_map(|&id| to_go.get(id)).min();
    drop(tree);
    let best = BestPaths::new(batches, starts, cost, &to_go, monitor)?;
    Ok(Findings {
        states,
        goals: goals.len() as u64,
        dead_ends,
        cost,
        solutions: (!best.has_free_move).then(|| best.count(batches.graph, &to_go, monitor)).transpose()?,
        best_states: best.states,
        first_trap,
        hardest,
        to_go: to_go.layers,
    })
}
