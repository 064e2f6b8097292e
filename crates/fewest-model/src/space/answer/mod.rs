//! Answers a query by the plain search, or by one that is derived from the model's operators.

mod probe;
mod ranked;
mod replay;
mod solve;

use std::sync::OnceLock;
use std::time::Instant;

use fewest::{Error, Limits, Method, Outcome, Reason, Search, Stats, Store};
use fewest_operators::{Ending, Purpose, Run, Settings};
use fewest_puzzle::input::InputError;
use fewest_puzzle::query::{self, OutcomeOf, TallyOf};
use fewest_puzzle::{
    Answer, DynCost, Location, Progress, Puzzle, Query, SearchError, SearchErrorKind, SearchOptions, Work,
};

use self::probe::Probe;
use super::state::State;
use super::{Instance, MoveFrom};
use crate::runtime_error::RuntimeError;

type Reply<'a> = Result<(Answer<'a>, Work), SearchError>;
/// With the number of cheapest paths, if that was asked.
type Found<'m, S> = (OutcomeOf<Instance<'m, 'm, S>>, TallyOf<Instance<'m, 'm, S>>);

pub fn answer<'a, S: State>(
    instance: &'a Instance<S>,
    query: Query<'_>,
    options: SearchOptions<'a>,
) -> Reply<'a> {
    let (method, request) = (options.request.method, options.request);
    let is_informed = !matches!(method, Method::Auto | Method::Bfs);
    let is_free = options.store.is_none_or(|store| is_informed && store == Store::Packed);
    let session = Session {
        instance,
        starts: query::starts(instance, request),
        options,
        counts: matches!(query, Query::Count),
        limits: request.limits(),
        memory: request.memory.saturating_sub(instance.input_bytes()),
        began: Instant::now(),
        earlier: OnceLock::new(),
        bound_error: OnceLock::new(),
    };
    let is_blind = is_free && !is_informed;
    let may_be_arranged = is_blind && ranked::may_be_arranged(instance.model);
    let (answer, mut work) = match query {
        _ if !matches!(options.location, Location::Memory) => {
            return query::answer(instance, query, options);
        }
        Query::SaveTable(path) => session.save_table(path),
        Query::LookUp(table) => session.look_up(table),
        Query::Census if may_be_arranged || is_blind && ranked::may_count_in_blocks(instance.model) => {
            session.census()
        }
        Query::Solve if method == Method::Bfs && may_be_arranged => session.solve(Purpose::Bfs),
        Query::Solve | Query::Count if method != Method::Bfs && is_free => session.solve(Purpose::Solve),
        _ => return query::answer(instance, query, options),
    }?;
    work.stats.elapsed = session.began.elapsed();
    if let Some(&(earlier, _)) = session.earlier.get() {
        work.stats.peak_bytes = work.stats.peak_bytes.max(earlier.peak_bytes);
    }
    Ok((answer, work))
}

/// One query, which may take several searches.
struct Session<'a, 'm, S> {
    instance: &'a Instance<'a, 'm, S>,
    starts: Vec<S>,
    options: SearchOptions<'a>,
    counts: bool,
    limits: Limits,
    /// Without what the model holds.
    memory: usize,
    began: Instant,
    /// The work and the lower bound of the plain search, if it was cut short.
    earlier: OnceLock<(Stats, u64)>,
    /// An estimate cannot fail, so an error in a `bound` line waits here.
    bound_error: OnceLock<(S, RuntimeError)>,
}

impl<'a, 'm, S: State> Session<'a, 'm, S> {
    /// The answer for a derived search, or `None` if only the plain search can tell.
    fn follow(&self, Run { ending, stats }: &Run) -> Option<Reply<'a>> {
        let (path, least) = match *ending {
            Ending::Unsolvable => return Some(Ok((Answer::Unsolvable, (*stats)?.into()))),
            Ending::Stopped(reason, lower_bound) => {
                return Some(Ok((self.stopped(reason, lower_bound), (*stats)?.into())));
            }
            Ending::Solved(ref path, least) | Ending::Failed(ref path, least) => (path, least),
        };
        let replay = self.instance.replay(path);
        debug_assert!(replay.is_some() || path.is_empty(), "an operator is no move");
        let replay = replay?;
        let answer = match replay.end {
            Ok(true) if matches!(ending, Ending::Solved(..)) && replay.cost == least => {
                if let Err(fault) = self.check_bounds(&replay.states, &replay.moves, least) {
                    return Some(Err(fault));
                }
                Answer::Solved(query::solution(self.instance, replay.states, replay.moves, least))
            }
            Err(RuntimeError::Stopped(reason)) => self.stopped(reason, 0),
            // The plain search may find a goal before it makes the moves from the last states on the way.
            Err(error) if replay.cost.saturating_add(1) < least => {
                let fault = self.instance.report(
                    &replay.states[replay.moves.len()],
                    &error,
                    Some(Some(&replay.moves)),
                );
                return Some(Err(SearchError { kind: SearchErrorKind::Rules, fault }));
            }
            _ => return None,
        };
        Some(Ok((answer, (*stats)?.into())))
    }

    fn probe(&self, purpose: Purpose, with_goal: bool) -> Probe<'_> {
        let model = self.instance.model;
        let mut starts = Vec::from_iter(self.starts.iter().map(|start| self.instance.words(start)));
        if purpose == Purpose::Table {
            // The table's rank was derived from the model's own starts.
            starts.extend(model.program.starts.iter().map(Vec::as_slice));
        }
        Probe::new((model, starts), (purpose, with_goal), &self.limits, self.memory)
    }

    fn plain(&self) -> Reply<'a> {
        self.conclude(self.find(&self.search(self.instance, Method::Bfs))?)
    }

    fn search<'s>(
        &'s self,
        instance: &'s Instance<'s, 'm, S>,
        method: Method,
    ) -> Search<'s, Instance<'s, 'm, S>> {
        query::configured(instance, self.options).method(method).within(&self.limits)
    }

    fn find(&self, search: &Search<Instance<S>>) -> Result<Found<'m, S>, SearchError> {
        let starts = self.starts.iter().cloned();
        let found = if self.counts {
            let held = self.instance.input_bytes();
            search.solve_all(starts).and_then(|all| query::tally(all, held, self.options.request))
        } else {
            search.solve(starts).map(|outcome| (outcome, None))
        };
        found.map_err(|error| self.explain(&error))
    }

    fn conclude(&self, (outcome, tally): Found<'m, S>) -> Reply<'a> {
        match &outcome {
            Outcome::Solved { path, .. } => self.check_bounds(&path.states, &path.moves, path.cost)?,
            &Outcome::Stopped { reason, lower_bound, stats, .. } => {
                return Ok((self.stopped(reason, lower_bound), stats.into()));
            }
            Outcome::Unsolvable { .. } => {}
        }
        Ok(query::outcome(self.instance, outcome, tally))
    }

    fn stopped(&self, reason: Reason, lower_bound: u64) -> Answer<'a> {
        Answer::Stopped {
            reason,
            lower_bound: DynCost::new(lower_bound.max(self.earlier.get().map_or(0, |&(_, earlier)| earlier))),
        }
    }

    fn with_settings<T>(&self, work: impl FnOnce(&Settings) -> T) -> T {
        let SearchOptions { threads, store, progress, .. } = self.options;
        let (earlier, least) = self.earlier.get().map_or((0, 0), |&(stats, least)| (stats.states, least));
        let observer = &|states, lower_bound: u64, bytes| {
            let (states, lower_bound) = (earlier + states, DynCost::new(lower_bound.max(least)));
            progress.inspect(|observer| {
                observer(&Progress { states, lower_bound, elapsed: self.began.elapsed(), bytes })
            });
        };
        work(&Settings {
            method: self.method(),
            store,
            limits: &self.limits,
            memory: self.memory,
            threads,
            observer,
        })
    }

    fn method(&self) -> Method {
        self.options.request.method
    }

    /// Whether the plain search was ended by its hook, and not by the user.
    fn is_interruption(&self, reason: Reason) -> bool {
        reason == Reason::Cancelled && !self.options.request.cancel.is_cancelled()
    }

    fn has_bound(&self) -> bool {
        !self.instance.model.program.bounds.is_empty()
            && !matches!(self.method(), Method::Bfs | Method::Bidirectional)
    }

    fn check_bounds(&self, states: &[S], moves: &[MoveFrom<S>], cost: u64) -> Result<(), SearchError> {
        let checked = if self.has_bound() { self.instance.check_bounds(states, moves, cost) } else { Ok(()) };
        checked.map_err(|fault| SearchError { kind: SearchErrorKind::Rules, fault })
    }

    fn explain(&self, error: &Error<S, RuntimeError>) -> SearchError {
        query::explain(self.instance, error, self.options.request)
    }

    fn refusal(&self, kind: SearchErrorKind, cause: String) -> SearchError {
        SearchError { kind, fault: InputError::new(cause).in_file(&self.instance.model.source.name) }
    }
}
