//! The queries that need the operators for a rank: tables, and the census of an arrangement.

use std::path::Path;

use fewest::{Layer, Method, Table};
use fewest_operators::{Derived, Ending, Purpose};
use fewest_puzzle::{Answer, Puzzle, SearchError, SearchErrorKind, Work, query};
use foldhash::HashSet;

use super::probe::{FIRST_CHECKPOINT, Obstacle};
use super::{Reply, Session};
use crate::model::Model;
use crate::program::Variable;
use crate::space::state::State;

/// An array may hold an arrangement worth ranking if it has at most this many cells, and starts with at least this
/// many values.
const MOST_CELLS: usize = 24;
const FEWEST_VALUES: usize = 7;

/// Whether grounding may find a denser rank than the layout gives.
pub fn may_be_arranged(model: &Model) -> bool {
    let suits = |variable: &Variable| {
        let cells = 0..if variable.cells() <= MOST_CELLS { variable.cells() } else { 0 };
        HashSet::from_iter(cells.map(|cell| variable.get(&model.program.start, cell))).len() >= FEWEST_VALUES
    };
    model.permutations.is_none() && model.program.layout.variables.iter().any(suits)
}

/// Whether grounding may find that a census can run in blocks, though a search for a path cannot.
pub fn may_count_in_blocks(model: &Model) -> bool {
    model.permutations.is_some_and(|permutations| !permutations.suits_blocks)
}

pub fn is_worth_ranking(derived: &Derived) -> bool {
    derived.ranks_an_arrangement() && !derived.may_fail()
}

impl<'a, S: State> Session<'a, '_, S> {
    pub(super) fn census(&self) -> Reply<'a> {
        let probe = self.probe(Purpose::Bfs, false);
        let search = self.search(self.instance, self.method());
        let search = search.checkpoint(FIRST_CHECKPOINT, |progress| {
            probe.take_turn(progress, &self.instance.executor.tiers, &|derived| {
                // The plain search has its own rank for a model of permutations.
                let is_ranked = self.instance.model.permutations.is_some();
                derived.is_ok_and(|derived| {
                    is_worth_ranking(derived) && (!is_ranked || derived.counts_in_blocks())
                })
            })
        });
        let census = search.census(self.starts.iter().cloned()).map_err(|error| self.explain(&error))?;
        drop(search);
        let derived =
            census.stopped.filter(|&reason| self.is_interruption(reason)).and_then(|_| probe.finish().ok());
        Ok(match derived.and_then(|derived| self.with_settings(|settings| derived.census(settings))) {
            Some(census) => {
                let (answer, work) = query::census(census);
                (answer, Work { derived: vec!["an arrangement".into()], ..work })
            }
            None => query::census(census),
        })
    }

    pub(super) fn save_table(&self, path: &Path) -> Reply<'a> {
        let (Some(derived), rules) = (self.for_table()?, self.instance.model.program.rules_fingerprint)
        else {
            // The limits have passed. `Stats` has no constructor, so a census of no starts supplies them.
            let census = self.search(self.instance, Method::Bfs).census([]);
            let (_, work) = query::census(census.map_err(|error| self.explain(&error))?);
            return Ok((
                Answer::Census {
                    layers: Box::new(Vec::<Layer<u64>>::new()),
                    stopped: self.limits.check().err(),
                },
                work,
            ));
        };
        let census = self.with_settings(|settings| {
            derived.save_table((path, &Puzzle::title(self.instance)), rules, settings)
        });
        census.map(query::census).map_err(|error| query::refusal(&error))
    }

    pub(super) fn look_up(&self, table: &Table) -> Reply<'a> {
        let (Some(derived), rules) = (self.for_table()?, self.instance.model.program.rules_fingerprint)
        else {
            return self.plain();
        };
        let run = self
            .with_settings(|settings| derived.look_up((table, rules), self.starts.len(), settings))
            .map_err(|error| query::refusal(&error))?;
        // A table knows nothing of faults.
        let is_sure = run.ending != Ending::Unsolvable || !derived.may_fail();
        drop(derived);
        self.follow(&run).filter(|_| is_sure).unwrap_or_else(|| self.plain())
    }

    /// `None` if the limits pass first.
    fn for_table(&self) -> Result<Option<Box<Derived>>, SearchError> {
        let derived = self.probe(Purpose::Table, true).finish();
        match derived.and_then(|derived| {
            derived.table_refusal().map_or(Ok(derived), |unfit| Err(Obstacle::Unfit(unfit)))
        }) {
            Ok(derived) => Ok(Some(derived)),
            Err(_) if self.limits.check().is_err() => Ok(None),
            Err(obstacle) => {
                Err(self
                    .refusal(SearchErrorKind::Other, format!("this model has no tables, since {obstacle}")))
            }
        }
    }
}
