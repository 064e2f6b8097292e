//! `fewest play`: on a terminal's whole screen, or a line at a time.

mod keys;
mod lines;
mod screen;
mod view;

use std::io::{self, IsTerminal};

use fewest_puzzle::{DynPuzzle, Fact, LoadError, SearchOptions};
use fewest_verbs::Format;

use crate::interrupt::{Interrupt, Phase};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    Screen,
    Lines(Format),
}

impl Mode {
    /// Where the puzzle is piped in, the keys still come from the terminal.
    pub fn choose(format: Format, is_piped: bool) -> Self {
        let is_dumb = std::env::var_os("TERM").is_some_and(|name| name == "dumb");
        let has_terminal = io::stdout().is_terminal() && (is_piped || io::stdin().is_terminal()) && !is_dumb;
        if has_terminal && format != Format::Json {
            return Self::Screen;
        } else if is_piped && format == Format::Json {
            let cause = "the puzzle takes standard input, so no moves can be read: give it as a file";
            crate::terminal::print_diagnostic("warning", &cause);
        }
        Self::Lines(format)
    }
}

/// Returns once the player wants the next instance, and gives [`LoadError::Interrupted`] if the player quits.
pub fn run(
    mode: Mode,
    puzzle: &dyn DynPuzzle,
    labels: &[Fact<'_>],
    is_last: bool,
    options: SearchOptions<'_>,
    interrupt: &Interrupt,
) -> Result<(), LoadError> {
    let played = fewest_verbs::play(puzzle, options, |game| match mode {
        Mode::Screen => screen::run(game, labels, is_last, &interrupt.cancel),
        Mode::Lines(format) => {
            interrupt.enter(Phase::Reporting);
            lines::run(game, format, labels)
        }
    });
    interrupt.enter(Phase::Reporting);
    played
}
