//! One instance of a puzzle.

use std::fmt::{self, Display, Write};

use fewest::{Costs, Path, Search, Space, SyncSpace};

use crate::input::InputError;
use crate::look::Look;
use crate::{Fact, Notation, Request};

/// A path through the puzzle `P`.
pub type PathOf<P> = Path<<P as Space>::State, <P as Space>::Move, <P as Space>::Cost>;

/// The rules of a puzzle with a start, and the words to report on it.
///
/// The `write_` methods give raw text. Whoever prints it escapes it.
pub trait Puzzle: SyncSpace<Cost: Display, Error: Display> + Sized {
    /// Where every search begins.
    fn start(&self) -> Self::State;

    /// A search that has been offered every packing, rank and block this instance has. The caller adds
    /// the limits and the method; a puzzle may only `prefer` one.
    fn search(&self) -> Search<'_, Self>;

    /// Writes the name of a move.
    fn write_move(&self, step: &Self::Move, out: &mut impl Write) -> fmt::Result;

    /// How the names of moves are typed.
    fn notation(&self) -> Notation {
        Notation::Directions
    }

    /// Calls `next` as [`Space::moves`] does, for the moves that it leaves out although they are legal.
    fn useless_moves(&self, state: &Self::State, next: &mut impl FnMut(Self::Move, Self::State, Self::Cost)) {
        let _ = (state, next);
    }

    /// If a move of the search stands for several of the player's: the names of those, for a whole path.
    ///
    /// Such a puzzle must load as single moves for [`Verb::Check`](crate::Verb::Check).
    fn spell(&self, path: &PathOf<Self>) -> Option<impl Iterator<Item = impl Display>> {
        let _ = path;
        None::<std::iter::Empty<char>>
    }

    /// If it [`spell`](Self::spell)s its paths: the same puzzle in the player's moves. Pictures show that.
    fn in_single_moves(&self) -> Option<impl Puzzle> {
        None::<Self>
    }

    /// What else a report says of a solution.
    fn facts(&self, path: &PathOf<Self>) -> Vec<Fact<'_>> {
        let _ = path;
        Vec::new()
    }

    /// Why the cheapest paths cannot be counted, if so. It ends the sentence "--count does not fit:".
    fn count_refusal(&self) -> Option<&'static str> {
        (self.costs() == Costs::ZeroOrOne).then_some("a move can cost 0")
    }

    /// Says that a search found the rules to fail in `state`.
    fn explain(&self, state: &Self::State, error: &Self::Error, request: &Request) -> InputError {
        let _ = request;
        let mut place = String::new();
        self.write_state(state, &mut place).expect("a string takes any text");
        InputError::new(format!("in the state {place}: {error}"))
    }

    /// Writes a state on one line.
    fn write_state(&self, state: &Self::State, out: &mut impl Write) -> fmt::Result;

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

    /// Writes a cost as a JSON number. Override it where costs are scaled, to give the exact decimal.
    fn write_cost(&self, cost: Self::Cost, out: &mut impl Write) -> fmt::Result {
        write!(out, "{cost}")
    }

    /// If solving means finding the cost to each of some states, in place of a path to a goal: those
    /// states. [`write_state`](Self::write_state) names them.
    fn destinations(&self) -> Option<impl Iterator<Item = Self::State>> {
        None::<std::iter::Empty<_>>
    }

    /// What a table says it is for, such as "11 pancakes".
    fn title(&self) -> String {
        String::new()
    }

    /// The memory this instance holds, which counts against the limit.
    fn input_bytes(&self) -> usize {
        0
    }
}
