//! One line of a board, in any of its notations.

use fewest_puzzle::expand_runs;
use fewest_puzzle::input::{InputError, quote};

use crate::sokoban::level::LONGEST_SIDE;

const LARGEST_BOARD: usize = LONGEST_SIDE * (LONGEST_SIDE + 1);

pub fn too_large() -> InputError {
    InputError::new(format!("the level has more than {LONGEST_SIDE} rows or columns"))
}

/// The plain character for a square.
pub fn square(character: char) -> Option<u8> {
    Some(match character {
        '#' | '@' | '+' | '$' | '*' | '.' => character as u8,
        ' ' | '-' | '_' | '\u{A0}' => b' ',
        'p' => b'@',
        'P' => b'+',
        'b' => b'$',
        'B' => b'*',
        _ => return None,
    })
}

/// Whether a board's line may have this character.
pub fn belongs(character: char) -> bool {
    square(character).is_some() || matches!(character, '0'..='9' | '(' | ')' | '|')
}

/// The rows on a line. `3#` is `###`, `2(#-)` is `#-#-`, and `|` ends a row.
pub fn rows(line: &str) -> Vec<Result<Vec<u8>, InputError>> {
    let squares = match expand(line.trim_end()) {
        Ok(squares) => squares,
        Err(fault) => return vec![Err(fault)],
    };
    let rows = squares.strip_suffix(b"|").unwrap_or(&squares).split(|&square| square == b'|');
    rows.map(|row| if row.len() <= LONGEST_SIDE { Ok(row.to_vec()) } else { Err(too_large()) }).collect()
}

fn expand(line: &str) -> Result<Vec<u8>, InputError> {
    if let Some(strange) = line.chars().find(|&character| !belongs(character)) {
        return Err(InputError::new(format!("{} is not part of a level", quote(strange.to_string()))));
    }
    let plain =
        String::from_iter(line.chars().map(|character| square(character).map_or(character, char::from)));
    Ok(expand_runs(&plain, LARGEST_BOARD)?.ok_or_else(too_large)?.into_bytes())
}
