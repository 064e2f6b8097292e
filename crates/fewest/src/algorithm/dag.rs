//! The shortest-path DAG: the states and moves that lie on some cheapest path.

use foldhash::{HashMap, HashSet};
use num_bigint::BigUint;

use crate::cost::Cost;
use crate::error::{Abort, Error};
use crate::kernel::{Direction, Edges, Graph};
use crate::limits::{Buffer, Monitor, Reservation};
use crate::space::Costs;
use crate::store::{IdSet, Records};

/// No move between its members is free, so they form no cycle, and each of them leads on to a goal.
pub struct ShortestPathDag<C: Cost> {
    records: Records<C>,
    members: IdSet,
    /// The members' costs and ids, costliest first.
    by_cost: Buffer<(C, u32)>,
    /// The starts that are members, each once.
    pub starts: Vec<u32>,
    pub cost: C,
}

impl<C: Cost> ShortestPathDag<C> {
    /// Works back from the goals of a [settled](super::BestFirst::settle) search from `starts`. They cost `least`.
    pub fn new(
        graph: &mut dyn Graph<C>,
        (records, least): (Records<C>, C),
        starts: &[u32],
        costs: Costs,
        monitor: &mut Monitor,
    ) -> Result<Self, Abort> {
        let mut by_cost = Buffer::new(&monitor.budget);
        for (id, cost) in records.iter().filter(|&(_, cost)| cost <= least) {
            monitor.tick(1)?;
            by_cost.push((cost, id))?;
        }
        by_cost.sort_unstable_by(|one, other| other.cmp(one));
        let members = IdSet::new(&monitor.budget);
        let mut dag = Self { records, members, by_cost, starts: Vec::new(), cost: least };

        let (mut kept, mut edges) = (0, Edges::new(&monitor.budget));
        let mut free = Buffer::new(&monitor.budget);
        for at in 0..dag.by_cost.len() {
            monitor.tick(1)?;
            let (cost, id) = dag.by_cost[at];
            if dag.leads_on(graph, (id, cost), costs, (&mut edges, &mut free))? {
                dag.members.insert(id)?;
                dag.by_cost[kept] = (cost, id);
                kept += 1;
            }
        }
        dag.by_cost.truncate(kept);
        dag.refuse_free_moves(graph, free, &mut edges, monitor)?;
        let mut met = HashSet::default();
        dag.starts =
            starts.iter().copied().filter(|&id| dag.contains(id, Some(C::ZERO)) && met.insert(id)).collect();
        Ok(dag)
    }

    /// Whether `id` is a member and `cost` is its least.
    pub fn contains(&self, id: u32, cost: Option<C>) -> bool {
        self.members.contains(id) && self.records.cost(id) == cost
    }

    /// The members, cheapest first.
    pub fn members(&self) -> impl Iterator<Item = u32> {
        self.by_cost.iter().rev().map(|&(_, id)| id)
    }

    /// Whether a state that is reached at `cost` can lie on a cheapest path, for all that the heuristic says.
    fn is_promising(&self, graph: &dyn Graph<C>, id: u32, cost: C) -> bool {
        graph
            .heuristic(id)
            .and_then(|to_go| cost.checked_add(to_go))
            .is_some_and(|at_least| at_least <= self.cost)
    }

    /// Whether a state is a goal or has a move to a member. Every costlier member must be known. If the state
    /// has a free move, it is added to `free`.
    fn leads_on(
        &self,
        graph: &mut dyn Graph<C>,
        (id, cost): (u32, C),
        costs: Costs,
        (edges, free): (&mut Edges<C>, &mut Buffer<(u32, C)>),
    ) -> Result<bool, Abort> {
        if !self.is_promising(graph, id, cost) {
            return Ok(false);
        }
        let is_goal = cost == self.cost && graph.is_goal(id)?;
        if cost == self.cost && costs == Costs::Unit {
            return Ok(is_goal);
        }
        graph.known_moves(id, Direction::Forward, edges)?;
        if edges.iter().any(|(_, step)| step == C::ZERO) {
            free.push((id, cost))?;
        }
        Ok(is_goal || edges.iter().any(|(next, step)| self.contains(next, cost.checked_add(step))))
    }

    /// Fails if a free move from one of `sources` lies on a cheapest path. The last of a run of such moves ends in
    /// a member, or else in a goal that the search stopped short of, so at the goals' cost they are followed on.
    fn refuse_free_moves(
        &self,
        graph: &mut dyn Graph<C>,
        mut sources: Buffer<(u32, C)>,
        edges: &mut Edges<C>,
        monitor: &mut Monitor,
    ) -> Result<(), Abort> {
        let mut followed = IdSet::new(&monitor.budget);
        while let Some((id, cost)) = sources.pop() {
            monitor.tick(1)?;
            graph.expand_each(&[id], edges)?;
            for (next, _) in edges.iter().filter(|&(_, step)| step == C::ZERO) {
                let is_new =
                    cost == self.cost && followed.insert(next)? && self.is_promising(graph, next, cost);
                if self.contains(next, Some(cost)) || is_new && graph.is_goal(next)? {
                    return Err(Error::FreeMove.into());
                } else if is_new {
                    monitor.states += u64::from(self.records.cost(next).is_none());
                    sources.push((next, cost))?;
                }
            }
        }
        Ok(())
    }

    /// The number of paths.
    pub fn count(&self, graph: &mut dyn Graph<C>, monitor: &mut Monitor) -> Result<BigUint, Abort> {
        let mut members = self.by_cost.iter().rev().copied();
        let is_edge = |cost: C, next, step| self.contains(next, cost.checked_add(step));
        count_paths(graph, &self.starts, (&mut members, self.cost), &is_edge, monitor)
    }
}

/// The number of paths in a DAG. Each state passes its own count on and drops it, so few are held at once.
///
/// `members` come in topological order, each with a cost, and paths end at those whose cost is `end`. `is_edge`
/// takes a member's cost, and the target and the cost of one of its moves.
pub fn count_paths<C: Cost>(
    graph: &mut dyn Graph<C>,
    starts: &[u32],
    (members, end): (&mut dyn Iterator<Item = (C, u32)>, C),
    is_edge: &dyn Fn(C, u32, C) -> bool,
    monitor: &mut Monitor,
) -> Result<BigUint, Abort> {
    let mut ways: HashMap<u32, BigUint> = starts.iter().map(|&id| (id, 1u8.into())).collect();
    let (mut total, mut reservation, mut words) = (BigUint::ZERO, Reservation::new(&monitor.budget), 0);
    let mut edges = Edges::new(&monitor.budget);
    for (cost, id) in members {
        monitor.tick(1)?;
        let Some(here) = ways.remove(&id) else { continue };
        if cost == end {
            total += here;
            continue;
        }
        // An upper bound: a table entry with its slack, and the longest number with room to double.
        words = words.max(here.bits() as usize / 32 + 16);
        reservation.cover::<u64>(ways.len().saturating_mul(words))?;
        graph.known_moves(id, Direction::Forward, &mut edges)?;
        for (next, _) in edges.iter().filter(|&(next, step)| is_edge(cost, next, step)) {
            *ways.entry(next).or_default() += &here;
        }
    }
    Ok(total)
}
