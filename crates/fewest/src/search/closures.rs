//! From closures to a [`Search`].

use std::convert::Infallible;
use std::hash::Hash;
use std::marker::PhantomData;

use super::Search;
use crate::cost::Cost;
use crate::kernel::SpaceRef;
use crate::space::{Costs, Estimate, Space, SyncSpace};

/// A [`Search`] on the closures of [`bfs`](crate::bfs): for several starts, stores, symmetry, threads, distances and all
/// paths. Name the type that a closure takes, as there is no start to tell it.
///
/// A search may ask about a state more than once, and from several threads. So the closures are `Fn + Sync`, and
/// must give the same answer each time.
///
/// ```
/// // A move takes a stone from any of three piles.
/// let take = |&[a, b, c]: &[i8; 3]| [[a - 1, b, c], [a, b - 1, c], [a, b, c - 1]];
/// let solutions = fewest::bfs_search(take, |&piles| piles == [0; 3]).solve_all([[2, 0, 1]])?;
/// assert_eq!((solutions.count(), solutions.states().count()), (Some(&3.into()), 6));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn bfs_search<'a, T, I>(
    successors: impl Fn(&T) -> I + Send + Sync + 'a,
    is_goal: impl Fn(&T) -> bool + Send + Sync + 'a,
) -> Search<'a, impl SyncSpace<State = T, Move = (), Cost = u64, Error = Infallible>>
where
    T: Clone + Eq + Hash + Send + Sync + 'a,
    I: IntoIterator<Item = T> + 'a,
{
    let successors = move |state: &T| successors(state).into_iter().map(|next| (next, 1));
    search::<true, _, _, _>(successors, |_| Estimate::Unknown, is_goal)
}

/// Like [`bfs_search`], on the closures of [`dijkstra`](crate::dijkstra).
///
/// ```
/// let search = fewest::dijkstra_search(|&n: &u32| [(n + 1, 1), (n * 2, 3)], |_| false).cost_limit(7);
/// let near = search.distances([1])?.settled().unwrap();
/// assert_eq!((near.get(&10), near.get(&11)), (Some(7), None));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn dijkstra_search<'a, T, C, I>(
    successors: impl Fn(&T) -> I + Send + Sync + 'a,
    is_goal: impl Fn(&T) -> bool + Send + Sync + 'a,
) -> Search<'a, impl SyncSpace<State = T, Move = (), Cost = C, Error = Infallible>>
where
    T: Clone + Eq + Hash + Send + Sync + 'a,
    C: Cost,
    I: IntoIterator<Item = (T, C)> + 'a,
{
    search::<false, _, _, _>(successors, |_| Estimate::Unknown, is_goal)
}

/// Like [`bfs_search`], on the closures of [`astar`](crate::astar).
pub fn astar_search<'a, T, C, I>(
    successors: impl Fn(&T) -> I + Send + Sync + 'a,
    estimate: impl Fn(&T) -> C + Send + Sync + 'a,
    is_goal: impl Fn(&T) -> bool + Send + Sync + 'a,
) -> Search<'a, impl SyncSpace<State = T, Move = (), Cost = C, Error = Infallible>>
where
    T: Clone + Eq + Hash + Send + Sync + 'a,
    C: Cost,
    I: IntoIterator<Item = (T, C)> + 'a,
{
    search::<false, _, _, _>(successors, move |state| Estimate::AtLeast(estimate(state)), is_goal)
}

fn search<'a, const UNIT: bool, T, C, I>(
    successors: impl Fn(&T) -> I + Send + Sync + 'a,
    estimate: impl Fn(&T) -> Estimate<C> + Send + Sync + 'a,
    is_goal: impl Fn(&T) -> bool + Send + Sync + 'a,
) -> Search<'a, impl SyncSpace<State = T, Move = (), Cost = C, Error = Infallible>>
where
    T: Clone + Eq + Hash + Send + Sync + 'a,
    C: Cost,
    I: IntoIterator<Item = (T, C)>,
{
    Search::hashing(SpaceRef::owned(Closures::<UNIT, _, _, _, _> {
        successors,
        estimate,
        is_goal,
        state: PhantomData,
    }))
}

struct Closures<const UNIT: bool, T, N, H, G> {
    successors: N,
    estimate: H,
    is_goal: G,
    state: PhantomData<T>,
}

impl<const UNIT: bool, T, C, I, N, H, G> Space for Closures<UNIT, T, N, H, G>
where
    T: Clone + Eq + Hash,
    C: Cost,
    I: IntoIterator<Item = (T, C)>,
    N: Fn(&T) -> I,
    H: Fn(&T) -> Estimate<C>,
    G: Fn(&T) -> bool,
{
    type State = T;
    type Move = ();
    type Cost = C;
    type Error = Infallible;

    fn costs(&self) -> Costs {
        if UNIT { Costs::Unit } else { Costs::Any }
    }

    #[inline(always)]
    fn moves(&self, state: &T, next: &mut impl FnMut((), T, C)) -> Result<(), Infallible> {
        (self.successors)(state).into_iter().for_each(|(state, cost)| next((), state, cost));
        Ok(())
    }

    #[inline]
    fn is_goal(&self, state: &T) -> Result<bool, Infallible> {
        Ok((self.is_goal)(state))
    }

    #[inline]
    fn estimate(&self, state: &T) -> Estimate<C> {
        (self.estimate)(state)
    }
}
