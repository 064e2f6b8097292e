//! The least cost to every state.

use std::fmt;

use super::Search;
use super::backend::BoxedGraph;
use super::conclude::conclude;
use crate::algorithm::{BestFirst, Route};
use crate::error::{Abort, Error};
use crate::kernel::{Rules, SpaceRef};
use crate::limits::{CostMonitor, Settings};
use crate::outcome::{Outcome, Reason, Stats};
use crate::query::Horizon;
use crate::space::{Space, SyncSpace};

/// The result of [`Search::distances`].
#[must_use]
pub enum Reach<'a, S: Space> {
    /// Every reachable state has its least cost.
    Complete(Distances<'a, S>),
    /// The search gave up.
    #[non_exhaustive]
    Stopped {
        /// Why.
        reason: Reason,
        /// The work done.
        stats: Stats,
        /// At the limit on cost or on states, the distances to the nearest states: see [`settled`](Self::settled).
        settled: Option<Distances<'a, S>>,
    },
}

impl<'a, S: Space> Reach<'a, S> {
    /// The distances, unless the search gave up.
    pub fn complete(self) -> Option<Distances<'a, S>> {
        match self {
            Self::Complete(distances) => Some(distances),
            Self::Stopped { .. } => None,
        }
    }

    /// The distances, even if the search met its limit on cost or on states. They then leave out every state beyond
    /// some cost, which for a [cost limit](Search::cost_limit) is that limit. Other reasons to stop give `None`.
    pub fn settled(self) -> Option<Distances<'a, S>> {
        match self {
            Self::Complete(distances) => Some(distances),
            Self::Stopped { settled, .. } => settled,
        }
    }
}

impl<S: Space> fmt::Debug for Reach<'_, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Complete(distances) => f.debug_tuple("Complete").field(distances).finish(),
            Self::Stopped { reason, stats, .. } => {
                f.debug_struct("Stopped").field("reason", reason).field("stats", stats).finish()
            }
        }
    }
}

/// The least cost from the starts to every state they reach, and a path to each. Threads can share it.
pub struct Distances<'a, S: Space> {
    space: SpaceRef<'a, S>,
    graph: BoxedGraph<'a, S>,
    search: Box<BestFirst<S::Cost>>,
    horizon: Option<Horizon<S::Cost>>,
    stats: Stats,
}

impl<S: Space> fmt::Debug for Distances<'_, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Distances").field("stats", &self.stats).finish_non_exhaustive()
    }
}

impl<'a, S: SyncSpace> Search<'a, S> {
    /// Finds the least cost from `starts` to every state. Goals play no part.
    ///
    /// It keeps a cost and 4 bytes for each state, so the block stores do not serve it.
    pub fn distances(
        &self,
        starts: impl IntoIterator<Item = S::State>,
    ) -> Result<Reach<'a, S>, Error<S::State, S::Error>> {
        let (mut run, mut task) = self.start(Vec::from_iter(starts));
        let _scope = run.monitor.enter();
        let (searched, stats) = (run.distances(&mut *task), run.monitor.stats());
        Ok(match searched {
            Ok((search, horizon)) => {
                let (space, graph) = (self.offers.space.clone(), task.take_graph());
                let distances = Distances { space, graph, search, horizon, stats };
                match horizon {
                    Some(Horizon { reason, .. }) => {
                        Reach::Stopped { reason, stats, settled: Some(distances) }
                    }
                    None => Reach::Complete(distances),
                }
            }
            Err(abort) => Reach::Stopped { reason: task.problem.rules.explain(abort)?, stats, settled: None },
        })
    }
}

impl<S: Space> Distances<'_, S> {
    /// The least cost to `state`, or `None` if it cannot be reached or is past a [limit](Reach::settled). It takes one look-up.
    pub fn get(&self, state: &S::State) -> Option<S::Cost> {
        self.find(state).map(|(_, cost)| cost)
    }

    #[inline]
    fn find(&self, state: &S::State) -> Option<(u32, S::Cost)> {
        let id = self.graph.find(state)?;
        Some((id, self.search.records().cost(id)?)).filter(|&(_, cost)| self.is_settled(cost))
    }

    fn is_settled(&self, cost: S::Cost) -> bool {
        self.horizon.is_none_or(|horizon| Some(cost) <= horizon.settled)
    }

    /// Every reachable state with its least cost, in no fixed order.
    pub fn iter(&self) -> impl Iterator<Item = (S::State, S::Cost)> {
        self.search
            .records()
            .iter()
            .filter(|&(_, cost)| self.is_settled(cost))
            .map(|(id, cost)| (self.graph.state(id), cost))
    }

    /// A cheapest path to `state`, in time linear in its length. For one past a limit, the outcome is `Stopped`.
    pub fn path_to(
        &self,
        state: &S::State,
    ) -> Result<Outcome<S::State, S::Move, S::Cost>, Error<S::State, S::Error>> {
        let (mut monitor, records) = (CostMonitor::start(&Settings::default()), self.search.records());
        (monitor.algorithm, monitor.store) = (self.stats.algorithm, self.stats.store);
        let route = self.find(state).map(|(id, cost)| {
            let states = self.graph.states_from_last(&mut records.ancestors(id), &monitor.budget)?;
            Ok(Route { states, cost })
        });
        let beyond = self.horizon.filter(|_| route.is_none()).map(|horizon| {
            monitor.raise_bound(horizon.lower_bound);
            Err(Abort::Stop(horizon.reason))
        });
        conclude(&Rules::new(&self.space), route.or(beyond).transpose(), &mut monitor)
    }

    /// The work that the search did.
    pub fn stats(&self) -> &Stats {
        &self.stats
    }
}
