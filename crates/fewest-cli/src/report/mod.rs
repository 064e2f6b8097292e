//! Everything the command prints about a run.

mod escape;
mod json;
mod plain;
mod rows;
mod table;
mod words;

use std::fmt::{self, Display};
use std::io::{self, BufWriter, Write};

use fewest::Stats;
use fewest_puzzles::{Fact, Puzzle, Verb};

pub use self::escape::Printable;
pub use self::plain::price;
pub use self::words::{bar, clipped};
use crate::answer::{Answer, Stop};
use crate::check::Verdict;
use crate::exit::{Exit, Tally};

/// As much as a pipe takes at once.
const BUFFER: usize = 64 << 10;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Plain,
    /// Plain, for several instances.
    Rows {
        label_column: usize,
    },
    Json,
}

impl Format {
    /// Makes room for the labels of a row to come.
    pub fn foresee(&mut self, labels: &[Fact<'_>]) {
        if let Self::Rows { label_column } = self {
            *label_column = rows::label_column(labels).max(*label_column);
        }
    }

    pub fn answer<P: Puzzle>(
        self,
        labels: &[Fact<'_>],
        puzzle: &P,
        answer: &Answer<'_, P>,
        stats: &Stats,
    ) -> io::Result<()> {
        self.result(labels, |out| match self {
            Self::Plain => plain::answer(puzzle, answer, stats, out),
            Self::Rows { .. } => rows::answer(puzzle, answer, stats, out),
            Self::Json => json::answer(puzzle, answer, stats, out),
        })
    }

    pub fn verdict<P: Puzzle>(
        self,
        labels: &[Fact<'_>],
        puzzle: &P,
        verdict: &Verdict<P::Cost>,
    ) -> io::Result<()> {
        self.result(labels, |out| match self {
            Self::Plain | Self::Rows { .. } => plain::verdict(puzzle, verdict, out),
            Self::Json => json::verdict(puzzle, verdict, out),
        })
    }

    /// Reports an instance that stopped before its search.
    pub fn unstarted(self, labels: &[Fact<'_>], verb: Verb, stop: Stop) -> io::Result<()> {
        self.result(labels, |out| match self {
            Self::Plain => plain::unstarted(stop, out),
            Self::Rows { .. } => rows::unstarted(stop, out),
            Self::Json => json::unstarted(verb, stop, out),
        })
    }

    /// Reports a bad instance among several.
    pub fn error(self, labels: &[Fact<'_>], message: &impl Display) -> io::Result<()> {
        self.result(labels, |out| match self {
            Self::Plain | Self::Rows { .. } => rows::error(message, out),
            Self::Json => json::error(message, out),
        })
    }

    pub fn summary(self, verb: Verb, tally: &Tally) -> io::Result<()> {
        if matches!(self, Self::Rows { .. }) { print(|out| rows::summary(verb, tally, out)) } else { Ok(()) }
    }

    fn result(self, labels: &[Fact<'_>], body: impl FnOnce(&mut Stdout) -> fmt::Result) -> io::Result<()> {
        print(|out| match self {
            Self::Plain => plain::fact_line(labels, out).and_then(|()| body(out)),
            Self::Rows { label_column } => rows::labels(labels, label_column, out).and_then(|()| body(out)),
            Self::Json => json::object(labels, out, body),
        })
    }
}

/// Writes a message to standard error, with its details if it has any. If that fails there is nowhere left to say so.
pub fn complain(kind: &str, message: &impl Display) {
    for line in format!("{kind}: {message:#}").split('\n') {
        let _ = writeln!(io::stderr(), "{}", Printable(line));
    }
}

/// Prints the help, the version, or what is wrong with the arguments.
pub fn usage(error: &clap::Error) -> Exit {
    if !error.use_stderr() {
        let _ = error.print();
        return Exit::Success;
    }
    // The message repeats what the user typed.
    for line in error.to_string().lines() {
        let _ = writeln!(io::stderr(), "{}", Printable(line));
    }
    Exit::BadInput
}

/// The first line of the plain report, without its end.
pub fn headline<P: Puzzle>(puzzle: &P, answer: &Answer<'_, P>) -> String {
    text(|out| plain::headline(puzzle, answer, out))
}

pub fn verdict_text<P: Puzzle>(puzzle: &P, verdict: &Verdict<P::Cost>) -> String {
    text(|out| plain::verdict(puzzle, verdict, out)).trim_end().into()
}

/// As raw text.
pub fn fact_text(facts: &[Fact<'_>]) -> String {
    text(|out| words::facts(facts, out))
}

pub fn cost_text<P: Puzzle>(puzzle: &P, cost: P::Cost) -> String {
    text(|out| puzzle.write_cost(cost, out))
}

pub fn state_text<P: Puzzle>(puzzle: &P, state: &P::State) -> String {
    text(|out| puzzle.write_state(state, out))
}

fn text(write: impl FnOnce(&mut String) -> fmt::Result) -> String {
    let mut text = String::new();
    write(&mut text).expect("a string takes any text");
    text
}

fn print(write: impl FnOnce(&mut Stdout) -> fmt::Result) -> io::Result<()> {
    let mut stdout = Stdout { out: BufWriter::with_capacity(BUFFER, io::stdout().lock()), error: None };
    match write(&mut stdout) {
        Ok(()) => stdout.out.flush(),
        Err(error) => Err(stdout.error.unwrap_or_else(|| io::Error::other(error))),
    }
}

/// Lets puzzles write text straight into the buffer, and keeps the error that [`fmt`] cannot carry.
struct Stdout {
    out: BufWriter<io::StdoutLock<'static>>,
    error: Option<io::Error>,
}

impl fmt::Write for Stdout {
    #[inline]
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.out.write_all(text.as_bytes()).map_err(|error| {
            self.error = Some(error);
            fmt::Error
        })
    }
}
