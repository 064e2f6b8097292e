//! The analysis of a whole state graph, with its types erased.

use std::collections::HashSet;

use fewest::{Count, Limits, Reason, Survey};

use super::options::{SearchError, SearchErrorKind};
use super::path::TypedPath;
use super::traits::{Answer, DynCensus, DynPath, Work};
use crate::cost::DynCost;
use crate::input::InputError;
use crate::puzzle::{PathOf, Puzzle};
use crate::request::Request;

/// The memory that a distinct value takes, apart from its numbers.
const VALUE_BYTES: usize = 96;

/// A [`fewest::Analysis`] of any puzzle.
pub struct Analysis<'a> {
    /// How many can be reached.
    pub states: u64,
    /// How many of them are goals.
    pub goals: u64,
    /// How many of them can reach no goal.
    pub dead_ends: u64,
    /// The least cost from the start.
    pub cost: Option<DynCost>,
    /// How many cheapest paths there are, unless the puzzle refuses to count them.
    pub solutions: Option<Count>,
    /// How many states lie on those.
    pub on_best_paths: u64,
    /// How many values the puzzle [tells apart](Puzzle::distinguish) among those states.
    pub distinct: Option<u64>,
    /// A cheapest way into a dead end.
    pub first_trap: Option<Box<dyn DynPath + 'a>>,
    /// A way to one of the states in the last layer of [`to_go`](Self::to_go).
    pub hardest: Option<Box<dyn DynPath + 'a>>,
    /// The states at each cost to go. Dead ends are in no layer.
    pub to_go: Box<dyn DynCensus>,
}

pub(super) fn answer<'a, P: Puzzle>(
    puzzle: &'a P,
    survey: Survey<'_, P>,
    request: &Request,
) -> Result<(Answer<'a>, Work), SearchError> {
    let stopped = |reason| Answer::Stopped { reason, lower_bound: DynCost::ZERO };
    let found = match survey {
        Survey::Complete(found) => found,
        Survey::Stopped { reason, stats, .. } => return Ok((stopped(reason), stats.into())),
    };
    let room = request.memory.saturating_sub(puzzle.input_bytes() + found.stats.peak_bytes);
    let counted =
        count_distinct(&mut found.best_states().map_while(|state| puzzle.distinguish(&state)), room);
    let distinct = match counted.map_err(|fault| SearchError { kind: SearchErrorKind::Rules, fault })? {
        Ok(values) => Some(values).filter(|&values| values > 0),
        Err(reason) => return Ok((stopped(reason), found.stats.into())),
    };
    let erased = |path: PathOf<P>| TypedPath::new(puzzle, path.states, path.moves) as Box<dyn DynPath>;
    let analysis = Analysis {
        states: found.states,
        goals: found.goals,
        dead_ends: found.dead_ends,
        cost: found.cost.map(DynCost::new),
        solutions: found.solutions.filter(|_| found.cost.is_none() || puzzle.count_refusal().is_none()),
        on_best_paths: found.on_best_paths,
        distinct,
        first_trap: found.first_trap.map(erased),
        hardest: found.hardest.map(erased),
        to_go: Box::new(found.to_go),
    };
    Ok((Answer::Analysis(analysis), found.stats.into()))
}

fn count_distinct(
    values: &mut dyn Iterator<Item = Result<Vec<i64>, InputError>>,
    room: usize,
) -> Result<Result<u64, Reason>, InputError> {
    let (limits, mut met, mut bytes) = (Limits::current(), HashSet::new(), 0);
    for value in values {
        let value = value?.into_boxed_slice();
        let size = VALUE_BYTES + size_of_val(&*value);
        bytes += if met.insert(value) { size } else { 0 };
        if let Some(reason) = limits.check().err().or((bytes > room).then_some(Reason::Memory)) {
            return Ok(Err(reason));
        }
    }
    Ok(Ok(met.len() as u64))
}

impl Analysis<'_> {
    /// The cost to go of the hardest states, and how many they are.
    pub fn farthest(&self) -> Option<(DynCost, u64)> {
        self.to_go.depth().checked_sub(1).map(|last| self.to_go.layer(last))
    }
}
