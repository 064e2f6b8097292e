//! What can be wrong with a table.

use std::io;

use super::{Abort, Error};

/// Why a table could not be made, written or used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TableError {
    /// The search lacks something that tables need.
    #[error("a table needs {0}")]
    Needs(&'static str),
    /// The system could not read or write the file.
    #[error("{message}")]
    #[non_exhaustive]
    Io {
        /// The kind of failure.
        kind: io::ErrorKind,
        /// The system's words for it.
        message: String,
    },
    /// The file does not begin as a table does.
    #[error("this is not a table")]
    NotATable,
    /// The table has this version, which only a later release can read.
    #[error("the table has format {0}, which needs a later release")]
    Version(u32),
    /// The file is shorter than it was written.
    #[error("the table is cut short")]
    CutShort,
    /// A checksum is wrong, or the entries lead nowhere.
    #[error("the table is damaged")]
    Damaged,
    /// The table is for other rules, goals or ranks. This is its title.
    #[error("the table is for another puzzle or goal: {0}")]
    OtherPuzzle(String),
}

impl From<io::Error> for TableError {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::UnexpectedEof => Self::CutShort,
            kind => Self::Io { kind, message: error.to_string() },
        }
    }
}

impl From<TableError> for Abort {
    fn from(error: TableError) -> Self {
        Error::Table(error).into()
    }
}
