//! Reading what users type and save.

mod bytes;
mod encoding;
mod error;
mod file;
mod formula;
mod text;

pub use encoding::{Encoding, with_encoding};
pub use error::{InputError, quote};
pub use file::{MemoryFile, file_name, read_bytes, unreadable, with_files};
pub use formula::is_failed_formula;
pub use text::{Chunk, LONGEST_LINE, Line, TextReader, line_too_long};
