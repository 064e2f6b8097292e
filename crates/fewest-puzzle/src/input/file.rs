//! Opening the files that users name.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::InputError;

/// How messages name `path`.
pub fn file_name(path: &Path) -> String {
    if path == Path::new("-") { "standard input".into() } else { path.display().to_string() }
}

/// Runs `parse` on the bytes of a file, or of standard input for `-`, and names the file in any error.
pub fn read_bytes<T>(
    path: &Path,
    parse: impl FnOnce(Box<dyn Read>) -> Result<T, InputError>,
) -> Result<T, InputError> {
    let parsed = if path == Path::new("-") {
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
