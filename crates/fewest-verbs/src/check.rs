//! The verbs that replay the user's moves: `check`, and `--after` for the others.

use fewest::{Limits, Reason};
use fewest_puzzle::input::{InputError, quote};
use fewest_puzzle::{DynCost, DynPath, DynPuzzle, DynState, Request};

use crate::replay::{Branch, Fork, Replay, Step, ambiguity, follow};
use crate::script::Script;
use crate::status::Status;

/// What a replay found.
pub enum Verdict {
    /// The moves are legal and end at a goal.
    Valid {
        /// How many there are.
        moves: usize,
        /// Their total.
        cost: DynCost,
        /// Which way they were read.
        forks: Vec<Fork>,
    },
    /// A move is illegal, or the moves end at no goal.
    Invalid {
        /// The first illegal move, counted from 1. Without one, the moves miss the goal.
        at: Option<usize>,
        /// What to tell the user.
        reason: String,
        /// A way to read them that gets as far as any.
        forks: Vec<Fork>,
    },
    /// A limit was reached.
    Stopped(Reason),
}

impl Verdict {
    /// How the instance ended.
    pub fn status(&self) -> Status {
        match self {
            Self::Valid { .. } => Status::Success,
            Self::Invalid { .. } => Status::Unsolvable,
            Self::Stopped(_) => Status::Stopped,
        }
    }

    /// Why the replay gave up, if it did.
    pub fn stopped(&self) -> Option<Reason> {
        if let Self::Stopped(reason) = *self { Some(reason) } else { None }
    }

    pub(crate) fn forks(&self) -> &[Fork] {
        match self {
            Self::Valid { forks, .. } | Self::Invalid { forks, .. } => forks,
            Self::Stopped(_) => &[],
        }
    }
}

/// Replays `script` from the puzzle's start. It fails if the rules do, or if the total cost overflows.
///
/// Of several ways to read the moves, it takes the cheapest that ends at a goal.
pub fn check(puzzle: &dyn DynPuzzle, request: &Request, script: &Script) -> Result<Verdict, InputError> {
    request.limits().scope(|| {
        let mut replay = Replay::new(puzzle, request, puzzle.starts(request));
        let at = match run(&mut replay, puzzle, script, true)? {
            Ending::Stopped(reason) => return Ok(Verdict::Stopped(reason)),
            Ending::Refused(reason) => Some((replay.moves() + 1, reason)),
            Ending::Finished => None,
        };
        let mut best: Option<&Branch> = None;
        for branch in replay.branches().iter().filter(|_| at.is_none()) {
            if branch.path.is_goal(request).map_err(after(replay.moves()))?
                && best.is_none_or(|best| branch.cost < best.cost)
            {
                best = Some(branch);
            }
        }
        let forks = replay.forks(best.unwrap_or(&replay.branches()[0]));
        Ok(match (best, at) {
            (Some(&Branch { cost, .. }), _) => Verdict::Valid { moves: replay.moves(), cost, forks },
            (None, Some((at, reason))) => Verdict::Invalid { at: Some(at), reason, forks },
            (None, None) => {
                let reason = format!("the moves are legal, but end at {}, which is no goal", replay.place());
                Verdict::Invalid { at: None, reason, forks }
            }
        })
    })
}

/// The path of the moves of an earlier result, read as [`check`] reads them, and its cost unless that overflows. It
/// fails if the puzzle has changed, so that they are not legal, or `is_solution` and they miss the goal.
pub fn path_of<'a>(
    puzzle: &'a dyn DynPuzzle,
    request: &Request,
    script: &Script,
    is_solution: bool,
) -> Result<(Box<dyn DynPath + 'a>, Option<DynCost>), InputError> {
    match check(puzzle, request, script)? {
        Verdict::Stopped(reason) => Err(InputError::new(reason.to_string())),
        Verdict::Invalid { at, reason, .. } if is_solution || at.is_some() => {
            Err(InputError::new(format!("the input has changed since the search: {reason}")))
        }
        verdict => Ok(follow(puzzle, request, script.names(puzzle.notation())?, verdict.forks())),
    }
}

/// The state that `script` leads to, unless a limit is reached. It fails if there is not exactly one.
pub fn state_after(
    puzzle: &dyn DynPuzzle,
    request: &Request,
    script: &Script,
) -> Result<Result<DynState, Reason>, InputError> {
    let refuse = |cause: String| Err(InputError::new(cause).in_file("--after"));
    request.limits().scope(|| {
        let mut replay = Replay::new(puzzle, request, puzzle.starts(request));
        match (run(&mut replay, puzzle, script, false)?, replay.branches()) {
            (Ending::Stopped(reason), _) => Ok(Err(reason)),
            (Ending::Refused(reason), _) => refuse(reason),
            (Ending::Finished, [Branch { path, .. }]) => Ok(Ok(path.state(path.moves()))),
            (Ending::Finished, _) => refuse("the moves are ambiguous: several starts allow them".into()),
        }
    })
}

enum Ending {
    Finished,
    Refused(String),
    Stopped(Reason),
}

fn run(
    replay: &mut Replay<'_>,
    puzzle: &dyn DynPuzzle,
    script: &Script,
    allows_forks: bool,
) -> Result<Ending, InputError> {
    let limits = Limits::current();
    for (typed, at) in script.names(puzzle.notation())?.zip(1usize..) {
        if let Err(reason) = replay.check_limits(&limits) {
            return Ok(Ending::Stopped(reason));
        }
        match replay.step(&typed).map_err(after(at - 1))? {
            Step::Illegal => {
                let refusal = replay.refusal(&typed).map_err(after(at - 1))?;
                return Ok(Ending::Refused(format!("move {at}, {}, {refusal}", quote(&*typed))));
            }
            Step::Ambiguous if !allows_forks => {
                return Ok(Ending::Refused(format!("at move {at}, {}", ambiguity(&typed))));
            }
            Step::Made | Step::Ambiguous => {}
        }
    }
    Ok(Ending::Finished)
}

/// Adds to a fault of the rules how many moves led to it.
fn after(moves: usize) -> impl Fn(InputError) -> InputError {
    move |fault| match moves {
        0 => fault.with_note("that is the start"),
        _ => fault.with_note(&format!("that is after move {moves} of those being checked")),
    }
}
