//! The least cost to every state.

use std::fmt;

use super::Search;
use super::backend::BoxedGraph;
use super::conclude::conclude;
use crate::algorithm::{BestFirst, Route};
use crate::error::Error;
use crate::kernel::Rules;
use crate::limits::{CostMonitor, Settings};
use crate::outcome::{Outcome, Reason, Stats};
use crate::space::{Space, SyncSpace};

/// The result of [`Search::distances`].
#[must_use]
pub enum Reach<'a, S: Space> {
    /// Every reachable state has its least cost.
    Complete(Distances<'a, S>),
    /// The search gave up. No costs are given, since those not yet settled may be too high.
    #[non_exhaustive]
    Stopped {
        /// Why.
        reason: Reason,
        /// The work done.
        stats: Stats,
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
}

impl<S: Space> fmt::Debug for Reach<'_, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Complete(distances) => f.debug_tuple("Complete").field(distances).finish(),
            Self::Stopped { reason, stats } => {
                f.debug_struct("Stopped").field("reason", reason).field("stats", stats).finish()
            }
        }
    }
}

/// The least cost from the starts to every state they reach, and a path to each. Threads can share it.
pub struct Distances<'a, S: Space> {
    space: &'a S,
    graph: BoxedGraph<'a, S>,
    search: Box<BestFirst<S::Cost>>,
    stats: Stats,
}

impl<S: Space> fmt::Debug for Distances<'_, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Distances").field("stats", &self.stats).finish_non_exhaustive()
    }
}

impl<'a, S: SyncSpace> Search<'a, S> {
    /// Finds the least cost from `starts` to every state, on one thread. Goals play no part.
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
            Ok(search) => Reach::Complete(Distances {
                space: self.offers.space,
                graph: task.take_graph(),
                search,
                stats,
            }),
            Err(abort) => Reach::Stopped { reason: task.problem.rules.explain(abort)?, stats },
        })
    }
}

impl<S: Space> Distances<'_, S> {
    /// The least cost to `state`, or `None` if it cannot be reached. It takes one look-up.
    pub fn get(&self, state: &S::State) -> Option<S::Cost> {
        self.search.records().cost(self.graph.find(state)?)
    }

    /// Every reachable state with its least cost, in no fixed order.
    pub fn iter(&self) -> impl Iterator<Item = (S::State, S::Cost)> {
        self.search.records().iter().map(|(id, cost)| (self.graph.state(id), cost))
    }

    /// A cheapest path to `state`, in time linear in its length.
    pub fn path_to(
        &self,
        state: &S::State,
    ) -> Result<Outcome<S::State, S::Move, S::Cost>, Error<S::State, S::Error>> {
        let (mut monitor, records) = (CostMonitor::start(&Settings::default()), self.search.records());
        (monitor.algorithm, monitor.store) = (self.stats.algorithm, self.stats.store);
        let route = self.graph.find(state).and_then(|id| Some((id, records.cost(id)?))).map(|(id, cost)| {
            let states = self.graph.states_from_last(&mut records.ancestors(id), &monitor.budget)?;
            Ok(Route { states, cost })
        });
        conclude(&Rules::new(self.space), route.transpose(), &mut monitor)
    }

    /// The work that the search did.
    pub fn stats(&self) -> &Stats {
        &self.stats
    }
}
