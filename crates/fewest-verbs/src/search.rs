//! The verbs that search: `solve`, `census`, `analyse` and `table`.

use std::path::PathBuf;

use fewest::{Costs, Limits, Reason, Table};
use fewest_puzzle::input::{InputError, file_name};
use fewest_puzzle::{
    Answer, DynPuzzle, Fact, Notation, Query, Request, SearchError, SearchErrorKind, SearchOptions, Solution,
    Value, Verb, Work,
};

use crate::replay::{Replay, Step, ambiguity};
use crate::status::Status;
use crate::text;

pub const OVERFLOW: &str = "the costs add up to more than can be held exactly";

/// What a search of one instance found.
pub struct SearchResult<'a> {
    /// The instance.
    pub puzzle: &'a dyn DynPuzzle,
    /// What was asked.
    pub request: &'a Request,
    /// If it says that the search stopped, the input is not to blame.
    pub answer: Answer<'a>,
    /// How it was found.
    pub work: Work,
}

/// The file of a table.
pub enum TableFile {
    /// One for `solve` to answer from.
    Open(Table, PathBuf),
    /// Where `table` saves one.
    Output(PathBuf),
}

impl TableFile {
    /// Opens a saved table.
    pub fn open(path: PathBuf) -> Result<Self, InputError> {
        match Table::open(&path) {
            Ok(table) => Ok(Self::Open(table, path)),
            Err(error) => Err(InputError::new(error.to_string()).in_file(file_name(&path))),
        }
    }
}

/// Fails if the request is to count solutions that cannot be counted.
pub fn require_countable(puzzle: &dyn DynPuzzle, request: &Request) -> Result<(), InputError> {
    let option = if request.lists > 0 { "--list" } else { "--count" };
    let refusal = (request.counts && request.verb == Verb::Solve).then(|| puzzle.count_refusal()).flatten();
    refusal.map_or(Ok(()), |reason| Err(InputError::new(format!("{option} does not fit: {reason}"))))
}

/// Carries out the verb of `options.request`.
pub fn search<'a>(
    puzzle: &'a dyn DynPuzzle,
    options: SearchOptions<'a>,
    table: Option<&TableFile>,
) -> Result<SearchResult<'a>, InputError> {
    let request = options.request;
    let query = match (request.verb, table) {
        (Verb::Table, Some(TableFile::Output(path))) => Query::SaveTable(path),
        (Verb::Census | Verb::Table, _) => Query::Census,
        (Verb::Analyse, _) => Query::Analyse,
        _ if puzzle.has_destinations() => Query::Distances,
        _ if request.counts => Query::Count,
        (_, Some(TableFile::Open(table, _))) => Query::LookUp(table),
        _ => Query::Solve,
    };
    let locate = |SearchError { kind, fault }| match (kind, table) {
        (SearchErrorKind::TableFile, Some(TableFile::Open(_, path) | TableFile::Output(path))) => {
            fault.in_file(file_name(path))
        }
        _ => fault,
    };
    // The scope covers what follows the search too, such as explaining a fault.
    let (answer, work) = request.limits().scope(|| {
        let (answer, work) = puzzle.answer(query, options).map_err(locate)?;
        Ok::<_, InputError>((unless_ambiguous(puzzle, request, answer)?, work))
    })?;
    match answer.stopped() {
        None | Some(Reason::Time | Reason::Memory | Reason::Cancelled | Reason::Disk | Reason::Peer) => {
            Ok(SearchResult { puzzle, request, answer, work })
        }
        Some(Reason::Overflow) => Err(InputError::new(OVERFLOW)),
        Some(reason) => Err(InputError::new(reason.to_string())),
    }
}

/// Fails if the names of a listed solution could mean other moves too.
fn unless_ambiguous<'a>(
    puzzle: &dyn DynPuzzle,
    request: &Request,
    answer: Answer<'a>,
) -> Result<Answer<'a>, InputError> {
    // Only the user's own names can clash.
    let (Answer::Solved(Solution { list, cost, .. }), Notation::Names) = (&answer, puzzle.notation()) else {
        return Ok(answer);
    };
    for path in list {
        if let Err(reason) = Limits::current().check() {
            return Ok(Answer::Stopped { reason, lower_bound: *cost });
        }
        let mut replay = Replay::new(puzzle, request, vec![path.state(0)]);
        for name in (0..path.moves()).map(|index| path.move_name(index)) {
            if replay.step(&name)? == Step::Ambiguous {
                return Err(InputError::new(ambiguity(&name)).in_file("--list"));
            }
        }
    }
    Ok(answer)
}

impl SearchResult<'_> {
    /// How the instance ended.
    pub fn status(&self) -> Status {
        match self.answer {
            Answer::Unsolvable => Status::Unsolvable,
            _ if self.answer.stopped().is_some() => Status::Stopped,
            _ => Status::Success,
        }
    }

    /// What to tell the user, if the `labels` give a par and it is proved that the cost is another.
    pub fn missed_par(&self, labels: &[Fact<'_>]) -> Option<String> {
        let Value::Number(par) = labels.iter().find(|label| label.key == Fact::PAR)?.value else {
            return None;
        };
        let found = match &self.answer {
            Answer::Solved(solution) => {
                let cost = self.puzzle.cost_text(solution.cost);
                (cost != par.to_string()).then(|| format!("the least cost is {cost}"))?
            }
            Answer::Unsolvable => "there is no solution".into(),
            _ => return None,
        };
        Some(format!("{}: {found}", text::facts(labels)))
    }

    /// What to try, if the search ran out of memory and could have gone on disk.
    pub(crate) fn hint(&self) -> Option<&'static str> {
        let Self { puzzle, request, answer, work } = self;
        let could_spill = || {
            request.verb != Verb::Analyse
                && work.stats.traffic.is_none()
                && puzzle.costs() == Costs::Unit
                && !puzzle.has_destinations()
        };
        (answer.stopped() == Some(Reason::Memory) && could_spill())
            .then_some("--spill DIR keeps a breadth-first search's layers on disk")
    }
}
