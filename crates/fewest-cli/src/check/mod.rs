//! The `check` verb: replaying the user's moves by the rules.

mod referee;
mod script;

use std::time::Instant;

use fewest::Cost;
use fewest_puzzles::input::{InputError, quote};
use fewest_puzzles::{Puzzle, Request};

pub use self::referee::{Play, Referee};
pub use self::script::{Script, Scripts, Source};
use crate::answer::{OVERFLOW, Stop};
use crate::exit::Exit;
use crate::report::state_text;

/// The most legal moves that a reason lists.
const MOST_HINTS: usize = 8;

/// What a replay found.
pub enum Verdict<C> {
    Valid {
        moves: usize,
        cost: C,
    },
    /// `at` is the first illegal move, counted from 1. Without one, the moves miss the goal.
    Invalid {
        at: Option<usize>,
        reason: String,
    },
    Stopped(Stop),
}

impl<C: Cost> Verdict<C> {
    pub fn find<P: Puzzle<Cost = C>>(
        request: &Request,
        puzzle: &P,
        script: &Script,
    ) -> Result<Self, InputError> {
        let deadline = request.time_limit.and_then(|limit| Instant::now().checked_add(limit));
        let mut replay =
            Replay { request, puzzle, referee: Referee::new(puzzle), state: puzzle.start(), played: 0 };
        let mut cost = C::ZERO;
        for typed in script.names(puzzle.notation()) {
            if request.cancel.is_cancelled() {
                return Ok(Self::Stopped(Stop::Interrupt));
            } else if deadline.is_some_and(|deadline| Instant::now() > deadline) {
                return Ok(Self::Stopped(Stop::Time));
            }
            let Some(price) = replay.play(&typed)? else {
                let at = replay.played + 1;
                let reason = format!("move {at}, {}, {}", quote(&*typed), replay.objection()?);
                return Ok(Self::Invalid { at: Some(at), reason });
            };
            cost = cost.checked_add(price).ok_or_else(|| InputError::new(OVERFLOW))?;
        }
        if puzzle.is_goal(&replay.state).map_err(|error| replay.blame(error))? {
            return Ok(Self::Valid { moves: replay.played, cost });
        }
        let reason = format!("the moves are legal, but end at {}, which is no goal", replay.place());
        Ok(Self::Invalid { at: None, reason })
    }

    pub fn exit(&self) -> Exit {
        match self {
            Self::Valid { .. } => Exit::Success,
            Self::Invalid { .. } => Exit::Unsolvable,
            Self::Stopped(_) => Exit::Stopped,
        }
    }
}

struct Replay<'a, P: Puzzle> {
    request: &'a Request,
    puzzle: &'a P,
    referee: Referee<'a, P>,
    state: P::State,
    played: usize,
}

impl<P: Puzzle> Replay<'_, P> {
    /// Makes the cheapest move called `typed` and gives its cost, if there is one.
    fn play(&mut self, typed: &str) -> Result<Option<P::Cost>, InputError> {
        let found = self.referee.find(&self.state, typed).map_err(|error| self.blame(error))?;
        Ok(found.map(|Play { after, cost, .. }| {
            (self.state, self.played) = (after, self.played + 1);
            cost
        }))
    }

    /// Says where the replay is stuck, and what could be played there.
    fn objection(&mut self) -> Result<String, InputError> {
        let mut names = Vec::new();
        let listed = self.referee.each_legal(&self.state, |name, _| {
            if names.len() <= MOST_HINTS && !names.contains(&quote(name)) {
                names.push(quote(name));
            }
        });
        listed.map_err(|error| self.blame(error))?;
        if let Some(one_too_many) = names.get_mut(MOST_HINTS) {
            *one_too_many = "...".into();
        }
        let legal = if names.is_empty() { "none".into() } else { names.join(", ") };
        Ok(format!("is not legal at {}; the legal moves are {legal}", self.place()))
    }

    /// The state, without the padding that lines it up in a table.
    fn place(&self) -> String {
        Vec::from_iter(state_text(self.puzzle, &self.state).split_whitespace()).join(" ")
    }

    fn blame(&self, error: P::Error) -> InputError {
        let when = match self.played {
            0 => "that is the start".into(),
            played => format!("that is after move {played} of those being checked"),
        };
        self.puzzle.explain(&self.state, &error, self.request).with_note(&when)
    }
}
