//! One instance of a puzzle.

use std::fmt::{self, Display, Write};

use fewest::{Costs, Path, Search, Space, SyncSpace};

use crate::cost::PuzzleCost;
use crate::erased::{Answer, DynPuzzle, Query, SearchError, SearchOptions, Work, query};
use crate::fact::Fact;
use crate::input::InputError;
use crate::look::{Look, Question};
use crate::notation::Notation;
use crate::reading::Reading;
use crate::request::Request;

/// A path through the puzzle `P`.
pub type PathOf<P> = Path<<P as Space>::State, <P as Space>::Move, <P as Space>::Cost>;

/// The rules of a puzzle, a start, and the names of its moves and states.
///
/// The `write_` methods give unescaped text. Implementing this also implements [`DynPuzzle`].
pub trait Puzzle: SyncSpace<State: 'static, Cost: PuzzleCost, Error: Display> + Sized {
    /// Where the puzzle begins, or the first of its [`starts`](Self::starts).
    fn start(&self) -> Self::State;

    /// The different states that the player may begin in.
    fn starts(&self) -> Vec<Self::State> {
        vec![self.start()]
    }

    /// A search with every packing, rank and block store that this instance allows. The caller adds
    /// the limits and the method; a puzzle may only `prefer` one.
    fn search(&self) -> Search<'_, Self>;

    /// Answers a query by that search, from [`query::starts`]. A puzzle that chooses between several searches
    /// overrides it.
    fn answer<'a>(
        &'a self,
        query: Query<'_>,
        options: SearchOptions<'a>,
    ) -> Result<(Answer<'a>, Work), SearchError> {
        query::answer(self, query, options)
    }

    /// Writes the name of a move.
    fn write_move(&self, step: &Self::Move, out: &mut impl Write) -> fmt::Result;

    /// How the names of moves are typed.
    fn notation(&self) -> Notation {
        Notation::Directions
    }

    /// Calls `next` as [`Space::moves`] does, for the legal moves that it prunes. `check` accepts them too.
    fn useless_moves(&self, state: &Self::State, next: &mut impl FnMut(Self::Move, Self::State, Self::Cost)) {
        let _ = (state, next);
    }

    /// If a move of the search stands for several of the player's: the letters that name those, along the `states`
    /// of a solution.
    ///
    /// Such a puzzle must load as single moves where the request [`replays`](Request::replays).
    fn spell(&self, states: &[Self::State]) -> Option<impl Iterator<Item = char>> {
        let _ = states;
        None::<std::iter::Empty<char>>
    }

    /// If it [`spell`](Self::spell)s its paths: the same puzzle in the player's moves. Pictures show that.
    fn in_single_moves(&self) -> Option<Box<dyn DynPuzzle + '_>> {
        None
    }

    /// Further keys for the report of a solution.
    fn facts(&self, path: &PathOf<Self>) -> Vec<Fact<'_>> {
        let _ = path;
        Vec::new()
    }

    /// How its file was understood. Every result says so, whatever the outcome. It is asked for once for each result,
    /// so anything slow to count should be counted when the file is read.
    fn reading(&self) -> Option<Reading> {
        None
    }

    /// Why the cheapest paths cannot be counted, if so. It ends the sentence "--count does not fit:".
    fn count_refusal(&self) -> Option<&'static str> {
        (self.costs() == Costs::ZeroOrOne).then_some("a move can cost 0")
    }

    /// If an analysis is to count the values of something on the cheapest paths, not the states: its value in `state`.
    fn distinguish(&self, state: &Self::State) -> Option<Result<Vec<i64>, InputError>> {
        let _ = state;
        None
    }

    /// The message for an `error` that the rules gave in `state`.
    fn explain(&self, state: &Self::State, error: &Self::Error, request: &Request) -> InputError {
        let _ = request;
        let mut place = String::new();
        self.write_state(state, &mut place).expect("writing to a string cannot fail");
        InputError::new(format!("in the state {place}: {error}"))
    }

    /// Writes a state on one line.
    fn write_state(&self, state: &Self::State, out: &mut impl Write) -> fmt::Result;

    /// A state as JSON, where that says more than its line.
    fn state_json(&self, state: &Self::State) -> Option<String> {
        let _ = state;
        None
    }

    /// A state as rows of characters, to print in place of its line.
    fn drawing(&self, state: &Self::State) -> Option<Vec<String>> {
        let _ = state;
        None
    }

    /// A line to print above a column of states.
    fn state_heading(&self) -> Option<String> {
        None
    }

    /// How its states look in pictures. `route` is the states that will be drawn, the start first.
    ///
    /// Without a look, each state is drawn as [`write_state`](Self::write_state) writes it.
    fn look(&self, route: &[Self::State]) -> Option<Look<'_, Self::State>> {
        let _ = route;
        None
    }

    /// What this instance is and asks, for the head of a picture.
    fn question(&self) -> Question {
        Question::default()
    }

    /// Writes a cost as a JSON number. Override it where costs are scaled, to give the exact decimal.
    fn write_cost(&self, cost: Self::Cost, out: &mut impl Write) -> fmt::Result {
        write!(out, "{cost}")
    }

    /// If solving means finding the cost to each of some states, in place of a path to a goal: those
    /// states. [`write_state`](Self::write_state) names them.
    fn destinations(&self) -> Option<impl Iterator<Item = Self::State>> {
        None::<std::iter::Empty<_>>
    }

    /// The description stored in a saved table, such as "11 pancakes".
    fn title(&self) -> String {
        String::new()
    }

    /// The memory this instance holds, which counts against the limit.
    fn input_bytes(&self) -> usize {
        0
    }
}
