//! One line of a board, in any of its spellings.

use crate::input::{InputError, quote};
use crate::sokoban::level::LONGEST_SIDE;

const LARGEST_BOARD: usize = LONGEST_SIDE * (LONGEST_SIDE + 1);
const DEEPEST_GROUP: usize = 64;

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
    // Each open group has where it began, and how often it repeats.
    let (mut squares, mut groups, mut count) = (Vec::new(), Vec::new(), None);
    for character in line.chars() {
        let (start, times) = match character {
            '0'..='9' => {
                let digit = character as usize - '0' as usize;
                count = Some(count.unwrap_or(0usize).saturating_mul(10).saturating_add(digit));
                continue;
            }
            '(' if groups.len() == DEEPEST_GROUP => {
                return Err(InputError::new(format!("groups are nested more than {DEEPEST_GROUP} deep")));
            }
            '(' => {
                groups.push((squares.len(), count.take().unwrap_or(1)));
                continue;
            }
            ')' if count.is_some() => break,
            ')' => groups.pop().ok_or_else(|| InputError::new("a ) has no ( before it"))?,
            _ => {
                let unknown =
                    || InputError::new(format!("{} is not part of a level", quote(character.to_string())));
                squares.push(if character == '|' { b'|' } else { square(character).ok_or_else(unknown)? });
                (squares.len() - 1, count.take().unwrap_or(1))
            }
        };
        let total =
            (squares.len() - start).checked_mul(times).filter(|&total| total <= LARGEST_BOARD - start);
        let (once, total) = (squares.split_off(start), total.ok_or_else(too_large)?);
        squares.extend(once.into_iter().cycle().take(total));
    }
    match (count, groups.is_empty()) {
        (Some(_), _) => Err(InputError::new("a number has nothing after it to repeat")),
        (_, false) => Err(InputError::new("a ( is never closed")),
        _ => Ok(squares),
    }
}
