//! What can be wrong with a folder.

use std::io;
use std::path::{Path, PathBuf};

use super::{Abort, Error};
use crate::outcome::Reason;

/// Why a search cannot use its [folder](crate::Search::spill). The layers that it had finished stay there.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SpillError {
    /// The system could not read or write a file.
    #[error("{}: {message}", path.display())]
    #[non_exhaustive]
    Io {
        /// The file, or the folder.
        path: PathBuf,
        /// The kind of failure.
        kind: io::ErrorKind,
        /// The system's words for it.
        message: String,
    },
    /// A search is running in this folder.
    #[error("{}: the folder is in use by another search", .0.display())]
    InUse(PathBuf),
    /// No search wrote this file.
    #[error("{}: no search wrote this; give a folder that is empty or new", .0.display())]
    Foreign(PathBuf),
    /// This folder is for other rules, starts or keys, or for a census in place of a path or the reverse.
    #[error("{}: the folder belongs to another search", .0.display())]
    OtherSearch(PathBuf),
    /// Only a later release can read this folder.
    #[error("{}: the folder has a format that needs a later release", .0.display())]
    Version(PathBuf),
    /// This file is cut short or has a wrong checksum.
    #[error("{}: the file is damaged; restore it, or remove it to make again what it held", .0.display())]
    Damaged(PathBuf),
    /// This journal has a wrong checksum, so the folder cannot be told from another search's.
    #[error("{}: the journal is damaged; restore it, or empty the folder", .0.display())]
    DamagedJournal(PathBuf),
}

impl From<SpillError> for Abort {
    fn from(error: SpillError) -> Self {
        Error::Spill(error).into()
    }
}

/// Names the file in a failure of the system. A full disk is a limit like any other.
pub(crate) fn at(path: &Path) -> impl Fn(io::Error) -> Abort {
    move |error| match error.kind() {
        io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded | io::ErrorKind::FileTooLarge => {
            Abort::Stop(Reason::Disk)
        }
        io::ErrorKind::UnexpectedEof => SpillError::Damaged(path.into()).into(),
        kind => SpillError::Io { path: path.into(), kind, message: error.to_string() }.into(),
    }
}
