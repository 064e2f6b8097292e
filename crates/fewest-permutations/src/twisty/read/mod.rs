//! Definitions and positions, as twsearch and cubing.js write them.

mod builder;
mod kpuzzle;
mod position;
mod tws;

use std::path::Path;

use fewest_puzzle::input::{InputError, TextReader};

use self::position::Scramble;
use super::definition::Definition;

/// The most bytes in a definition, or in a file of positions.
const LARGEST_FILE: usize = 8 << 20;

pub fn definition(path: &Path) -> Result<Definition, InputError> {
    read(path, |text| if is_json(text) { kpuzzle::definition(text) } else { tws::definition(text) })
}

/// The text of a file of positions.
pub fn text_of(path: &Path) -> Result<String, InputError> {
    read(path, |text| Ok(text.into()))
}

/// The positions in a file's text.
pub fn scrambles<'a>(text: &'a str, definition: &'a Definition) -> Box<dyn Iterator<Item = Scramble> + 'a> {
    if is_json(text) {
        return Box::new(std::iter::once((String::new(), kpuzzle::pattern(text, definition))));
    }
    Box::new(tws::scrambles(text, definition))
}

fn read<T>(path: &Path, parse: impl FnOnce(&str) -> Result<T, InputError>) -> Result<T, InputError> {
    TextReader::read(path, |reader| match reader.take_all(3 * LARGEST_FILE) {
        Ok(text) if text.len() <= LARGEST_FILE => parse(&text),
        Err(error) if !error.is_out_of_memory() => Err(error),
        _ => Err(InputError::new(format!("the file is larger than {} MiB", LARGEST_FILE >> 20))),
    })
}

fn is_json(text: &str) -> bool {
    text.trim_start().starts_with('{')
}
