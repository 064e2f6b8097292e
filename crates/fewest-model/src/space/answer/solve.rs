//! A cheapest path: the plain search first, and then the derived one.

use fewest::rank::Rank;
use fewest::{Method, Outcome, Reason};
use fewest_operators::{Control, Derived, Ending, Purpose, Run, Unfit, Value};
use fewest_puzzle::{Puzzle, SearchError, SearchErrorKind, Work};

use super::probe::{FIRST_CHECKPOINT, Obstacle};
use super::ranked::is_worth_ranking;
use super::{Reply, Session};
use crate::ground;
use crate::runtime_error::RuntimeError;
use crate::space::rank::WordRank;
use crate::space::state::State;
use crate::space::{Estimator, Instance};

/// A fault among this many states is the answer, whatever the method.
const NEAR_START: u64 = 20_000;

impl<'a, S: State> Session<'a, '_, S> {
    pub(super) fn solve(&self, purpose: Purpose) -> Reply<'a> {
        let (method, has_bound) = (self.method(), self.has_bound());
        let probe = self.probe(purpose, true);
        if matches!(method, Method::Auto | Method::Bfs) {
            let is_wanted = |derived: Result<&Derived, Obstacle>| match purpose {
                Purpose::Solve => derived.is_ok() || has_bound,
                _ => derived.is_ok_and(is_worth_ranking),
            };
            let search = self.search(self.instance, Method::Bfs).checkpoint(FIRST_CHECKPOINT, |progress| {
                probe.take_turn(progress, &self.instance.executor.tiers, &is_wanted)
            });
            match self.find(&search)? {
                (Outcome::Stopped { reason, lower_bound, stats, .. }, _) if self.is_interruption(reason) => {
                    _ = self.earlier.set((stats, lower_bound))
                }
                found => return self.conclude(found),
            }
        }
        match probe.finish() {
            Ok(derived) => {
                if derived.may_fail() && self.earlier.get().is_none() {
                    let memory = self.memory.saturating_sub(derived.bytes());
                    drop(
                        self.find(
                            &self
                                .search(self.instance, Method::Bfs)
                                .memory_limit(memory)
                                .checkpoint(NEAR_START, |_| None),
                        )?,
                    );
                }
                self.solve_derived(derived)
            }
            Err(_) if has_bound && method != Method::Bidirectional => {
                self.with_estimator(&|words| Some(self.bound(words)), 0)
            }
            Err(Obstacle::Stopped) => self.plain(),
            Err(_) if matches!(method, Method::Auto | Method::Bfs) => self.plain(),
            Err(obstacle) => Err(self.unfit(obstacle)),
        }
    }

    fn solve_derived(&self, derived: Box<Derived>) -> Reply<'a> {
        let (instance, layout) = (self.instance, &self.instance.model.program.layout);
        let plain = |control: &Control| {
            Run::new(control.apply(instance.search()).solve(self.starts.iter().cloned()), |state| {
                ground::values(layout, instance.words(state))
            })
        };
        let bound = |values: &[Value]| self.bound(&ground::words(layout, values));
        let report = self
            .with_settings(|settings| derived.solve(settings, &plain, self.has_bound().then_some(&bound)));
        let report = report.map_err(|unfit| self.unfit(Obstacle::Unfit(unfit)))?;
        self.check_bound_error()?;
        let reply = match (&report.run.ending, report.heuristic_bytes()) {
            (Ending::Solved(..), Some(bytes)) if self.counts => {
                let estimator = |words: &[u64]| {
                    Some(report.estimate(ground::values(layout, words))?.max(self.bound(words)))
                };
                Some(self.with_estimator(&estimator, bytes + derived.bytes()))
            }
            (Ending::Solved(..), None) if self.counts => None,
            (Ending::Stopped(Reason::Memory, _), _)
                if self.method() == Method::Auto && self.fits_ranked() =>
            {
                None
            }
            _ => self.follow(&report.run),
        };
        let Some((answer, work)) = reply.transpose()? else {
            drop(report);
            drop(derived);
            return self.plain();
        };
        Ok((answer, Work { derived: report.used, assumes_bound: report.trusts_bound, ..work }))
    }

    /// Searches the real states with a heuristic that holds `bytes`.
    fn with_estimator(&self, estimator: Estimator, bytes: usize) -> Reply<'a> {
        let Instance { model, executor, .. } = *self.instance;
        let informed = Instance { model, executor, sought: None, estimator: Some(estimator) };
        let method = if self.method() == Method::IdaStar { Method::IdaStar } else { Method::AStar };
        let found =
            self.find(&self.search(&informed, method).memory_limit(self.memory.saturating_sub(bytes)));
        self.check_bound_error()?;
        let (answer, work) = self.conclude(found?)?;
        Ok((answer, Work { assumes_bound: self.has_bound(), ..work }))
    }

    /// Whether the plain search has room for a few bits for every state.
    fn fits_ranked(&self) -> bool {
        let model = self.instance.model;
        let rank = (model.program.layout.words() == 1)
            .then(|| WordRank::new(&model.program.layout, model.permutations));
        rank.flatten().is_some_and(|rank| rank.count() < self.memory as u64)
    }

    fn bound(&self, words: &[u64]) -> u64 {
        self.instance.executor.bound(words).unwrap_or_else(|error| {
            if let RuntimeError::Rules { .. } = error {
                _ = self.bound_error.set((S::from_words(words), error));
            }
            0
        })
    }

    fn check_bound_error(&self) -> Result<(), SearchError> {
        let fault = |(state, error): &(S, RuntimeError)| self.instance.report(state, error, None);
        self.bound_error
            .get()
            .map_or(Ok(()), |error| Err(SearchError { kind: SearchErrorKind::Rules, fault: fault(error) }))
    }

    fn unfit(&self, obstacle: Obstacle) -> SearchError {
        let others = match obstacle {
            Obstacle::Unfit(Unfit::State) | Obstacle::TooLarge
                if self.instance.model.program.bounds.is_empty() =>
            {
                ""
            }
            _ => ", astar, idastar",
        };
        let cause = format!(
            "the method {} does not fit, since {obstacle}; these do: auto, bfs{others}",
            self.method()
        );
        self.refusal(SearchErrorKind::UnfitMethod, cause)
    }
}
