//! Maps drawn with `#` for walls, `.` or space for floor, and a few marks.

use fewest::Floor;

use super::Cell;
use super::draft::{Draft, floor_bytes};
use crate::Request;
use crate::input::{InputError, TextReader};

/// Walls, floor and the marks that stand on the floor. Cells beyond the end of a row are walls.
#[derive(Clone, Debug)]
pub struct TextMap {
    /// The open cells, marked or not.
    pub floor: Floor,
    /// In reading order.
    pub marks: Vec<Mark>,
    /// The line of row 0, if each row is on the line after the last.
    pub(super) first_line: Option<u64>,
    /// A line whose spaces make the rectangle larger than what can be seen.
    pub padded_line: Option<u64>,
}

/// A symbol on an open cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mark {
    /// As the puzzle spells it, whatever its case in the file.
    pub symbol: u8,
    /// Where it stands.
    pub cell: Cell,
}

impl TextMap {
    /// Reads a map that may have the marks in `symbols`. Empty lines before and after it are not rows.
    pub fn read(reader: &mut TextReader<'_>, symbols: &[u8], request: &Request) -> Result<Self, InputError> {
        let (mut draft, mut first_line) = (Draft::new(symbols), None);
        let (mut seen_width, mut widest, mut blank_top, mut blank_bottom) = (0, (0, 0), None, None);
        while let Some(line) = reader.next_line()? {
            if !line.bytes.is_empty() {
                draft.push(line, line.number - *first_line.get_or_insert(line.number), request)?;
                let seen = line.bytes.trim_ascii_end().len();
                seen_width = seen_width.max(seen);
                if line.bytes.len() > widest.0 {
                    widest = (line.bytes.len(), line.number);
                }
                blank_bottom = (seen == 0).then_some(line.number);
                blank_top = if seen_width == 0 { blank_bottom } else { blank_top };
            }
        }
        let padded_line = blank_top.or((widest.0 > seen_width).then_some(widest.1)).or(blank_bottom);
        Ok(Self { padded_line, ..draft.finish(first_line)? })
    }

    /// A map that was not read from lines of text.
    pub fn new(floor: Floor, marks: Vec<Mark>) -> Self {
        Self { floor, marks, first_line: None, padded_line: None }
    }

    /// The cells marked `symbol`, in reading order.
    pub fn cells_of(&self, symbol: u8) -> impl Iterator<Item = Cell> {
        self.marks.iter().filter(move |mark| mark.symbol == symbol).map(|mark| mark.cell)
    }

    /// The cell marked `symbol`, if any. Two are an error.
    pub fn only_cell_of(&self, symbol: u8) -> Result<Option<Cell>, InputError> {
        let mut cells = self.cells_of(symbol);
        match (cells.next(), cells.next()) {
            (Some(first), Some(second)) => {
                let place = match self.line_of(first) {
                    Some(line) => format!("on line {line}"),
                    None => format!("at {},{}", first.0, first.1),
                };
                Err(self.fault_at(second, format!("a second {}; the first is {place}", char::from(symbol))))
            }
            (first, _) => Ok(first),
        }
    }

    /// The one cell marked `symbol`, which stands for `what`.
    pub fn require_one(&self, symbol: u8, what: &str) -> Result<Cell, InputError> {
        self.only_cell_of(symbol)?.ok_or_else(|| missing(symbol, what))
    }

    /// Checks that a cell is marked `G`, if the request needs a goal.
    pub fn require_goal(&self, request: &Request) -> Result<(), InputError> {
        let is_missing = request.needs_goal() && self.cells_of(b'G').next().is_none();
        if is_missing { Err(missing(b'G', "goal")) } else { Ok(()) }
    }

    /// An error that names the mark on `cell` and its place, and goes on with `fault`.
    pub fn error_at(&self, cell: Cell, fault: &str) -> InputError {
        let symbol = self.marks.iter().find(|mark| mark.cell == cell).map_or('.', |mark| mark.symbol.into());
        self.fault_at(cell, format!("the {symbol} in column {} {fault}", cell.0 + 1))
    }

    /// Checks that the cell given with `option` is open.
    pub fn require_open(&self, option: &str, (x, y): Cell) -> Result<Cell, InputError> {
        let (last_x, last_y) = (self.floor.width() - 1, self.floor.height() - 1);
        if x > last_x || y > last_y {
            Err(InputError::new(format!("{option} {x},{y} is off the map, which ends at {last_x},{last_y}")))
        } else if !self.floor.is_open((x, y)) {
            Err(self.fault_at((x, y), format!("{option} {x},{y} is a wall")))
        } else {
            Ok((x, y))
        }
    }

    /// The memory held.
    pub fn bytes(&self) -> usize {
        floor_bytes(self.floor.width().into(), self.floor.height().into()) + size_of_val(&self.marks[..])
    }

    fn line_of(&self, (_, y): Cell) -> Option<u64> {
        Some(self.first_line? + u64::from(y))
    }

    fn fault_at(&self, cell: Cell, cause: String) -> InputError {
        self.line_of(cell).into_iter().fold(InputError::new(cause), InputError::at_line)
    }
}

fn missing(symbol: u8, what: &str) -> InputError {
    InputError::new(format!("there is no {what}: mark one with {}", char::from(symbol)))
}
