//! Grids of 0 for floor and 1 for walls.

use super::MARKS;
use super::rows::{fields, is_blank};
use crate::input::{InputError, quote};

/// Whether a line is meant as a row of numbers, rather than a drawn one.
pub fn is_row(line: &[u8]) -> bool {
    let is_drawn = line.contains(&b'#') || fields(line).any(|field| field.starts_with(b"."));
    !is_drawn && line.iter().any(u8::is_ascii_digit)
}

/// Appends the cells of a row, whose numbers may be run together or apart.
pub fn translate(line: &[u8], cells: &mut Vec<u8>) -> Result<(), InputError> {
    let mut parts = line.split(|byte| matches!(byte, b',' | b';'));
    if parts.any(is_blank) && !parts.all(is_blank) {
        return Err(InputError::new("a cell is empty: write 0 for floor, or 1 for a wall"));
    }
    let mut push = |field| cell(field).map(|cell| cells.push(cell)).ok_or_else(|| unexpected(field));
    let mut fields = fields(line);
    match (fields.clone().next(), fields.clone().nth(1)) {
        (Some(run), None) if cell(run).is_none() || !run.contains(&b'.') => run.chunks(1).try_for_each(push),
        _ => fields.try_for_each(&mut push),
    }
}

#[inline]
fn cell(field: &[u8]) -> Option<u8> {
    match field {
        b"0" => Some(b'.'),
        b"1" => Some(b'#'),
        &[mark] => MARKS.contains(&mark.to_ascii_uppercase()).then_some(mark),
        // As numerical programs save them.
        [b'0' | b'1', b'.' | b'e' | b'E', ..] => match str::from_utf8(field).ok()?.parse().ok()? {
            0.0f64 => Some(b'.'),
            1.0 => Some(b'#'),
            _ => None,
        },
        _ => None,
    }
}

fn unexpected(field: &[u8]) -> InputError {
    let legend = "a grid of numbers has 0 for floor, 1 for walls, and the marks S G";
    InputError::new(format!("unexpected {}: {legend}", quote(field)))
}
