//! Maps drawn with `#` for walls, `.` or space for floor, and a few marks.

use fewest::Floor;
use fewest_puzzle::input::InputError;
use fewest_puzzle::{Fact, Reading, Request};

use super::{Cell, floor};

/// Walls, floor and the marks that stand on the floor. Cells beyond the end of a row are walls.
#[derive(Clone, Debug)]
pub struct TextMap {
    /// The open cells, marked or not.
    pub floor: Floor,
    /// In reading order.
    pub marks: Vec<Mark>,
    /// The line of row 0, if each row is on the line after the last.
    pub(super) first_line: Option<u64>,
    /// A line whose trailing spaces, which are floor, enlarge the map.
    pub padded_line: Option<u64>,
    /// Whether the floor at its left and right is mostly spaces, which may be only a margin.
    pub is_edged_with_spaces: bool,
    /// How the file writes the symbols of the start and the goal.
    pub(super) letters: Vec<(u8, char)>,
    pub summary: Summary,
}

/// How a map was read.
#[derive(Clone, Debug)]
pub struct Summary {
    pub format: &'static str,
    pub width: u32,
    pub height: u32,
    pub walls: u64,
    /// What else the reader settled. Each begins with a comma.
    pub remarks: String,
}

impl Summary {
    pub fn new(format: &'static str, width: u32, height: u32, walls: u64) -> Self {
        Self { format, width, height, walls, remarks: String::new() }
    }

    pub fn reading(&self) -> Option<Reading> {
        let Self { format, width, height, walls, remarks } = self;
        let sizes = [("width", u64::from(*width)), ("height", u64::from(*height)), ("walls", *walls)];
        let sizes = sizes.map(|(key, number)| Fact::number(key, number));
        let plural = if *walls == 1 { "" } else { "s" };
        Some(Reading {
            facts: [Fact::text("format", format)].into_iter().chain(sizes).collect(),
            words: format!("{width} by {height} cells and {walls} wall{plural}, as {format}{remarks}"),
        })
    }
}

/// A symbol on an open cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mark {
    /// In the case that the puzzle uses, whatever its case in the file.
    pub symbol: u8,
    /// Where it stands.
    pub cell: Cell,
}

impl TextMap {
    /// A map with this many `open` cells.
    pub fn new(floor: Floor, marks: Vec<Mark>, format: &'static str, open: u64) -> Self {
        let (width, height) = (floor.width(), floor.height());
        let summary = Summary::new(format, width, height, u64::from(width) * u64::from(height) - open);
        let letters = Vec::new();
        Self {
            floor,
            marks,
            first_line: None,
            padded_line: None,
            is_edged_with_spaces: false,
            letters,
            summary,
        }
    }

    /// Another layer of the same map, without marks.
    pub fn with_floor(&self, floor: Floor) -> Self {
        Self { summary: self.summary.clone(), ..Self::new(floor, Vec::new(), "", 0) }
    }

    /// How the file writes a symbol.
    pub fn letter(&self, symbol: u8) -> char {
        self.letters.iter().find(|letter| letter.0 == symbol).map_or(symbol.into(), |letter| letter.1)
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
                Err(self.fault_at(second, format!("a second {}; the first is {place}", self.letter(symbol))))
            }
            (first, _) => Ok(first),
        }
    }

    /// The one cell marked `symbol`, which stands for `what`.
    pub fn require_one(&self, symbol: u8, what: &str) -> Result<Cell, InputError> {
        self.only_cell_of(symbol)?.ok_or_else(|| self.missing(symbol, what))
    }

    /// Checks that a cell is marked `G`, if the request needs a goal.
    pub fn require_goal(&self, request: &Request) -> Result<(), InputError> {
        let is_missing = request.needs_goal() && self.cells_of(b'G').next().is_none();
        if is_missing { Err(self.missing(b'G', "goal")) } else { Ok(()) }
    }

    /// An error that names the mark on `cell` and its place, and goes on with `fault`.
    pub fn error_at(&self, cell: Cell, fault: &str) -> InputError {
        let symbol =
            self.marks.iter().find(|mark| mark.cell == cell).map_or('.', |mark| self.letter(mark.symbol));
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
        floor::bytes_of(&self.floor) + size_of_val(&self.marks[..])
    }

    fn line_of(&self, (_, y): Cell) -> Option<u64> {
        Some(self.first_line? + u64::from(y))
    }

    /// Names the line of `cell` in a fault, if it is known.
    pub fn place(&self, cell: Cell, fault: InputError) -> InputError {
        self.line_of(cell).into_iter().fold(fault, InputError::at_line)
    }

    fn fault_at(&self, cell: Cell, cause: String) -> InputError {
        self.place(cell, InputError::new(cause))
    }

    fn missing(&self, symbol: u8, what: &str) -> InputError {
        InputError::new(format!("there is no {what}: mark one with {}", self.letter(symbol)))
    }
}
