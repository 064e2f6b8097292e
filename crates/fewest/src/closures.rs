//! Searches in one line. They hash whole states, on one thread and without limits.

use std::cell::RefCell;
use std::convert::Infallible;
use std::hash::Hash;
use std::marker::PhantomData;

use crate::algorithm::{
    BestFirst, Bfs, Found, LayerExpansion, LayerStore, Order, Route, Wanted, count_layers,
};
use crate::choice::Store;
use crate::cost::Cost;
use crate::error::Abort;
use crate::kernel::{Rules, SpaceGraph, StateGraph, StateKernel, StateRegistry};
use crate::limits::{Budget, CostMonitor, Settings};
use crate::outcome::{Algorithm, Census, Outcome};
use crate::search::conclude;
use crate::space::{Costs, Estimate, Space};
use crate::store::ArenaLayers;

/// The fewest moves from `start` to a goal, by breadth-first search. It takes time linear in the moves met.
///
/// Of several shortest paths it finds the first, in the order that `successors` lists them. What it returns
/// cannot borrow from the state: use an array, a `Vec` or a `move` closure.
///
/// ```
/// let outcome = fewest::bfs(1, |&n| [n + 1, n * 2], |&n| n == 10);
/// assert_eq!(outcome.into_path().unwrap().states, [1, 2, 4, 5, 10]);
/// ```
///
/// # Panics
///
/// If a move of the path is gone when `successors` is asked for it again. The same holds for the others.
pub fn bfs<T, I>(
    start: T,
    mut successors: impl FnMut(&T) -> I,
    is_goal: impl FnMut(&T) -> bool,
) -> Outcome<T, (), u64>
where
    T: Clone + Eq + Hash,
    I: IntoIterator<Item = T>,
{
    let space = Closures::new(Costs::Unit, |state: &T| unit(successors(state)), |_: &T| 0, is_goal);
    solve(&space, Algorithm::Bfs, |rules, monitor| {
        let mut layers = layers(rules, start, Wanted::AnyPath, &monitor.budget)?;
        let Some((depth, cost)) = Bfs::solve(&mut layers, monitor)? else { return Ok(None) };
        Ok(Some(Route { states: layers.path(depth, monitor)?, cost }))
    })
}

/// The least cost from `start` to a goal. `successors` gives each next state with the cost of the move.
///
/// Whole costs wait in buckets, not a heap, so it takes time linear in the moves met. No cost may be
/// negative. One that is met stops the search, as does a total too large for its type.
///
/// ```
/// let outcome = fewest::dijkstra(1, |&n| [(n + 1, 1), (n * 2, 3)], |&n| n == 10);
/// assert_eq!(outcome.cost(), Some(7));
/// ```
pub fn dijkstra<T, C, I>(
    start: T,
    successors: impl FnMut(&T) -> I,
    is_goal: impl FnMut(&T) -> bool,
) -> Outcome<T, (), C>
where
    T: Clone + Eq + Hash,
    C: Cost,
    I: IntoIterator<Item = (T, C)>,
{
    best_first(&Closures::new(Costs::Any, successors, |_: &T| C::ZERO, is_goal), start, Algorithm::Dijkstra)
}

/// Like [`dijkstra`], guided by an `estimate` of the cost to go, which must never be too high.
///
/// The estimate is added to the cost so far, so mark a dead end by giving it no successors, not a huge estimate.
///
/// ```
/// let steps = |&(x, y): &(i32, i32)| [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)].map(|cell| (cell, 1));
/// let outcome = fewest::astar((0, 0), steps, |&(x, y)| (x - 30).abs() + (y - 40).abs(), |&cell| cell == (30, 40));
/// assert_eq!(outcome.cost(), Some(70));
/// ```
pub fn astar<T, C, I>(
    start: T,
    successors: impl FnMut(&T) -> I,
    estimate: impl FnMut(&T) -> C,
    is_goal: impl FnMut(&T) -> bool,
) -> Outcome<T, (), C>
where
    T: Clone + Eq + Hash,
    C: Cost,
    I: IntoIterator<Item = (T, C)>,
{
    best_first(&Closures::new(Costs::Any, successors, estimate, is_goal), start, Algorithm::AStar)
}

/// How many states lie at each number of moves from `start`.
///
/// ```
/// let census = fewest::census(0u8, |&n| [(n + 1) % 7, (n + 6) % 7]);
/// assert_eq!(census.layers.iter().map(|layer| layer.states).collect::<Vec<_>>(), [1, 2, 2, 2]);
/// ```
pub fn census<T, I>(start: T, mut successors: impl FnMut(&T) -> I) -> Census<u64>
where
    T: Clone + Eq + Hash,
    I: IntoIterator<Item = T>,
{
    let space = Closures::new(Costs::Unit, |state: &T| unit(successors(state)), |_: &T| 0, |_: &T| false);
    let (rules, mut monitor, mut bfs) = (Rules::new(&space), begin(Algorithm::Bfs), Bfs::new());
    let counts = layers(&rules, start, Wanted::Layers, &monitor.budget)
        .map(|mut layers| count_layers(&mut monitor, &mut |monitor| bfs.advance(&mut layers, monitor)));
    expect_consistent(conclude::census(&rules, counts, &monitor))
}

fn unit<T>(states: impl IntoIterator<Item = T>) -> impl Iterator<Item = (T, u64)> {
    states.into_iter().map(|state| (state, 1))
}

fn begin<C: Cost>(algorithm: Algorithm) -> CostMonitor<'static, C> {
    let mut monitor = CostMonitor::start(&Settings::default());
    (monitor.algorithm, monitor.store) = (algorithm, Some(Store::Hashed));
    monitor
}

fn layers<'a, S: Space>(
    rules: &Rules<'a, S>,
    start: S::State,
    wanted: Wanted,
    budget: &Budget,
) -> Result<LayerExpansion<StateKernel<'a, S>, ArenaLayers<S::State, 1>>, Abort> {
    let visited = ArenaLayers::new(1, wanted.is_path(), budget)?;
    Ok(LayerExpansion::new(Box::new(StateKernel::new(rules, budget)), visited, vec![start], wanted, budget))
}

fn best_first<S: Space<Move = ()>>(
    space: &S,
    start: S::State,
    algorithm: Algorithm,
) -> Outcome<S::State, (), S::Cost> {
    solve(space, algorithm, |rules, monitor| {
        let budget = monitor.budget.clone();
        let mut graph = SpaceGraph::new(rules, StateRegistry::new(1, &budget)?, &budget);
        let starts = graph.register(&[start])?;
        let mut search = BestFirst::new(&graph, &starts, Order::of(algorithm), Costs::Any, &budget)?;
        let Some((goal, cost)) = search.solve(&mut graph, monitor)? else { return Ok(None) };
        Ok(Some(Route {
            states: graph.states_from_last(&mut search.records().ancestors(goal), &budget)?,
            cost,
        }))
    })
}

fn solve<S: Space<Move = ()>>(
    space: &S,
    algorithm: Algorithm,
    search: impl FnOnce(&Rules<S>, &mut CostMonitor<S::Cost>) -> Found<S::State, S::Cost>,
) -> Outcome<S::State, (), S::Cost> {
    let (rules, mut monitor) = (Rules::new(space), begin(algorithm));
    let found = search(&rules, &mut monitor);
    expect_consistent(conclude::conclude(&rules, found, &mut monitor))
}

fn expect_consistent<T, E>(result: Result<T, E>) -> T {
    result.unwrap_or_else(|_| panic!("the closures gave different answers for the same state"))
}

struct Closures<T, N, H, G> {
    costs: Costs,
    successors: RefCell<N>,
    estimate: RefCell<H>,
    is_goal: RefCell<G>,
    state: PhantomData<T>,
}

impl<T, N, H, G> Closures<T, N, H, G> {
    fn new(costs: Costs, successors: N, estimate: H, is_goal: G) -> Self {
        let (successors, estimate, is_goal) = (successors.into(), estimate.into(), is_goal.into());
        Self { costs, successors, estimate, is_goal, state: PhantomData }
    }
}

impl<T, C, I, N, H, G> Space for Closures<T, N, H, G>
where
    T: Clone + Eq + Hash,
    C: Cost,
    I: IntoIterator<Item = (T, C)>,
    N: FnMut(&T) -> I,
    H: FnMut(&T) -> C,
    G: FnMut(&T) -> bool,
{
    type State = T;
    type Move = ();
    type Cost = C;
    type Error = Infallible;

    fn costs(&self) -> Costs {
        self.costs
    }

    #[inline(always)]
    fn moves(&self, state: &T, next: &mut impl FnMut((), T, C)) -> Result<(), Infallible> {
        for (state, cost) in self.successors.borrow_mut()(state) {
            next((), state, cost);
        }
        Ok(())
    }

    #[inline]
    fn is_goal(&self, state: &T) -> Result<bool, Infallible> {
        Ok(self.is_goal.borrow_mut()(state))
    }

    #[inline]
    fn estimate(&self, state: &T) -> Estimate<C> {
        Estimate::AtLeast(self.estimate.borrow_mut()(state))
    }
}
