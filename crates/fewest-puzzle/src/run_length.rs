//! Run-length encoding, as Sokoban's boards and solutions use it.

use crate::input::InputError;

const DEEPEST_GROUP: usize = 64;

/// Writes out the runs in `text`: `3a` is `aaa`, and `2(ab)` is `abab`. `None` if that takes over `most` bytes.
pub fn expand_runs(text: &str, most: usize) -> Result<Option<String>, InputError> {
    // Each open group has where it began, and how often it repeats.
    let (mut expanded, mut groups, mut count) = (String::new(), Vec::new(), None);
    for character in text.chars() {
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
                groups.push((expanded.len(), count.take().unwrap_or(1)));
                continue;
            }
            ')' | ',' if count.is_some() => break,
            ')' => groups.pop().ok_or_else(|| InputError::new("a ) has no ( before it"))?,
            _ => {
                expanded.push(character);
                (expanded.len() - character.len_utf8(), count.take().unwrap_or(1))
            }
        };
        if (expanded.len() - start).saturating_mul(times) > most - start {
            return Ok(None);
        } else if times != 1 {
            let once = expanded.split_off(start);
            expanded += &once.repeat(times);
        }
    }
    match (count, groups.is_empty()) {
        (Some(_), _) => Err(InputError::new("a number has nothing after it to repeat")),
        (_, false) => Err(InputError::new("a ( is never closed")),
        _ => Ok(Some(expanded)),
    }
}
