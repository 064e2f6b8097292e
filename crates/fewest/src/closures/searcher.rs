//! The one-line searches, with limits and with memory that is kept between them.

use std::fmt;
use std::hash::Hash;
use std::time::Duration;

use super::best_first::BestFirst;
use super::bfs::Bfs;
use super::growth::push;
use super::state_table::StateTable;
use super::stop::Stop;
use crate::choice::Store;
use crate::cost::Cost;
use crate::limits::Cancel;
use crate::outcome::{Algorithm, Census, Layer, Outcome, Path, Reason, Stats};

/// Runs the one-line searches within limits, and keeps their memory from one query to the next.
///
/// Once it has grown, a query allocates only its answer. It holds the last query's states until the next.
///
/// ```
/// use fewest::{Outcome, Reason, Searcher};
///
/// let mut searcher = Searcher::new().cost_limit(8);
/// assert_eq!(searcher.bfs(1, |&n| [n + 1, n * 2], |&n| n == 100).cost(), Some(8));
/// let far = searcher.bfs(1, |&n| [n + 1, n * 2], |&n| n == 1000);
/// assert!(matches!(far, Outcome::Stopped { reason: Reason::CostLimit, lower_bound: 9, .. }));
/// ```
#[must_use]
pub struct Searcher<T, C: Cost = u64> {
    table: StateTable<T>,
    bfs: Bfs<T>,
    best_first: BestFirst<T, C>,
    stop: Stop<C>,
}

impl<T, C: Cost> Default for Searcher<T, C> {
    fn default() -> Self {
        let (table, bfs, best_first, stop) = Default::default();
        Self { table, bfs, best_first, stop }
    }
}

impl<T, C: Cost> fmt::Debug for Searcher<T, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Searcher").finish_non_exhaustive()
    }
}

impl<T: Clone + Eq + Hash, C: Cost> Searcher<T, C> {
    /// One without limits. It allocates nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops each query before it goes past this cost. A path that costs just this much is still found.
    pub fn cost_limit(mut self, cost: C) -> Self {
        self.stop.cost_limit = Some(cost);
        self
    }

    /// Stops each query once it has reached more than this many states. It may be past them by a batch of successors.
    pub fn state_limit(mut self, states: u64) -> Self {
        self.stop.state_limit = states;
        self
    }

    /// Stops each query after this long.
    pub fn time_limit(mut self, limit: Duration) -> Self {
        self.stop.time_limit = Some(limit);
        self
    }

    /// Stops each query when `cancel` is switched on. That is checked after each call of `successors`, so a closure
    /// that fails can keep its error, switch it on, and return no successors.
    pub fn cancel(mut self, cancel: Cancel) -> Self {
        self.stop.cancel = Some(cancel);
        self
    }

    /// Like [`dijkstra`](crate::dijkstra).
    pub fn dijkstra<I: IntoIterator<Item = (T, C)>>(
        &mut self,
        start: T,
        successors: impl FnMut(&T) -> I,
        is_goal: impl FnMut(&T) -> bool,
    ) -> Outcome<T, (), C> {
        let found = self.restart(start).and_then(|()| {
            self.best_first.run::<false, I>(&mut self.table, successors, |_| C::ZERO, is_goal, &mut self.stop)
        });
        self.outcome(found, Algorithm::Dijkstra)
    }

    /// Like [`astar`](crate::astar).
    pub fn astar<I: IntoIterator<Item = (T, C)>>(
        &mut self,
        start: T,
        successors: impl FnMut(&T) -> I,
        estimate: impl FnMut(&T) -> C,
        is_goal: impl FnMut(&T) -> bool,
    ) -> Outcome<T, (), C> {
        let found = self.restart(start).and_then(|()| {
            self.best_first.run::<true, I>(&mut self.table, successors, estimate, is_goal, &mut self.stop)
        });
        self.outcome(found, Algorithm::AStar)
    }

    fn restart(&mut self, start: T) -> Result<(), Reason> {
        self.stop.restart();
        self.table.restart(start)
    }

    fn outcome(&self, found: Result<Option<(Vec<T>, C)>, Reason>, algorithm: Algorithm) -> Outcome<T, (), C> {
        let stats = self.stats(algorithm);
        match found {
            Ok(Some((states, cost))) => {
                Outcome::Solved { path: Path { moves: vec![(); states.len() - 1], states, cost }, stats }
            }
            Ok(None) => Outcome::Unsolvable { stats },
            Err(reason @ Reason::NegativeCost) => Outcome::Stopped { reason, lower_bound: C::ZERO, stats },
            Err(reason) => Outcome::Stopped { reason, lower_bound: self.stop.lower_bound, stats },
        }
    }

    fn stats(&self, algorithm: Algorithm) -> Stats {
        Stats {
            states: self.table.states.len() as u64,
            elapsed: self.stop.elapsed(),
            peak_bytes: self.table.bytes() + self.bfs.bytes() + self.best_first.bytes(),
            algorithm,
            store: Some(Store::Hashed),
            traffic: None,
        }
    }
}

impl<T: Clone + Eq + Hash> Searcher<T> {
    /// Like [`bfs`](crate::bfs).
    pub fn bfs<I: IntoIterator<Item = T>>(
        &mut self,
        start: T,
        successors: impl FnMut(&T) -> I,
        is_goal: impl FnMut(&T) -> bool,
    ) -> Outcome<T, (), u64> {
        let found = self.restart(start).and_then(|()| {
            self.bfs.run::<true, I>(&mut self.table, (successors, is_goal), |_| Ok(()), &mut self.stop)
        });
        let cost = self.stop.lower_bound;
        self.outcome(found.map(|path| Some((path?, cost))), Algorithm::Bfs)
    }

    /// Like [`census`](crate::census).
    pub fn census<I: IntoIterator<Item = T>>(
        &mut self,
        start: T,
        successors: impl FnMut(&T) -> I,
    ) -> Census<u64> {
        let mut layers = Vec::new();
        let count = |states| {
            let cost = layers.len() as u64;
            push(&mut layers, Layer { cost, states })
        };
        let counted = self.restart(start).and_then(|()| {
            self.bfs.run::<false, I>(&mut self.table, (successors, |_: &T| false), count, &mut self.stop)
        });
        Census { layers, stopped: counted.err(), stats: self.stats(Algorithm::Bfs) }
    }
}
