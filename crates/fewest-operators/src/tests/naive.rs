//! A task's whole graph, by the definitions.

use std::collections::{BTreeMap, BTreeSet};

use crate::task::{Task, Value};

pub type State = Vec<Value>;

pub fn successors(task: &Task, state: &[Value]) -> Vec<(State, u64)> {
    let applicable = task.operators.iter().filter(|operator| operator.precondition.holds(state));
    let moves = applicable.map(|operator| (operator.apply(state), operator.cost));
    moves.filter(|(next, _)| next != state && !task.is_forbidden(next)).collect()
}

pub fn fails(task: &Task, state: &[Value]) -> bool {
    task.failures.iter().any(|failure| failure.holds(state))
}

/// The least cost from any of `starts` to each state that they reach.
pub fn dijkstra(
    starts: Vec<State>,
    mut edges: impl FnMut(&State) -> Vec<(State, u64)>,
) -> BTreeMap<State, u64> {
    let (mut costs, mut open) =
        (BTreeMap::new(), BTreeSet::from_iter(starts.into_iter().map(|state| (0, state))));
    while let Some((cost, state)) = open.pop_first() {
        if !costs.contains_key(&state) {
            open.extend(
                edges(&state)
                    .into_iter()
                    .filter(|(next, _)| !costs.contains_key(next))
                    .map(|(next, step)| (cost + step, next)),
            );
            costs.insert(state, cost);
        }
    }
    costs
}

/// The states that the starts reach.
pub struct Graph {
    pub from_start: BTreeMap<State, u64>,
    pub to_goal: BTreeMap<State, u64>,
}

impl Graph {
    pub fn of(task: &Task) -> Self {
        let mut predecessors = BTreeMap::<State, Vec<_>>::new();
        let from_start = dijkstra(task.starts.clone(), |state| {
            let moves = successors(task, state);
            moves.iter().for_each(|(next, cost)| {
                predecessors.entry(next.clone()).or_default().push((state.clone(), *cost))
            });
            moves
        });
        let goals = from_start.keys().filter(|state| task.goal.holds(state)).cloned().collect();
        Self { from_start, to_goal: dijkstra(goals, |state| predecessors.remove(state).unwrap_or_default()) }
    }
}
