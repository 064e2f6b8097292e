//! One instance of a puzzle.

use std::fmt::{self, Display, Write};

use fewest::{Search, SyncSpace};

/// The rules of a puzzle with a start, and the words to report on it.
///
/// The `write_` methods give raw text. Whoever prints it escapes it.
pub trait Puzzle: SyncSpace<Cost: Display, Error: Display> + Sized {
    /// Where every search begins.
    fn start(&self) -> Self::State;

    /// A search that has been offered every packing, rank and block this instance has. The caller adds
    /// the limits, and may override the method.
    fn search(&self) -> Search<'_, Self>;

    /// Writes the name of a move.
    fn write_move(&self, step: &Self::Move, out: &mut impl Write) -> fmt::Result;

    /// Writes a state on one line.
    fn write_state(&self, state: &Self::State, out: &mut impl Write) -> fmt::Result;

    /// A line to print above a column of states.
    fn state_heading(&self) -> Option<String> {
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

    /// The memory this instance holds, which counts against the limit.
    fn input_bytes(&self) -> usize {
        0
    }
}
