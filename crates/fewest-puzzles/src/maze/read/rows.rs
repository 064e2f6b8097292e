//! Maps whose rows are redrawn as those of a text map, and held to a size.

use super::MARKS;
use crate::Request;
use crate::grid::{Draft, MOST_CELLS, TextMap};
use crate::input::{InputError, Line, TextReader};

/// What a file says of its map.
#[derive(Clone, Copy)]
pub struct Size {
    pub rows: u64,
    pub columns: u64,
}

impl Size {
    /// Reads `ROWS COLUMNS`.
    pub fn parse(line: &[u8]) -> Option<Self> {
        let mut numbers = fields(line).map(whole_number);
        let size = Self { rows: numbers.next()??, columns: numbers.next()?? };
        numbers.next().is_none().then_some(size)
    }

    /// Refuses a size that no map may have. `line` declares it.
    pub fn check(self, line: u64) -> Result<Self, InputError> {
        let Self { rows, columns } = self;
        if (1..=MOST_CELLS).contains(&rows.saturating_mul(columns)) {
            return Ok(self);
        }
        let cause = format!("{rows} rows of {columns} are declared; a map has from 1 to {MOST_CELLS} cells");
        Err(InputError::new(cause).at_line(line))
    }
}

/// Reads rows of one length, passing over blank lines. `translate` appends a line's cells as `#`, `.` or marks.
pub fn read(
    reader: &mut TextReader<'_>,
    size: Option<Size>,
    request: &Request,
    translate: impl Fn(&[u8], &mut Vec<u8>) -> Result<(), InputError>,
) -> Result<TextMap, InputError> {
    let mut columns = size.map(|size| size.columns);
    gather(reader, size, request, |line, cells| {
        if !is_blank(line) {
            translate(line, cells)?;
            let (found, columns) = (cells.len() as u64, *columns.get_or_insert(cells.len() as u64));
            if found != columns {
                return Err(wrong_length(found, columns, size.is_some()));
            }
        }
        Ok(())
    })
}

/// Reads a text map under its size. As in any text map, a row may end early.
pub fn read_drawn(reader: &mut TextReader<'_>, size: Size, request: &Request) -> Result<TextMap, InputError> {
    let mut rows_left = size.rows;
    gather(reader, Some(size), request, |line, cells| {
        let drawn = line.trim_ascii_end().len() as u64;
        if drawn > size.columns {
            return Err(wrong_length(drawn, size.columns, true));
        }
        // Spaces are floor, but only within the size.
        if !line.is_empty() && (drawn > 0 || rows_left > 0) {
            cells.extend(line.iter().take(size.columns as usize));
            rows_left = rows_left.saturating_sub(1);
        }
        Ok(())
    })
}

/// Makes a row of each line for which `translate` gives cells.
fn gather(
    reader: &mut TextReader<'_>,
    size: Option<Size>,
    request: &Request,
    mut translate: impl FnMut(&[u8], &mut Vec<u8>) -> Result<(), InputError>,
) -> Result<TextMap, InputError> {
    let (mut draft, mut cells, mut rows) = (Draft::new(MARKS), Vec::new(), 0);
    let (mut first_line, mut last_line) = (None, 0);
    while let Some(Line { number, bytes }) = reader.next_line()? {
        cells.clear();
        translate(bytes, &mut cells).map_err(|error| error.at_line(number))?;
        if cells.is_empty() {
            continue;
        }
        if size.is_some_and(|size| rows == size.rows) {
            return Err(InputError::new(format!("a row beyond the {rows} declared")).at_line(number));
        }
        draft.push(Line { number, bytes: &cells }, rows, request)?;
        (first_line, last_line, rows) = (first_line.or(Some(number)), number, rows + 1);
    }
    if let Some(Size { rows: declared, .. }) = size.filter(|size| rows < size.rows) {
        let error =
            InputError::new(format!("the map ends after {rows} of its {declared} rows: is it cut off?"));
        return Err(if rows > 0 { error.at_line(last_line) } else { error });
    }
    draft.finish(first_line.filter(|first| first + rows == last_line + 1))
}

fn wrong_length(found: u64, columns: u64, is_declared: bool) -> InputError {
    let source = if is_declared { "the declared width is" } else { "the first has" };
    InputError::new(format!("the row has {found} cells, but {source} {columns}"))
}

/// What stands between spaces, commas and the like, whether typed, saved by a spreadsheet or printed as a list.
pub fn fields(line: &[u8]) -> impl Iterator<Item = &[u8]> + Clone {
    let is_separator = |byte: &u8| matches!(byte, b' ' | b'\t' | b',' | b';' | b'"' | b'[' | b']');
    line.split(is_separator).filter(|field| !field.is_empty())
}

pub fn is_blank(line: &[u8]) -> bool {
    fields(line).next().is_none()
}

/// A number too large for 64 bits is the largest that is not.
pub fn whole_number(field: &[u8]) -> Option<u64> {
    let append = |number: u64, &digit| {
        Some(number.saturating_mul(10).saturating_add(char::from(digit).to_digit(10)?.into()))
    };
    field.iter().try_fold(0, append)
}
