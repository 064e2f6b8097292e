//! Grids of 0 for floor and 1 for walls, of costs, or of any cells between separators.

use fewest_puzzle::input::{InputError, Line, TextReader, quote};

use super::{Legend, Rows, grow};

pub fn read(reader: &mut TextReader<'_>, rows: &mut Rows) -> Result<(), InputError> {
    let mut cells = Vec::new();
    while let Some(Line { number, bytes }) = reader.next_line()? {
        let fault = |error: InputError| error.at_line(number);
        let has_tabs =
            memchr::memchr(b'\t', bytes).is_some() && (rows.legend.has_weights || bytes.contains(&b'#'));
        let mut parts = bytes.split(|&byte| matches!(byte, b',' | b';') || byte == b'\t' && has_tabs);
        if parts.any(is_blank) && !parts.all(is_blank) {
            return Err(fault(InputError::new(
                "a cell is empty: write 0 or . for floor, and 1 or # for a wall",
            )));
        }
        let mut fields = fields(bytes);
        match (fields.clone().next(), fields.clone().nth(1)) {
            (Some(run), None) if !is_decimal(run) => add_run(run, &mut cells, rows),
            _ => fields.try_for_each(|field| add(field, &mut cells, rows)),
        }
        .map_err(fault)?;
        rows.push_whole(number, &mut cells)?;
    }
    Ok(())
}

/// Appends cells that are run together, a character to each.
pub fn add_run(run: &[u8], cells: &mut Vec<u8>, rows: &mut Rows) -> Result<(), InputError> {
    run.chunk_by(|_, &next| next & 0xC0 == 0x80).try_for_each(|character| add(character, cells, rows))
}

/// Appends the cell that a field stands for, and keeps its weight. Where there is no number, that is 1.
#[inline]
pub fn add(field: &[u8], cells: &mut Vec<u8>, rows: &mut Rows) -> Result<(), InputError> {
    let legend = rows.legend;
    let (cell, weight) = match *field {
        [digit @ b'0'..=b'9'] => of_number((digit - b'0').into(), legend),
        _ => of_word(field, legend),
    }
    .ok_or_else(|| unexpected(field, legend))?;
    cells.push(cell);
    if legend.has_weights {
        grow(&mut rows.weights, 1)?;
        rows.weights.push(weight);
    }
    Ok(())
}

#[inline]
fn of_number(number: u32, legend: &Legend) -> Option<(u8, u32)> {
    let named = char::from_digit(number, 10).and_then(|digit| legend.cell(digit));
    let is_floor = number == 0 || legend.has_weights || legend.options.walls.is_some();
    Some((named.or(is_floor.then_some(b'.')).or((number == 1).then_some(b'#'))?, number))
}

fn of_word(field: &[u8], legend: &Legend) -> Option<(u8, u32)> {
    let word = str::from_utf8(field).ok()?;
    match (word.parse::<char>(), word.parse::<f64>()) {
        (Ok(character), _) => Some((legend.cell(character)?, 1)),
        (_, Ok(f64::INFINITY)) if legend.has_weights => Some((b'#', 1)),
        // `010` among other fields is three cells, or a slip.
        (_, Ok(number))
            if number == f64::from(number as u32) && (!word.starts_with('0') || is_decimal(field)) =>
        {
            of_number(number as u32, legend)
        }
        _ => None,
    }
}

/// Whether a field is one number, as numerical programs save them, such as `1.0e+00`.
fn is_decimal(field: &[u8]) -> bool {
    matches!(field, [b'0'..=b'9', b'.' | b'e' | b'E', ..])
        && (field[1] == b'.' || field.contains(&b'+'))
        && str::from_utf8(field).is_ok_and(|word| word.parse::<f64>().is_ok())
}

#[cold]
fn unexpected(field: &[u8], legend: &Legend) -> InputError {
    let advice = if legend.has_weights {
        format!("a cost is a whole number from 0 to {}, and a wall is # or inf", u32::MAX)
    } else {
        "a grid of numbers has 0 for floor, 1 for walls, and the marks S G; name others with --walls, --start and \
         --goal, or give a maze --weights if they are costs"
            .into()
    };
    InputError::new(format!("unexpected {}: {advice}", quote(field)))
}

/// Splits a line at the separators of typed text, spreadsheets and printed lists.
pub fn fields(line: &[u8]) -> impl Iterator<Item = &[u8]> + Clone {
    let is_separator = |byte: &u8| matches!(byte, b' ' | b'\t' | b',' | b';' | b'"' | b'[' | b']');
    line.split(is_separator).filter(|field| !field.is_empty())
}

pub fn is_blank(line: &[u8]) -> bool {
    fields(line).next().is_none()
}

/// Saturates at `u64::MAX`.
pub fn whole_number(field: &[u8]) -> Option<u64> {
    let append = |number: u64, &digit| {
        Some(number.saturating_mul(10).saturating_add(char::from(digit).to_digit(10)?.into()))
    };
    field.iter().try_fold(0, append)
}
