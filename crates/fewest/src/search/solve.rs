//! The cheapest path.

use super::Search;
use super::conclude::conclude;
use super::solutions::Solutions;
use crate::error::Error;
use crate::outcome::Outcome;
use crate::space::SyncSpace;

impl<S: SyncSpace> Search<'_, S> {
    /// Finds a cheapest path from any of `starts` to any goal. Without a start there is none.
    ///
    /// [`Method::Auto`](crate::Method::Auto) takes the first that fits of: BFS on grid tiles, IDA\* on a
    /// [`Tree`](crate::Tree), A\*, bidirectional search, and one-sided search.
    /// The path is replayed by the rules before it is returned.
    pub fn solve(
        &self,
        starts: impl IntoIterator<Item = S::State>,
    ) -> Result<Outcome<S::State, S::Move, S::Cost>, Error<S::State, S::Error>> {
        let (mut run, mut task) = self.start(Vec::from_iter(starts));
        let _scope = run.monitor.enter();
        if run.needs_all_paths(self.offers.space.costs()) {
            return Solutions::find(&mut run, &mut task, false).map(Solutions::into_outcome);
        }
        let cost = run.solve(&mut *task);
        let _scope = cost.as_ref().ok().and_then(|&cost| Some(run.monitor.prove(cost?)));
        let found = cost.and_then(|cost| task.take_route(cost));
        conclude(&task.problem.rules, found, &mut run.monitor)
    }
}
