//! One search from the goals, saved as a table.

use std::path::Path;

use super::plan::Layout;
use super::run::{Run, open_best_first};
use super::task::Task;
use crate::algorithm::{LayerCounts, count_layers};
use crate::atomic_file::AtomicFile;
use crate::choice::Store;
use crate::cost::Cost;
use crate::error::{Abort, TableError};
use crate::fingerprint::Fingerprint;
use crate::kernel::{Direction, Edges, Graph};
use crate::limits::Monitor;
use crate::space::{Backward, Costs};
use crate::store::{Order, Records, mark};
use crate::table::{self, Entries, Header, Meaning};

/// The rank that indexes a table, and the fingerprint that names the table.
pub(super) struct TableScheme {
    pub backend: usize,
    pub count: u64,
    pub fingerprint: Fingerprint,
}

/// The layers, and the entries unless the search gave up.
type Tabulated<C> = Result<(LayerCounts<C>, Option<Entries>), Abort>;

impl<'a, C: Cost> Run<'a, C> {
    #[inline(never)]
    pub fn save_table(
        &mut self,
        task: &mut dyn Task<'a, C>,
        path: &Path,
        title: &str,
    ) -> Result<LayerCounts<C>, Abort> {
        let scheme = self.table_scheme(task)?;
        if !task.start_from_goals() {
            return Err(TableError::Needs("a list of the goals").into());
        }
        let meaning = match (task.backward(), task.costs()) {
            (Backward::Unknown, _) => {
                return Err(TableError::Needs("moves that can be followed backwards").into());
            }
            (Backward::Reversible, Costs::Unit) => Meaning::Marks,
            _ => Meaning::Moves,
        };
        // A path that cannot be written is found before the search, which leaves no file if it is killed.
        let writer = || AtomicFile::beside(path).map_err(TableError::from);
        writer()?;
        let (counts, entries) = match meaning {
            Meaning::Marks => self.mark_depths(task, &scheme),
            Meaning::Moves => self.choose_moves(task, &scheme),
        }?;
        task.close();
        if let (None, Some(entries)) = (&counts.abort, entries) {
            let states = counts.layers.iter().map(|layer| layer.states).sum();
            let (fingerprint, ranks) = (scheme.fingerprint.to_bytes(), scheme.count);
            let header =
                Header { meaning, bits: entries.bits, fingerprint, ranks, states, title: title.into() };
            table::write(writer()?, &header, &entries).map_err(TableError::from)?;
        }
        Ok(counts)
    }

    pub(super) fn table_scheme(&self, task: &dyn Task<'a, C>) -> Result<TableScheme, Abort> {
        self.config.require_memory()?;
        let ranked =
            self.config.layouts.iter().enumerate().rev().find_map(|(backend, layout)| match *layout {
                Layout::Ranked { count } => Some((backend, count)),
                _ => None,
            });
        let (backend, count) = ranked.ok_or(TableError::Needs("states that can be numbered in 64 bits"))?;
        let rules = task.fingerprint().ok_or(TableError::Needs("a fingerprint of the rules"))?;
        let rank = task.backend_fingerprint(backend).ok_or(TableError::Needs("a fingerprint of the rank"))?;
        Ok(TableScheme { backend, count, fingerprint: Fingerprint::new("table").part(rules).part(rank) })
    }

    fn mark_depths(&mut self, task: &mut dyn Task<'a, C>, scheme: &TableScheme) -> Tabulated<C> {
        let (mut traversal, budget, mut depth) = (self.traverse(task)?, self.monitor.budget.clone(), 0);
        let mut entries = self.monitor.outside_trial(|| Entries::new(scheme.count, 2, &budget))?;
        let counts = count_layers(&mut self.monitor, &mut |monitor| {
            let layer = traversal.advance(&self.config, task, monitor)?;
            task.scan_ranks(scheme.backend, &mut |ranks| {
                entries.set_all(ranks, mark(depth).into());
                monitor.tick(ranks.len()).map(|()| true)
            })?;
            depth += 1;
            Ok(layer)
        });
        Ok((counts, Some(entries)))
    }

    fn choose_moves(&mut self, task: &mut dyn Task<'a, C>, scheme: &TableScheme) -> Tabulated<C> {
        self.monitor.algorithm = self.config.choices.exhaustive_algorithm(task.costs())?;
        self.monitor.store = Some(Store::Ranked);
        if scheme.count >= u32::MAX.into() {
            return Err(Abort::MEMORY);
        }
        task.check_reversal();
        let ((mut search, _), mut entries) =
            (open_best_first(task, scheme.backend, Order::Backward, &self.monitor)?, None);
        let counts = count_layers(&mut self.monitor, &mut |monitor| {
            let layer = search.advance(task.graph(), monitor)?;
            if layer.is_none() {
                entries = Some(next_moves(task.graph(), search.records(), scheme.count, monitor)?);
            }
            Ok(layer)
        });
        Ok((counts, entries))
    }
}

/// For each rank, the cheapest move to the one it was reached from, in the fewest bits that hold them all.
fn next_moves<C: Cost>(
    graph: &mut dyn Graph<C>,
    records: &Records<C>,
    count: u64,
    monitor: &mut Monitor,
) -> Result<Entries, Abort> {
    let mut edges = Edges::new(&monitor.budget);
    'widths: for &bits in Meaning::Moves.widths() {
        let mut entries = Entries::new(count, bits, &monitor.budget)?;
        for (id, _) in records.iter() {
            monitor.tick(1)?;
            let mut entry = Meaning::GOAL;
            if let Some(parent) = records.ancestors(id).nth(1) {
                graph.known_moves(id, Direction::Forward, &mut edges)?;
                let to_parent = (0..).zip(edges.iter()).filter(|&(_, (target, _))| target == parent);
                entry = Meaning::FIRST_MOVE
                    + to_parent.min_by_key(|&(_, (_, cost))| cost).ok_or(Abort::RETRACE)?.0;
            }
            if entry >> bits != 0 {
                continue 'widths;
            }
            entries.set(id.into(), entry);
        }
        return Ok(entries);
    }
    Err(Abort::MEMORY)
}
