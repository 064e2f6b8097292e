//! Definitions and positions, as twsearch and cubing.js write them.

mod draft;
mod kpuzzle;
mod tws;

use std::path::Path;

use self::draft::Piece;
use super::definition::{Definition, Position, Set};
use crate::input::{InputError, TextReader};

/// The most bytes in a definition, or in a file of positions.
const LARGEST_FILE: usize = 8 << 20;

/// A position with its name, which may be empty.
pub type Scramble = (String, Result<Position, InputError>);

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
        Err(fault) if !fault.is_out_of_memory() => Err(fault),
        _ => Err(InputError::new(format!("the file is larger than {} MiB", LARGEST_FILE >> 20))),
    })
}

fn is_json(text: &str) -> bool {
    text.trim_start().starts_with('{')
}

/// The set with this name, in any case if none has it exactly.
fn find_set(sets: &[Set], name: &str) -> Option<usize> {
    let exact = sets.iter().position(|set| set.name == name);
    exact.or_else(|| sets.iter().position(|set| set.name.eq_ignore_ascii_case(name)))
}

/// Where a position leaves a set out, it has the goal's pieces and no twists.
fn untwisted(definition: &Definition) -> Position {
    Position { kinds: definition.goal.kinds.clone(), twists: vec![0; definition.goal.twists.len()] }
}

/// Puts one set's pieces in a position. They are numbered from `first`.
fn put(
    definition: &Definition,
    set: usize,
    pieces: &mut [Piece],
    first: u64,
    position: &mut Position,
) -> Result<(), InputError> {
    let set = &definition.sets[set];
    for piece in pieces.iter_mut() {
        piece.number = piece.number.wrapping_add(definition.first_number).wrapping_sub(first);
    }
    draft::place(set, pieces, position)?;
    let sorted = |position: &Position| {
        let mut kinds = position.kinds[set.slots.clone()].to_vec();
        kinds.sort_unstable();
        kinds
    };
    let is_whole = sorted(position) == sorted(&definition.goal);
    if is_whole { Ok(()) } else { Err(set.fault("has some piece here more often than in the goal")) }
}
