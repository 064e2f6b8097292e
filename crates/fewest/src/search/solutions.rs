//! Every cheapest path.

use std::fmt;

use num_bigint::BigUint;

use super::Search;
use super::backend::BoxedGraph;
use super::conclude::{ErrorOf, PathOf, outcome};
use super::space_task::SpaceTask;
use crate::algorithm::{PathEnumerator, ShortestPathDag};
use crate::cost::Cost;
use crate::error::{Breach, Error};
use crate::kernel::SpaceRef;
use crate::outcome::{Outcome, Path};
use crate::query::Run;
use crate::space::{Space, SyncSpace};

/// The result of [`Search::solve_all`].
#[must_use]
pub struct Solutions<'a, S: Space> {
    outcome: Outcome<S::State, S::Move, S::Cost>,
    count: Option<Count>,
    dag: Option<StateDag<'a, S>>,
}

impl<S: Space> fmt::Debug for Solutions<'_, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solutions").field("count", &self.count).finish_non_exhaustive()
    }
}

/// A whole number of any size. It prints in decimal.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Count(pub(super) BigUint);

impl Count {
    /// The number, if it fits.
    pub fn to_u128(&self) -> Option<u128> {
        (&self.0).try_into().ok()
    }
}

impl From<u64> for Count {
    fn from(number: u64) -> Self {
        Self(number.into())
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl<'a, S: SyncSpace> Search<'a, S> {
    /// Finds all the cheapest paths, to count or list them. Two moves to the same state make two paths.
    ///
    /// It runs A\* if there is an estimate and the method is not [`Method::Bfs`](crate::Method::Bfs), and
    /// otherwise one-sided search. It keeps two costs and 8 bytes for each state.
    /// If a move on a cheapest path costs nothing it fails with [`Error::FreeMove`], since the paths might then be
    /// endless.
    ///
    /// ```
    /// # use fewest::{Costs, Search, Space};
    /// # struct Streets;
    /// # impl Space for Streets {
    /// #     type State = (u8, u8);
    /// #     type Move = char;
    /// #     type Cost = u32;
    /// #     type Error = std::convert::Infallible;
    /// #     fn costs(&self) -> Costs { Costs::Unit }
    /// #     fn moves(&self, &(x, y): &(u8, u8), next: &mut impl FnMut(char, (u8, u8), u32)) -> Result<(), Self::Error> {
    /// #         next('R', (x + 1, y), 1);
    /// #         next('D', (x, y + 1), 1);
    /// #         Ok(())
    /// #     }
    /// #     fn is_goal(&self, &corner: &(u8, u8)) -> Result<bool, Self::Error> { Ok(corner == (2, 2)) }
    /// # }
    /// // Two blocks right and two down, in any order.
    /// let solutions = Search::new(&Streets).solve_all([(0, 0)])?;
    /// assert_eq!(solutions.count(), Some(&6.into()));
    /// assert_eq!(solutions.paths().nth(1).unwrap()?.moves, ['R', 'D', 'R', 'D']);
    /// # Ok::<(), fewest::Error<(u8, u8), std::convert::Infallible>>(())
    /// ```
    pub fn solve_all(
        &self,
        starts: impl IntoIterator<Item = S::State>,
    ) -> Result<Solutions<'a, S>, Error<S::State, S::Error>> {
        let (mut run, mut task) = self.start(Vec::from_iter(starts));
        let _scope = run.monitor.enter();
        Solutions::find(&mut run, &mut task, true)
    }
}

impl<'a, S: Space> Solutions<'a, S> {
    #[inline(never)]
    pub(super) fn find(
        run: &mut Run<'a, S::Cost>,
        task: &mut SpaceTask<'a, S>,
        counts: bool,
    ) -> Result<Self, ErrorOf<S>> {
        let (count, dag, first) = match run.solve_all(task, counts) {
            Ok((count, dag)) => {
                let _scope = dag.as_ref().map(|dag| run.monitor.prove(dag.cost));
                let dag = dag.map(|dag| StateDag {
                    space: task.problem.rules.space.clone(),
                    graph: task.take_graph(),
                    dag,
                });
                match dag.as_ref().map(|dag| dag.next_path(&mut PathEnumerator::default())).transpose() {
                    // The rules may only be giving up.
                    Err(Error::Rules { state, error }) => {
                        (None, None, Err(task.problem.rules.blame(&state, error)))
                    }
                    first => (counts.then_some(Count(count)), dag, Ok(first?)),
                }
            }
            Err(abort) => (None, None, Err(abort)),
        };
        Ok(Self { outcome: outcome(&task.problem.rules, first, &run.monitor)?, count, dag })
    }

    /// How the search ended. If solved, it has the first of the [`paths`](Self::paths).
    pub fn outcome(&self) -> &Outcome<S::State, S::Move, S::Cost> {
        &self.outcome
    }

    /// Like [`outcome`](Self::outcome), by value.
    pub fn into_outcome(self) -> Outcome<S::State, S::Move, S::Cost> {
        self.outcome
    }

    /// The number of cheapest paths, or `None` if the search gave up.
    pub fn count(&self) -> Option<&Count> {
        self.count.as_ref()
    }

    /// The states that lie on a cheapest path, each once and the cheapest first, however many the paths are.
    /// There are none if the search gave up.
    pub fn states(&self) -> impl Iterator<Item = S::State> {
        self.dag.iter().flat_map(|StateDag { graph, dag, .. }| dag.members().map(|id| graph.state(id)))
    }

    /// The cheapest paths, ordered by their start and then by each move, as the space lists them.
    ///
    /// Each takes time linear in its length, whatever their number. There are none if the search gave up.
    pub fn paths(
        &self,
    ) -> impl Iterator<Item = Result<Path<S::State, S::Move, S::Cost>, Error<S::State, S::Error>>> {
        let mut enumerator = PathEnumerator::default();
        std::iter::from_fn(move || {
            Some(self.dag.as_ref().filter(|_| !enumerator.is_done())?.next_path(&mut enumerator))
        })
    }
}

/// The shortest-path DAG, with the states and the named moves that it stands for.
struct StateDag<'a, S: Space> {
    space: SpaceRef<'a, S>,
    graph: BoxedGraph<'a, S>,
    dag: Box<ShortestPathDag<S::Cost>>,
}

impl<S: Space> StateDag<'_, S> {
    #[inline(never)]
    fn next_path(&self, enumerator: &mut PathEnumerator) -> Result<PathOf<S>, ErrorOf<S>> {
        let Self { space, graph, dag } = self;
        let mut path = Path { states: Vec::new(), moves: Vec::new(), cost: S::Cost::ZERO };
        let starts = dag.starts.iter().map(|&id| (None, graph.state(id), S::Cost::ZERO)).collect();
        enumerator.walk(starts, |(name, state, cost), options| {
            if cost < dag.cost {
                let take: &mut dyn FnMut(_, _, _) = &mut |name, next, step| {
                    let total = cost.checked_add(step);
                    if graph.find(&next).is_some_and(|id| dag.contains(id, total)) {
                        options.extend(total.map(|total| (Some(name), next, total)));
                    }
                };
                space
                    .moves(&state, &mut &mut *take)
                    .map_err(|error| Error::Rules { state: state.clone(), error })?;
            }
            path.moves.extend(name);
            path.states.push(state);
            path.cost = cost;
            Ok::<_, ErrorOf<S>>(())
        })?;
        let is_whole = !path.states.is_empty() && path.cost == dag.cost;
        if is_whole { Ok(path) } else { Err(Error::Breach(Breach::Retrace)) }
    }
}
