//! Reading positions, in either format.

use fewest_puzzle::input::InputError;

use super::builder::{Piece, place};
use crate::twisty::definition::{Definition, Position, Set};

/// A position with its name, which may be empty.
pub type Scramble = (String, Result<Position, InputError>);

/// The set with this name, in any case if none has it exactly.
pub fn find_set(sets: &[Set], name: &str) -> Option<usize> {
    let exact = sets.iter().position(|set| set.name == name);
    exact.or_else(|| sets.iter().position(|set| set.name.eq_ignore_ascii_case(name)))
}

/// Where a position leaves a set out, it has the goal's pieces and no twists.
pub fn untwisted(definition: &Definition) -> Position {
    Position { kinds: definition.goal.kinds.clone(), twists: vec![0; definition.goal.twists.len()] }
}

/// Puts one set's pieces in a position. They are numbered from `first`.
pub fn put(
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
    place(set, pieces, position)?;
    let sorted = |position: &Position| {
        let mut kinds = position.kinds[set.slots.clone()].to_vec();
        kinds.sort_unstable();
        kinds
    };
    let is_whole = sorted(position) == sorted(&definition.goal);
    if is_whole { Ok(()) } else { Err(set.error("has some piece here more often than in the goal")) }
}
