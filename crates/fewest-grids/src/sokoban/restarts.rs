//! The search for the fewest pushes, as a series of runs that share the limits.
//!
//! At the right bound, A* either dives to a solution or searches everything below one early mistake. So it is
//! restarted a few times with another fill order, and keeps the patterns that it has learnt.

use std::sync::{Mutex, PoisonError};
use std::time::Instant;

use fewest::{Limits, Method, Outcome, Reason};
use fewest_puzzle::query::{self, OutcomeOf};
use fewest_puzzle::{DynCost, Progress, Request, SearchError, SearchOptions};

use super::guide::Guide;
use super::position::Words;
use super::pushes::PushSpace;
use super::triples::DeadlockTables;

/// The states at which each run but the last is stopped. The first has no guide, and most small levels end there.
pub const SCHEDULE: [u64; 5] = [1 << 15, 1 << 14, 1 << 14, 1 << 15, 1 << 16];
/// The most that the guide may hold.
const GUIDE_BYTES: usize = 1 << 28;

/// Solves the level of `puzzle`, which must [fit](Guide::fits) a guide.
pub fn solve<'a, W: Words>(
    puzzle: &PushSpace<'a, W>,
    schedule: &[u64],
    options: SearchOptions<'_>,
) -> Result<OutcomeOf<PushSpace<'a, W>>, SearchError> {
    let (level, request, began) = (puzzle.level, options.request, Instant::now());
    let mut runs =
        Runs { options, limits: request.limits(), began, states: 0, peak_bytes: 0, lower_bound: 0 };
    let mut space = PushSpace::new(level, puzzle.metric, request, puzzle.input_bytes);
    let mut first_bound = None;
    for (run, &states) in schedule.iter().enumerate() {
        let outcome = runs.run(&space, Some(states))?;
        if !matches!(outcome, Outcome::Stopped { reason: Reason::Cancelled, .. })
            || request.cancel.is_cancelled()
        {
            return Ok(outcome);
        }
        // Bounds rise in steps of 2.
        let is_guide_useless = first_bound.is_some_and(|first| runs.lower_bound <= first + 2);
        first_bound.get_or_insert(runs.lower_bound);
        if is_guide_useless && request.method == Method::Auto && suits_bidirectional(&space, runs.lower_bound)
        {
            let request = Request { method: Method::Bidirectional, ..request.clone() };
            space = PushSpace::new(level, puzzle.metric, &request, puzzle.input_bytes);
            break;
        }
        let guide = space.guide.get_or_insert_with(|| {
            let bytes = GUIDE_BYTES.min(request.memory / 8);
            space.input_bytes += bytes;
            Mutex::new(Guide::new(level, bytes))
        });
        guide.get_mut().unwrap_or_else(PoisonError::into_inner).reorder(run);
    }
    runs.run(&space, None)
}

/// Whether the level is small, and the `bound` proved so far shows its heuristic to be weak.
fn suits_bidirectional<W: Words>(space: &PushSpace<W>, bound: u32) -> bool {
    DeadlockTables::worth_after(space.level).is_some()
        && space.matching(&space.start).is_some_and(|matching| bound > matching + matching / 16)
}

/// The options of the query, and the totals of its runs so far.
struct Runs<'a> {
    options: SearchOptions<'a>,
    limits: Limits,
    began: Instant,
    states: u64,
    peak_bytes: usize,
    lower_bound: u32,
}

impl Runs<'_> {
    /// A run that reaches `most_states` stops as cancelled. Its progress and its outcome include the runs before.
    fn run<'a, W: Words>(
        &mut self,
        space: &PushSpace<'a, W>,
        most_states: Option<u64>,
    ) -> Result<OutcomeOf<PushSpace<'a, W>>, SearchError> {
        let Self { options, began, states, lower_bound: bound, .. } = *self;
        let observer = options.progress.map(|observer| {
            move |run: &Progress| {
                let lower_bound = run.lower_bound.max(DynCost::new(bound));
                observer(&Progress {
                    states: states + run.states,
                    lower_bound,
                    elapsed: began.elapsed(),
                    bytes: run.bytes,
                });
            }
        });
        // What the guide learns depends on the order of the expansions, so threads would make the path vary.
        let options = SearchOptions {
            threads: 1,
            progress: observer.as_ref().map(|observer| observer as _),
            ..options
        };
        let mut search = query::configured(space, options).within(&self.limits);
        if let Some(states) = most_states {
            search = search.checkpoint(states, |_| None);
        }
        let outcome = search.solve(query::starts(space, options.request));
        let mut outcome = outcome.map_err(|error| query::explain(space, &error, options.request))?;

        let (Outcome::Solved { stats, .. }
        | Outcome::Unsolvable { stats, .. }
        | Outcome::Stopped { stats, .. }) = &mut outcome;
        (self.states, self.peak_bytes) = (states + stats.states, self.peak_bytes.max(stats.peak_bytes));
        (stats.states, stats.peak_bytes, stats.elapsed) = (self.states, self.peak_bytes, began.elapsed());
        if let Outcome::Stopped { lower_bound, .. } = &mut outcome {
            self.lower_bound = bound.max(*lower_bound);
            *lower_bound = self.lower_bound;
        }
        Ok(outcome)
    }
}
