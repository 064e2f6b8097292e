//! Runs a query in the engine, and erases the types of its result. A puzzle that has its own
//! [`answer`](Puzzle::answer) is made of these parts.

use std::fmt;

use fewest::{
    Census, Count, Distances, Error, Layer, Limits, Outcome, Reach, Reason, Search, Solutions, Space,
    SyncSpace, TableError,
};

use super::analysis;
use super::options::{Location, Progress, Query, SearchError, SearchErrorKind, SearchOptions};
use super::path::TypedPath;
use super::traits::{Answer, DynCensus, DynDistances, DynPath, Solution, Work};
use crate::cost::{DynCost, PuzzleCost};
use crate::input::InputError;
use crate::puzzle::{PathOf, Puzzle};
use crate::request::Request;

/// The memory that a listed path takes, apart from its states and moves.
const PATH_BYTES: usize = 256;

/// The outcome of a search of the puzzle `P`.
pub type OutcomeOf<P> = Outcome<<P as Space>::State, <P as Space>::Move, <P as Space>::Cost>;

/// Answers by one search.
pub fn answer<'a, P: Puzzle>(
    puzzle: &'a P,
    query: Query<'_>,
    options: SearchOptions<'a>,
) -> Result<(Answer<'a>, Work), SearchError> {
    let (request, search) = (options.request, configured(puzzle, options));
    let (start, explain) = (starts(puzzle, request), |error| explain(puzzle, &error, request));
    Ok(match query {
        Query::Solve => outcome(puzzle, search.solve(start).map_err(explain)?, None),
        Query::LookUp(table) => outcome(puzzle, search.look_up(table, start).map_err(explain)?, None),
        Query::Count => {
            let (found, tally) =
                tally(search.solve_all(start).map_err(explain)?, Puzzle::input_bytes(puzzle), request)
                    .map_err(explain)?;
            outcome(puzzle, found, tally)
        }
        Query::Analyse => analysis::answer(puzzle, search.analyse(start).map_err(explain)?, request)?,
        Query::Census => census(search.census(start).map_err(explain)?),
        Query::SaveTable(path) => census(search.save_table(path, &Puzzle::title(puzzle)).map_err(explain)?),
        Query::Distances => match search.distances(start).map_err(explain)? {
            Reach::Complete(distances) => {
                let stats = *distances.stats();
                (Answer::Distances(Box::new(TypedDistances { puzzle, distances })), stats.into())
            }
            Reach::Stopped { reason, stats, .. } => {
                (Answer::Stopped { reason, lower_bound: DynCost::ZERO }, stats.into())
            }
        },
    })
}

/// Where the search begins.
pub fn starts<P: Puzzle>(puzzle: &P, request: &Request) -> Vec<P::State> {
    request.start.as_ref().map_or_else(|| puzzle.starts(), |start| vec![start.typed()])
}

/// The puzzle's search, under the `options`.
pub fn configured<'a, P: Puzzle>(puzzle: &'a P, options: SearchOptions<'a>) -> Search<'a, P> {
    limited(puzzle.search(), Puzzle::input_bytes(puzzle), options)
}

/// A search under the `options`, beside `held` bytes of input.
pub fn limited<'a, S: SyncSpace<Cost: PuzzleCost>>(
    search: Search<'a, S>,
    held: usize,
    options: SearchOptions<'a>,
) -> Search<'a, S> {
    let SearchOptions { request, threads, store, location, progress } = options;
    let memory = request.memory.saturating_sub(held);
    let mut search =
        search.method(request.method).threads(threads).memory_limit(memory).cancel(request.cancel.clone());
    if let Some(limit) = request.time_limit {
        search = search.time_limit(limit);
    }
    if let Some(store) = store {
        search = search.store(store);
    }
    if let Some(observer) = progress {
        search = search.progress(move |&fewest::Progress { states, lower_bound, elapsed, bytes, .. }| {
            observer(&Progress { states, lower_bound: DynCost::new(lower_bound), elapsed, bytes });
        });
    }
    match location {
        Location::Memory => search,
        Location::Folder(folder) => search.spill(folder),
        Location::Cluster(cluster) => search.cluster(cluster),
    }
}

/// The number of cheapest paths, and those that are listed unless a limit stopped that.
pub struct Tally<Path> {
    count: Count,
    list: Result<Vec<Path>, Reason>,
}

/// The tally of a search of the puzzle `P`, if it ended.
pub type TallyOf<P> = Option<Tally<PathOf<P>>>;
type ErrorOf<P> = Error<<P as Space>::State, <P as Space>::Error>;

/// Counts the `solutions` and lists those that `request` asks for, within the memory that `held` bytes leave.
pub fn tally<S: Space>(
    solutions: Solutions<'_, S>,
    held: usize,
    request: &Request,
) -> Result<(OutcomeOf<S>, TallyOf<S>), ErrorOf<S>> {
    let (mut list, mut stopped) = (Vec::new(), None);
    let (limits, mut bytes) = (Limits::current(), held + solutions.outcome().stats().peak_bytes);
    for path in solutions.paths().take(request.lists) {
        let path = path?;
        // Twice, for the room that a growing list leaves and for what states keep on the heap.
        bytes += PATH_BYTES + 2 * (size_of_val(&*path.states) + size_of_val(&*path.moves));
        stopped = limits.check().err().or((bytes > request.memory).then_some(Reason::Memory));
        if stopped.is_some() {
            break;
        }
        list.push(path);
    }
    let tally = solutions.count().cloned().map(|count| Tally { count, list: stopped.map_or(Ok(list), Err) });
    Ok((solutions.into_outcome(), tally))
}

/// The answer for an outcome, with the `tally` of cheapest paths if that was asked.
pub fn outcome<P: Puzzle>(puzzle: &P, outcome: OutcomeOf<P>, tally: TallyOf<P>) -> (Answer<'_>, Work) {
    let stats = *outcome.stats();
    let (count, list) = tally.map_or((None, Ok(Vec::new())), |Tally { count, list }| (Some(count), list));
    let erased = |path: PathOf<P>| TypedPath::new(puzzle, path.states, path.moves) as Box<dyn DynPath>;
    let answer = match outcome {
        Outcome::Solved { path, .. } => match list {
            Ok(list) => Answer::Solved(Solution {
                count,
                list: list.into_iter().map(erased).collect(),
                facts: puzzle.facts(&path),
                ..solution(puzzle, path.states, path.moves, path.cost)
            }),
            Err(reason) => Answer::Stopped { reason, lower_bound: DynCost::new(path.cost) },
        },
        Outcome::Unsolvable { .. } => Answer::Unsolvable,
        Outcome::Stopped { reason, lower_bound, .. } => {
            Answer::Stopped { reason, lower_bound: DynCost::new(lower_bound) }
        }
    };
    (answer, stats.into())
}

/// A cheapest path, without facts.
pub fn solution<P: Puzzle>(
    puzzle: &P,
    states: Vec<P::State>,
    moves: Vec<P::Move>,
    cost: P::Cost,
) -> Solution<'_> {
    let path = TypedPath::new(puzzle, states, moves);
    Solution { path, cost: DynCost::new(cost), count: None, list: Vec::new(), facts: Vec::new() }
}

/// The answer for a census or a table.
pub fn census<C: PuzzleCost>(census: Census<C>) -> (Answer<'static>, Work) {
    (Answer::Census { layers: Box::new(census.layers), stopped: census.stopped }, census.stats.into())
}

/// The message for an error of the puzzle's search.
pub fn explain<P: Puzzle>(puzzle: &P, error: &Error<P::State, P::Error>, request: &Request) -> SearchError {
    match error {
        Error::Rules { state, error, .. } => {
            SearchError { kind: SearchErrorKind::Rules, fault: puzzle.explain(state, error, request) }
        }
        _ => refusal(error),
    }
}

/// The message for an error that is not about the rules.
pub fn refusal<State, E: fmt::Display>(error: &Error<State, E>) -> SearchError {
    let kind = match error {
        Error::UnfitMethod { .. } => SearchErrorKind::UnfitMethod,
        Error::UnfitStore(_) => SearchErrorKind::UnfitStore,
        Error::Table(error) if !matches!(error, TableError::Needs(_)) => SearchErrorKind::TableFile,
        _ => SearchErrorKind::Other,
    };
    SearchError { kind, fault: InputError::new(error.to_string()) }
}

impl<C: PuzzleCost> DynCensus for Vec<Layer<C>> {
    fn depth(&self) -> usize {
        self.len()
    }

    fn layer(&self, index: usize) -> (DynCost, u64) {
        (DynCost::new(self[index].cost), self[index].states)
    }
}

struct TypedDistances<'a, P: Puzzle> {
    puzzle: &'a P,
    distances: Distances<'a, P>,
}

impl<P: Puzzle> DynDistances for TypedDistances<'_, P> {
    fn try_for_each(&self, each: &mut dyn FnMut(&str, Option<DynCost>) -> fmt::Result) -> fmt::Result {
        let (Some(destinations), mut name) = (self.puzzle.destinations(), String::new()) else {
            return Ok(());
        };
        for state in destinations {
            name.clear();
            self.puzzle.write_state(&state, &mut name)?;
            each(&name, self.distances.get(&state).map(DynCost::new))?;
        }
        Ok(())
    }
}
