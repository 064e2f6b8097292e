//! Results as JSON or plain text.

mod analysis;
mod frames;
mod game;
mod json;
mod output;
mod plain;
mod rows;
mod stop;
mod table;

use std::fmt;
use std::io::{self, Write};

use fewest::Reason;
use fewest_puzzle::input::InputError;
use fewest_puzzle::{DynPath, DynPuzzle, Fact, Reading, Verb};

pub use self::game::Position;
use self::output::Output;
pub use self::plain::{headline, verdict_line};
use crate::check::Verdict;
use crate::search::SearchResult;
use crate::status::Summary;

/// Writes the states of a path as a JSON list.
pub fn states_json(path: &dyn DynPath, writer: &mut dyn Write) -> io::Result<()> {
    Output::send(writer, |out| json::states("", path, out))
}

/// The `reason` that JSON gives for a stop.
pub fn stop_name(reason: Reason) -> &'static str {
    stop::stop_names(reason).json
}

/// How results are written. Each method writes one whole result and flushes it. `labels` tell an instance from the
/// others of its run.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    /// A headline and a table, for one instance.
    Plain,
    /// A row for each of several instances.
    Rows {
        /// The least width of the labels.
        label_column: usize,
    },
    /// An object on one line.
    Json,
}

impl Format {
    /// Widens the column of labels for a row to come.
    pub fn make_room(&mut self, labels: &[Fact<'_>]) {
        if let Self::Rows { label_column } = self {
            *label_column = rows::label_column(labels).max(*label_column);
        }
    }

    /// Writes the result of a search.
    pub fn result(
        self,
        labels: &[Fact<'_>],
        result: &SearchResult<'_>,
        writer: &mut dyn Write,
    ) -> io::Result<()> {
        self.labelled(labels, writer, &|out| match self {
            Self::Plain => plain::result(result, out),
            Self::Rows { .. } => rows::result(result, out),
            Self::Json => json::result(result, out),
        })
    }

    /// Writes the result of a check.
    pub fn verdict(
        self,
        labels: &[Fact<'_>],
        puzzle: &dyn DynPuzzle,
        verdict: &Verdict,
        writer: &mut dyn Write,
    ) -> io::Result<()> {
        self.labelled(labels, writer, &|out| match self {
            Self::Plain => plain::verdict(puzzle, verdict, out)
                .and_then(|()| plain::reading(puzzle.reading().as_ref(), out)),
            Self::Rows { .. } => plain::verdict(puzzle, verdict, out),
            Self::Json => json::verdict(puzzle, verdict, out),
        })
    }

    /// Writes where a game stands.
    pub fn position(
        self,
        labels: &[Fact<'_>],
        position: &Position<'_>,
        writer: &mut dyn Write,
    ) -> io::Result<()> {
        self.labelled(labels, writer, &|out| match self {
            Self::Plain | Self::Rows { .. } => game::plain(position, out),
            Self::Json => game::json(position, out),
        })
    }

    /// Writes that an instance stopped before its search.
    pub fn unstarted(
        self,
        labels: &[Fact<'_>],
        verb: Verb,
        reason: Reason,
        writer: &mut dyn Write,
    ) -> io::Result<()> {
        self.labelled(labels, writer, &|out| match self {
            Self::Plain => plain::unstarted(reason, out),
            Self::Rows { .. } => rows::unstarted(reason, out),
            Self::Json => json::unstarted(verb, reason, out),
        })
    }

    /// Writes that one of several instances is bad.
    pub fn error(self, labels: &[Fact<'_>], fault: &InputError, writer: &mut dyn Write) -> io::Result<()> {
        self.labelled(labels, writer, &|out| match self {
            Self::Plain | Self::Rows { .. } => rows::error(fault, out),
            Self::Json => json::error(fault, out),
        })
    }

    /// Writes the lines that follow the rows: how their file was read, and a tally. The other formats have none.
    pub fn summary(
        self,
        verb: Verb,
        reading: Option<&Reading>,
        summary: &Summary,
        writer: &mut dyn Write,
    ) -> io::Result<()> {
        match self {
            Self::Rows { .. } => Output::send(writer, |out| {
                plain::reading(reading, out).and_then(|()| rows::summary(verb, summary, out))
            }),
            Self::Plain | Self::Json => Ok(()),
        }
    }

    fn labelled(
        self,
        labels: &[Fact<'_>],
        writer: &mut dyn Write,
        body: &dyn Fn(&mut Output<'_>) -> fmt::Result,
    ) -> io::Result<()> {
        Output::send(writer, |out| match self {
            Self::Plain => plain::fact_line(labels, out).and_then(|()| body(out)),
            Self::Rows { label_column } => rows::labels(labels, label_column, out).and_then(|()| body(out)),
            Self::Json => json::object(labels, out, body),
        })
    }
}
