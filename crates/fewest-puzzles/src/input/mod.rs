//! Reading what users type and save.

mod error;
mod text;

pub use error::{InputError, quote};
pub use text::{Chunk, LONGEST_LINE, Line, TextReader, file_name, read_bytes, unreadable};
