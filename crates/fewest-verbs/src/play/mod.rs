//! The `play` verb: the player's moves, and how far the goal is from each state. It knows no terminal.

mod oracle;

use std::thread;
use std::time::Duration;

use fewest_puzzle::input::{InputError, quote};
use fewest_puzzle::{DynCost, DynPath, DynPuzzle, DynState, Request, SearchOptions};

use self::oracle::Oracle;
pub use self::oracle::Outlook;
use crate::replay::{Replay, Step, add, ambiguity};

/// A game in progress. Its methods fail only if the rules do.
pub struct Game<'a> {
    puzzle: &'a dyn DynPuzzle,
    request: &'a Request,
    oracle: Oracle,
    starts: Vec<DynState>,
    /// The start, and then a turn for each move.
    turns: Vec<Turn>,
}

struct Turn {
    state: DynState,
    /// What has been paid so far.
    cost: DynCost,
}

/// Why the player's input changed nothing.
pub type Refusal = Option<String>;

/// Lends `session` a game at the puzzle's first start, while another thread searches from wherever the player is.
pub fn play<T>(
    puzzle: &dyn DynPuzzle,
    options: SearchOptions<'_>,
    session: impl FnOnce(&mut Game<'_>) -> T,
) -> T {
    let (request, (oracle, search)) = (options.request, Oracle::new(puzzle, options));
    thread::scope(|scope| {
        scope.spawn(search);
        let mut game = Game { puzzle, request, oracle, starts: puzzle.starts(request), turns: Vec::new() };
        game.restart();
        session(&mut game)
    })
}

impl<'a> Game<'a> {
    /// The instance.
    pub fn puzzle(&self) -> &'a dyn DynPuzzle {
        self.puzzle
    }

    /// Where the player is, as a path of no moves.
    pub fn position(&self) -> Box<dyn DynPath + 'a> {
        self.puzzle.path_from(&self.now().state)
    }

    /// How many moves have been made.
    pub fn moves(&self) -> usize {
        self.turns.len() - 1
    }

    /// What has been paid.
    pub fn cost(&self) -> DynCost {
        self.now().cost
    }

    /// Whether the player is at a goal.
    pub fn is_won(&self) -> Result<bool, InputError> {
        self.position().is_goal(self.request)
    }

    /// The names of the moves that change the state, each once, in the puzzle's order.
    pub fn legal(&self) -> Result<Vec<String>, InputError> {
        let (successors, mut names) =
            (self.position().successors(self.request)?, std::collections::HashSet::new());
        let changes = successors.into_iter().filter(|(_, state, _)| *state != self.now().state);
        Ok(changes.map(|(name, ..)| name).filter(|name| names.insert(name.clone())).collect())
    }

    /// Whether `typed` names a move that can be made now.
    pub fn has_move(&self, typed: &str) -> Result<bool, InputError> {
        Ok(self.replay().step(typed)? != Step::Illegal)
    }

    /// Makes the move called `typed`.
    pub fn make(&mut self, typed: &str) -> Result<Refusal, InputError> {
        let mut replay = self.replay();
        let branch = match replay.step(typed)? {
            Step::Illegal => return Ok(Some(format!("{} {}", quote(typed), replay.refusal(typed)?))),
            Step::Ambiguous => return Ok(Some(ambiguity(typed))),
            Step::Made => &replay.branches()[0],
        };
        let cost = match add(self.puzzle, self.cost(), branch.cost) {
            Ok(cost) => cost,
            Err(overflow) => return Ok(Some(overflow.to_string())),
        };
        let (state, before) = (branch.path.state(branch.path.moves()), self.now().state.clone());
        drop(replay);
        self.oracle.follow(&before, &state);
        self.turns.push(Turn { state, cost });
        self.consult();
        Ok(None)
    }

    /// Takes back the last move.
    pub fn undo(&mut self) -> Refusal {
        if self.turns.len() == 1 {
            return Some("there is no move to undo".into());
        }
        self.turns.pop();
        self.consult();
        None
    }

    /// Goes back to the start.
    pub fn restart(&mut self) {
        self.turns = vec![Turn { state: self.starts[0].clone(), cost: DynCost::ZERO }];
        self.consult();
    }

    /// Whether the puzzle has other starts.
    pub fn has_other_starts(&self) -> bool {
        self.starts.len() > 1
    }

    /// Goes to the next start.
    pub fn change_start(&mut self) {
        self.starts.rotate_left(1);
        self.restart();
    }

    /// What is known of the way to a goal, after waiting for the search for at most `patience`.
    pub fn outlook(&mut self, patience: Duration) -> Result<Outlook, InputError> {
        let state = self.now().state.clone();
        self.oracle.outlook(&state, patience)
    }

    fn now(&self) -> &Turn {
        &self.turns[self.turns.len() - 1]
    }

    fn replay(&self) -> Replay<'a> {
        Replay::new(self.puzzle, self.request, vec![self.now().state.clone()])
    }

    fn consult(&mut self) {
        self.oracle.ask(self.now().state.clone());
    }
}
