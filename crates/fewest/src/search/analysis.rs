//! What the whole state graph says of a puzzle.

use std::fmt;

use super::Search;
use super::backend::BoxedGraph;
use super::conclude::{PathOf, replay};
use super::solutions::Count;
use super::space_task::SpaceTask;
use crate::algorithm::Findings;
use crate::error::{Abort, Error};
use crate::limits::{Buffer, CostMonitor};
use crate::outcome::{Layer, Path, Reason, Stats};
use crate::space::{Space, SyncSpace};

/// The result of [`Search::analyse`].
#[must_use]
#[allow(clippy::large_enum_variant, reason = "a query makes only one")]
pub enum Survey<'a, S: Space> {
    /// Every reachable state was visited.
    Complete(Analysis<'a, S>),
    /// The search gave up.
    #[non_exhaustive]
    Stopped {
        /// Why.
        reason: Reason,
        /// The work done.
        stats: Stats,
    },
}

impl<'a, S: Space> Survey<'a, S> {
    /// The analysis, unless the search gave up.
    pub fn complete(self) -> Option<Analysis<'a, S>> {
        match self {
            Self::Complete(analysis) => Some(analysis),
            Self::Stopped { .. } => None,
        }
    }
}

impl<S: Space> fmt::Debug for Survey<'_, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Complete(analysis) => f.debug_tuple("Complete").field(analysis).finish(),
            Self::Stopped { reason, stats } => {
                f.debug_struct("Stopped").field("reason", reason).field("stats", stats).finish()
            }
        }
    }
}

/// How the states that the starts reach stand to the goals. A state's *cost to go* is the least from it to a goal.
#[non_exhaustive]
pub struct Analysis<'a, S: Space> {
    /// How many states can be reached.
    pub states: u64,
    /// How many of them are goals.
    pub goals: u64,
    /// How many of them can reach no goal.
    pub dead_ends: u64,
    /// The least cost from a start to a goal, if there is a way.
    pub cost: Option<S::Cost>,
    /// The number of cheapest paths, as [`Search::solve_all`] counts them, or `None` where that fails with
    /// [`Error::FreeMove`].
    pub solutions: Option<Count>,
    /// How many states have a cost from the starts and a cost to go that add up to [`cost`](Self::cost).
    pub on_best_paths: u64,
    /// A cheapest way into a dead end, if there is one. It has no moves if a start is one.
    pub first_trap: Option<Path<S::State, S::Move, S::Cost>>,
    /// A cheapest way to one of the hardest states: those in the last layer of [`to_go`](Self::to_go).
    pub hardest: Option<Path<S::State, S::Move, S::Cost>>,
    /// How many states have each cost to go, in rising cost, without empty layers. Dead ends are in none.
    pub to_go: Vec<Layer<S::Cost>>,
    /// The work done.
    pub stats: Stats,
    graph: BoxedGraph<'a, S>,
    best_states: Buffer<u32>,
}

impl<S: Space> fmt::Debug for Analysis<'_, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Analysis")
            .field("states", &self.states)
            .field("goals", &self.goals)
            .field("dead_ends", &self.dead_ends)
            .field("cost", &self.cost)
            .field("solutions", &self.solutions)
            .finish_non_exhaustive()
    }
}

impl<'a, S: SyncSpace> Search<'a, S> {
    /// Visits every state that `starts` reach, going on past goals, and finds how far each is from a goal.
    /// It uses only [`Space::moves`] and [`Space::is_goal`] for that, and uses threads only where costs differ.
    ///
    /// Where moves cost 1 and turn out to be reversible, it keeps 12 bytes for each state. Otherwise it keeps
    /// about 30, and 4 for each move, with its cost unless all cost 1. The block stores do not serve it.
    ///
    /// ```
    /// # use fewest::{Costs, Search, Space};
    /// # struct Matches;
    /// # impl Space for Matches {
    /// #     type State = u8;
    /// #     type Move = u8;
    /// #     type Cost = u32;
    /// #     type Error = std::convert::Infallible;
    /// #     fn costs(&self) -> Costs { Costs::Unit }
    /// #     fn moves(&self, &left: &u8, next: &mut impl FnMut(u8, u8, u32)) -> Result<(), Self::Error> {
    /// #         [3, 5].into_iter().filter(|&taken| taken <= left).for_each(|taken| next(taken, left - taken, 1));
    /// #         Ok(())
    /// #     }
    /// #     fn is_goal(&self, &left: &u8) -> Result<bool, Self::Error> { Ok(left == 0) }
    /// # }
    /// // Take all of 11 matches, 3 or 5 at a time.
    /// let analysis = Search::new(&Matches).analyse([11])?.complete().unwrap();
    /// assert_eq!((analysis.cost, analysis.states, analysis.dead_ends), (Some(3), 8, 2));
    /// assert_eq!(analysis.solutions, Some(3.into()));
    /// assert_eq!(analysis.first_trap.as_ref().unwrap().moves, [5, 5]);
    /// # Ok::<(), fewest::Error<u8, std::convert::Infallible>>(())
    /// ```
    pub fn analyse(
        &self,
        starts: impl IntoIterator<Item = S::State>,
    ) -> Result<Survey<'a, S>, Error<S::State, S::Error>> {
        let (mut run, mut task) = self.start(Vec::from_iter(starts));
        let _scope = run.monitor.enter();
        let found = run.analyse(&mut *task);
        Ok(match found.and_then(|findings| Analysis::new(findings, &mut task, &run.monitor)) {
            Ok(analysis) => Survey::Complete(analysis),
            Err(abort) => {
                Survey::Stopped { reason: task.problem.rules.explain(abort)?, stats: run.monitor.stats() }
            }
        })
    }
}

impl<'a, S: Space> Analysis<'a, S> {
    fn new(
        findings: Findings<S::Cost>,
        task: &mut SpaceTask<'a, S>,
        monitor: &CostMonitor<S::Cost>,
    ) -> Result<Self, Abort> {
        let graph = task.take_graph();
        let path: &dyn Fn(_) -> Result<PathOf<S>, Abort> = &|ids: &[u32]| {
            replay(&task.problem.rules, graph.states_from_last(&mut ids.iter().copied(), &monitor.budget)?)
        };
        Ok(Self {
            first_trap: findings.first_trap.as_deref().map(path).transpose()?,
            hardest: findings.hardest.as_deref().map(path).transpose()?,
            states: findings.states,
            goals: findings.goals,
            dead_ends: findings.dead_ends,
            cost: findings.cost,
            solutions: findings.solutions.map(Count),
            on_best_paths: findings.best_states.len() as u64,
            to_go: findings.to_go.into_vec(),
            stats: monitor.stats(),
            graph,
            best_states: findings.best_states,
        })
    }

    /// The states that [`on_best_paths`](Self::on_best_paths) counts, in falling cost to go.
    pub fn best_states(&self) -> impl Iterator<Item = S::State> {
        self.best_states.iter().map(|&id| self.graph.state(id))
    }
}
