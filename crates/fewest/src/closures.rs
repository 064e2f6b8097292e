//! Searches in one line. They hash whole states, on one thread and without limits.

use std::cell::RefCell;
use std::convert::Infallible;
use std::hash::Hash;
use std::marker::PhantomData;

use crate::error::{ErrorOf, Halt};
use crate::limits::{Limits, Watch};
use crate::order::{self, BestFirst, Cheapest, Flooding, Found, Sweep, Wave, conclude};
use crate::store::{Interner, Listed, Whole};
use crate::{Algorithm, Census, Cost, Costs, Estimate, Outcome, Space, Store};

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
    solve(&space, Algorithm::Bfs, |watch| flooding(&space, start, true, watch)?.solve(watch))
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
    let watch = &mut Watch::start(&Limits::default());
    let mut flooding = flooding(&space, start, false, watch).map_err(Some);
    let advance = |watch: &mut Watch<u64>| match &mut flooding {
        Ok(flooding) => flooding.advance(watch),
        Err(halt) => halt.take().map_or(Ok(None), Err),
    };
    expect_sound(&space, order::census(watch, advance, (Algorithm::Bfs, Some(Store::Hashed))))
}

fn unit<T>(states: impl IntoIterator<Item = T>) -> impl Iterator<Item = (T, u64)> {
    states.into_iter().map(|state| (state, 1))
}

fn flooding<'a, S: Space>(
    space: &'a S,
    start: S::State,
    seeking: bool,
    watch: &Watch<S::Cost>,
) -> Result<Flooding<'a, S>, Halt<S>> {
    let visited = Listed::new(Whole::new(&watch.allowance), seeking)?;
    Ok(Flooding::new(Box::new(Wave::new(space, visited, seeking)), &[start]))
}

fn best_first<S: Space<Move = ()>>(
    space: &S,
    start: S::State,
    algorithm: Algorithm,
) -> Outcome<S::State, (), S::Cost> {
    solve(space, algorithm, |watch| {
        let numbering = Interner::new(Whole::new(&watch.allowance))?;
        let mut search = BestFirst::new(space, numbering, algorithm == Algorithm::AStar, &watch.allowance);
        search.plant(&[start])?;
        search.solve(watch)
    })
}

fn solve<S: Space<Move = ()>>(
    space: &S,
    algorithm: Algorithm,
    search: impl FnOnce(&mut Watch<S::Cost>) -> Found<S>,
) -> Outcome<S::State, (), S::Cost> {
    let watch = &mut Watch::start(&Limits::default());
    let found = search(watch);
    expect_sound(space, conclude(space, found, watch, (algorithm, Some(Store::Hashed))))
}

fn expect_sound<S: Space, T>(_: &S, result: Result<T, ErrorOf<S>>) -> T {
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
