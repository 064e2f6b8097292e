//! The verbs of the `fewest` command: a puzzle in, a result and its pictures out.
//!
//! [`search`] carries out `solve`, `census`, `analyse` and `table`, and [`check`] replays the user's moves. A [`Format`] writes
//! either result to a writer, and [`pictures`] draws it. Nothing here prints, or handles a signal or a terminal.
//!
//! This crate is internal to the `fewest` command, and may change in any release.

mod check;
pub mod pictures;
mod play;
mod replay;
mod report;
mod script;
mod search;
mod status;
#[cfg(test)]
mod tests;
pub mod text;

pub use check::{Verdict, check, path_of, state_after};
pub use play::{Game, Outlook, play};
pub use report::{Format, Position, states_json, stop_name};
pub use script::{Script, Scripts};
pub use search::{SearchResult, TableFile, require_countable, search};
pub use status::{Status, Summary};
