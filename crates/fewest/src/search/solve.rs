//! The cheapest path.

use super::offer::{Task, Wanted};
use crate::error::{Halt, Trouble};
use crate::limits::Watch;
use crate::order::{Flooding, Route, conclude, deepen};
use crate::{Algorithm, Breach, Cost, Error, Method, Outcome, Search, SyncSpace};

impl<S: SyncSpace> Search<'_, S> {
    /// Finds a cheapest path from any of `starts` to any goal. Without a start there is none.
    ///
    /// [`Method::Auto`] takes the first that fits of: BFS on grid tiles, IDA\* on a [`Tree`](crate::Tree), A\*,
    /// bidirectional search, and one-sided search. The path is replayed by the rules before it is returned.
    pub fn solve(
        &self,
        starts: impl IntoIterator<Item = S::State>,
    ) -> Result<Outcome<S::State, S::Move, S::Cost>, Error<S::State, S::Error>> {
        let (space, starts) = (self.space, Vec::from_iter(starts));
        if let Some(venue) = &self.venue {
            return self.solve_at(venue, &starts);
        }
        let watch = &mut Watch::start(&self.limits);
        let algorithm = self.algorithm(&starts)?;

        if self.in_move_order && algorithm != Algorithm::Bfs {
            return Ok(self.clone().method(Method::Bfs).solve_all(starts)?.into_outcome());
        }
        let at_least = starts.iter().filter_map(|start| space.estimate(start).bound()).min();
        watch.raise_bound(at_least.unwrap_or(Cost::ZERO));
        let (found, store) = if at_least.is_none() {
            (Ok(None), None)
        } else if algorithm == Algorithm::IdaStar {
            match &self.tree {
                Some(tree) => (tree.descend(space, &starts, watch), None),
                None => (deepen(space, &starts, watch), None),
            }
        } else {
            let wanted = if self.in_move_order { Wanted::FirstPath } else { Wanted::AnyPath };
            let task = if algorithm == Algorithm::Bfs { Task::Flood(wanted) } else { Task::Cheapest };
            let mut stores = self.stores(task, &starts, watch)?;
            let found = stores.run(watch, |stores, watch| {
                if algorithm == Algorithm::Bfs {
                    return Flooding::new(
                        stores.current.flood(space, &starts, wanted, &watch.allowance)?,
                        &starts,
                    )
                    .solve(watch);
                }
                let mut search =
                    stores.current.cheapest(space, algorithm == Algorithm::AStar, &watch.allowance)?;
                search.plant(&starts)?;
                if algorithm == Algorithm::Bidirectional { search.meet(watch) } else { search.solve(watch) }
            });
            (found, Some(stores.current.store()))
        };
        let found = found.and_then(|route| route.map(|route| check_ends(space, &starts, route)).transpose());
        conclude(space, found, watch, (algorithm, store))
    }
}

/// A false declaration can lead a search astray, but not to a path that is none.
pub(super) fn check_ends<S: SyncSpace>(
    space: &S,
    starts: &[S::State],
    route: Route<S>,
) -> Result<Route<S>, Halt<S>> {
    let (first, last) = (&route.states[0], &route.states[route.states.len() - 1]);
    if !starts.contains(first) {
        Err(Trouble::RETRACE.into())
    } else if !Halt::blame(last, space.is_goal(last))? {
        Err(Trouble::Breach(Breach::Goals).into())
    } else {
        Ok(route)
    }
}
