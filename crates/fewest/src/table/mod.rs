//! Saved tables: for each rank, enough to step toward the nearest goal. `docs/tables.md` has the format.

mod entries;
mod header;
mod reader;
mod writer;

pub(crate) use entries::{Entries, Meaning};
pub(crate) use header::Header;
pub(crate) use reader::Reader;
pub use reader::Table;
pub(crate) use writer::write;
