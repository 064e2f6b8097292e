//! Saved tables.

use std::path::Path;

use super::Search;
use super::conclude::{PathOf, census, outcome, replay};
use crate::error::Error;
use crate::outcome::{Census, Outcome};
use crate::space::SyncSpace;
use crate::table::Table;

impl<S: SyncSpace> Search<'_, S> {
    /// Searches once from the goals, and saves the way from every state for [`look_up`](Self::look_up).
    /// It returns how many states lie at each cost from the goals.
    ///
    /// It needs a [rank](Self::ranked), [`Space::goals`](crate::Space::goals), [`Space::backward`](crate::Space::backward),
    /// and fingerprints of the rules and the rank.
    /// Where moves cost 1 and are [`Reversible`](crate::Backward::Reversible), the search is a census
    /// and the table takes two bits for each rank. Otherwise the search is as [`distances`](Self::distances),
    /// the count must be below 2³² − 1, and a rank takes 4 bits, or up to 32 if states have over 14 moves.
    ///
    /// `path` gets a whole table or is left as it was: a search that gives up writes nothing, and says so in
    /// [`Census::stopped`]. The first 200 bytes of `title` are kept, to say what the table is for.
    pub fn save_table(
        &self,
        path: impl AsRef<Path>,
        title: &str,
    ) -> Result<Census<S::Cost>, Error<S::State, S::Error>> {
        let (mut run, mut task) = self.start(Vec::new());
        let _scope = run.monitor.enter();
        let counts = run.save_table(&mut *task, path.as_ref(), title);
        census(&task.problem.rules, counts, &run.monitor)
    }

    /// Like [`solve`](Self::solve), but follows a table that [`save_table`](Self::save_table) wrote.
    ///
    /// It reads at most a piece of 4 KiB for each move that it weighs, and checks each. A table for other
    /// rules, goals or ranks is refused. A start that has no rank is unsolvable, as every state that reaches
    /// a goal had one when the table was made.
    pub fn look_up(
        &self,
        table: &Table,
        starts: impl IntoIterator<Item = S::State>,
    ) -> Result<Outcome<S::State, S::Move, S::Cost>, Error<S::State, S::Error>> {
        let (mut run, task) = self.start(Vec::from_iter(starts));
        let _scope = run.monitor.enter();
        let path = run.look_up(&*task, table).and_then(|(backend, paths)| {
            let mut cheapest: Option<PathOf<S>> = None;
            for ranks in &paths {
                let path = replay(&task.problem.rules, task.decode(backend, ranks)?)?;
                if cheapest.as_ref().is_none_or(|cheapest| path.cost < cheapest.cost) {
                    cheapest = Some(path);
                }
            }
            cheapest.map(|path| run.monitor.admit(path.cost).map(|()| path)).transpose()
        });
        outcome(&task.problem.rules, path, &run.monitor)
    }
}
