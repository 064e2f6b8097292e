//! The queries that number the states: a census in dense stores, and tables.

use std::path::Path;

use fewest::rank::Rank;
use fewest::{Census, Costs, Error, Fingerprint, Search, Table};

use super::derived::{Derived, Unfit};
use super::run::{Run, Settings};
use crate::packed::{Failure, State, TaskSpace};

type Searcher<'s, 'a> = Search<'s, TaskSpace<'a, 1>>;
type Fault = Error<State<1>, Failure>;

impl Derived {
    /// Whether some cells are an arrangement, which ranks far more densely than they would one by one.
    pub fn ranks_an_arrangement(&self) -> bool {
        self.rank.as_ref().is_some_and(|rank| rank.labels() > 0)
    }

    /// Whether a census moves many arrangements at once.
    pub fn counts_in_blocks(&self) -> bool {
        self.counts_in_blocks
    }

    /// Why there can be no table, if so.
    pub fn table_refusal(&self) -> Option<Unfit> {
        if self.rank.is_none() { Some(Unfit::Rank) } else { self.backwards.as_ref().err().copied() }
    }

    /// Counts the states at each cost. It needs a rank, and gives `None` if the rules may fail.
    pub fn census(&self, settings: &Settings) -> Option<Census<u64>> {
        let space = TaskSpace { backwards: self.backwards.as_ref().ok(), ..TaskSpace::new(&self.rules) };
        self.searcher(&space, self.counts_in_blocks, settings).census(self.starts()).ok()
    }

    /// Saves the way from every state to a goal. `rules` identifies all of the task but its starts.
    pub fn save_table(
        &self,
        (path, title): (&Path, &str),
        rules: Fingerprint,
        settings: &Settings,
    ) -> Result<Census<u64>, Fault> {
        let mut space = self.table_space(rules);
        // Such a table has depths, and not the places of moves in their order.
        space.is_sorted = !(self.rules.costs == Costs::Unit
            && space.backwards.is_some_and(|backwards| backwards.is_reversible()));
        self.searcher(&space, self.suits_blocks, settings).save_table(path, title)
    }

    /// Follows a table that [`save_table`](Self::save_table) wrote, from the first `starts` of the task's starts.
    pub fn look_up(
        &self,
        (table, rules): (&Table, Fingerprint),
        starts: usize,
        settings: &Settings,
    ) -> Result<Run, Fault> {
        let outcome = self
            .searcher(&self.table_space(rules), false, settings)
            .look_up(table, self.starts().take(starts))?;
        Ok(Run::new(Ok::<_, Fault>(outcome), |state| self.unpack(&state.0)))
    }

    /// Roughly the work of a whole BFS in permutation blocks, if they fit in `memory`.
    pub(super) fn block_steps(&self, memory: usize) -> Option<u64> {
        let count = self.rank.as_ref().filter(|_| self.suits_blocks)?.count();
        (count < memory as u64).then_some(count / 4)
    }

    pub(super) fn with_dense_stores<'s, 'a>(
        &self,
        search: Searcher<'s, 'a>,
        with_blocks: bool,
    ) -> Searcher<'s, 'a> {
        let Some(rank) = &self.rank else { return search };
        let search = search.ranked(rank.clone());
        if with_blocks { search.permutation_blocks_with(rank.labels(), rank.variants()) } else { search }
    }

    fn table_space(&self, rules: Fingerprint) -> TaskSpace<'_, 1> {
        let arrangement = self.arrangement.iter().flat_map(|found| found.cells.iter().zip(&found.labels));
        let fingerprint = Fingerprint::new("operators")
            .part(rules)
            .numbers(arrangement.flat_map(|(&cell, &label)| [cell as u64, label.into()]));
        let space = TaskSpace {
            ignores_failures: true,
            is_sorted: true,
            fingerprint: Some(fingerprint),
            ..TaskSpace::new(&self.rules)
        };
        TaskSpace { backwards: self.backwards.as_ref().ok(), ..space }
    }

    fn searcher<'s, 'a>(
        &self,
        space: &'s TaskSpace<'a, 1>,
        with_blocks: bool,
        settings: &'s Settings,
    ) -> Searcher<'s, 'a> {
        let search = self
            .with_dense_stores(Search::keyed(space).packed(*space), with_blocks)
            .method(settings.method)
            .threads(settings.threads);
        let search =
            search.within(settings.limits).memory_limit(settings.memory.saturating_sub(self.bytes()));
        let search = search
            .progress(|progress| (settings.observer)(progress.states, progress.lower_bound, progress.bytes));
        if let Some(store) = settings.store { search.store(store) } else { search }
    }
}
