//! Opening the files that users name.

use std::cell::RefCell;
use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::InputError;

/// A name, and the bytes that it stands for.
pub type MemoryFile = (PathBuf, Arc<[u8]>);

thread_local! {
    static IN_MEMORY: RefCell<Vec<MemoryFile>> = const { RefCell::new(Vec::new()) };
}

/// Runs `read` with `files` in place of any of those names that this thread opens.
pub fn with_files<T>(files: &[MemoryFile], read: impl FnOnce() -> T) -> T {
    let outer = IN_MEMORY.replace(files.into());
    let result = read();
    IN_MEMORY.set(outer);
    result
}

/// How messages name `path`.
pub fn file_name(path: &Path) -> String {
    if path == Path::new("-") { "standard input".into() } else { path.display().to_string() }
}

/// Runs `parse` on the bytes of a file, or of standard input for `-`, and names the file in any error.
pub fn read_bytes<T>(
    path: &Path,
    parse: impl FnOnce(Box<dyn Read>) -> Result<T, InputError>,
) -> Result<T, InputError> {
    let in_memory = IN_MEMORY.with_borrow(|files| files.iter().find(|(name, _)| name == path).cloned());
    let parsed = if let Some((_, bytes)) = in_memory {
        parse(Box::new(Cursor::new(bytes)))
    } else if path == Path::new("-") {
        parse(Box::new(io::stdin().lock()))
    } else {
        File::open(path).map_err(unreadable).and_then(|file| parse(Box::new(file)))
    };
    parsed.map_err(|error| error.in_file(file_name(path)))
}

/// The system's failure to read a file, as a fault in the input.
pub fn unreadable(error: io::Error) -> InputError {
    InputError::new(format!("cannot be read: {error}"))
}
