//! Searches in one line. They hash whole states, on one thread.
//!
//! They call each closure at most once for a state, and must start in nanoseconds. So they have loops of their own,
//! with no kernel, budget or replay.

mod best_first;
mod bfs;
mod growth;
mod open_list;
mod searcher;
mod state_table;
mod stop;

pub use searcher::Searcher;

use std::hash::Hash;

use self::best_first::BestFirst;
use self::state_table::StateTable;
use crate::cost::Cost;
use crate::outcome::{Census, Outcome, Reason};

/// The fewest moves from `start` to a goal, by breadth-first search. It takes time linear in the moves met.
///
/// Of several shortest paths it finds the first, in the order that `successors` lists them. What it returns
/// cannot borrow from the state: use an array, a `Vec` or a `move` closure.
///
/// Like the other one-line searches, it calls each closure at most once for a state, so they may keep state of their
/// own. A [`Searcher`] adds limits, and reuses memory.
///
/// ```
/// let outcome = fewest::bfs(1, |&n| [n + 1, n * 2], |&n| n == 10);
/// assert_eq!(outcome.into_path().unwrap().states, [1, 2, 4, 5, 10]);
/// ```
pub fn bfs<T, I>(
    start: T,
    successors: impl FnMut(&T) -> I,
    is_goal: impl FnMut(&T) -> bool,
) -> Outcome<T, (), u64>
where
    T: Clone + Eq + Hash,
    I: IntoIterator<Item = T>,
{
    Searcher::new().bfs(start, successors, is_goal)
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
    Searcher::new().dijkstra(start, successors, is_goal)
}

/// Like [`dijkstra`], guided by an `estimate` of the cost to go, which must never be too high.
///
/// The estimate is added to the cost so far, so mark a dead end by giving it no successors, not a huge estimate.
/// It need not be consistent. The search keeps the moves of each state that it expands, in case it is not.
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
    Searcher::new().astar(start, successors, estimate, is_goal)
}

/// How many states lie at each number of moves from `start`.
///
/// ```
/// let census = fewest::census(0u8, |&n| [(n + 1) % 7, (n + 6) % 7]);
/// assert_eq!(census.layers.iter().map(|layer| layer.states).collect::<Vec<_>>(), [1, 2, 2, 2]);
/// ```
pub fn census<T, I>(start: T, successors: impl FnMut(&T) -> I) -> Census<u64>
where
    T: Clone + Eq + Hash,
    I: IntoIterator<Item = T>,
{
    Searcher::new().census(start, successors)
}

/// Each state that `start` reaches, with its least cost, cheapest first. The space may be endless, as a state's
/// successors are asked for only when the next state is.
///
/// Where [`dijkstra`] would stop, the last item is the reason.
///
/// ```
/// let reached = fewest::reach(1, |&n| [(n + 1, 2), (n * 3, 3)]);
/// let near: Result<Vec<_>, _> = reached.take(3).collect();
/// assert_eq!(near, Ok(vec![(1, 0), (2, 2), (3, 3)]));
/// ```
pub fn reach<T, C, I>(
    start: T,
    mut successors: impl FnMut(&T) -> I,
) -> impl std::iter::FusedIterator<Item = Result<(T, C), Reason>>
where
    T: Clone + Eq + Hash,
    C: Cost,
    I: IntoIterator<Item = (T, C)>,
{
    let (mut table, mut search) = (StateTable::default(), BestFirst::default());
    let (mut start, mut top) = (Some(start), None);
    let mut advance = move || {
        if let Some(top @ (_, id)) = top.take() {
            let moves = successors(&table.states[id as usize]);
            search.expand::<false>(&mut table, top, moves, &mut |_| C::ZERO)?;
        } else if let Some(start) = start.take() {
            table.restart(start).and_then(|()| search.restart::<false>(C::ZERO))?;
        } else {
            return Ok(None);
        }
        top = search.pop::<false>()?;
        Ok(top.map(|(cost, id)| (table.states[id as usize].clone(), cost)))
    };
    std::iter::from_fn(move || advance().transpose()).fuse()
}
