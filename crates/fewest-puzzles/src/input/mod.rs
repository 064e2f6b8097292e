//! Reading what users type and save.

mod error;
mod file;
mod text;

pub use error::{InputError, quote};
pub use file::file_name;
pub(crate) use file::{read_bytes, unreadable};
pub use text::{Chunk, Line, TextReader};
pub(crate) use text::{LONGEST_LINE, line_too_long};
