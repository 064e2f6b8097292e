//! Maps drawn with `#` for walls, `.` or space for floor, and a few marks.

use fewest::Floor;

use super::Cell;
use crate::Request;
use crate::input::{InputError, Line, TextReader, quote};

/// The most cells in the rectangle around a map, so that the length of any walk fits in 32 bits.
pub const MOST_CELLS: u64 = 1 << 31;
/// The cells classified at once.
const RUN: usize = 64;

/// Walls, floor and the marks that stand on the floor. Cells beyond the end of a row are walls.
#[derive(Clone, Debug)]
pub struct TextMap {
    /// The open cells, marked or not.
    pub floor: Floor,
    /// In reading order.
    pub marks: Vec<Mark>,
    /// The line of row 0, if each row is on the line after the last.
    first_line: Option<u64>,
    /// A line whose spaces make the rectangle larger than what can be seen.
    pub(crate) padded_line: Option<u64>,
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

/// The error for the symbol at byte `x` of a row, with a `legend` of those allowed.
pub(crate) fn unexpected(line: Line<'_>, x: usize, legend: &str) -> InputError {
    let found: String = String::from_utf8_lossy(&line.bytes[x..]).chars().take(1).collect();
    InputError::new(format!("unexpected {} in column {}: {legend}", quote(found), x + 1)).at_line(line.number)
}

/// A [`Floor`] has a word for each 8 × 8 cells, and a border.
fn floor_bytes(width: u64, height: u64) -> usize {
    ((width.div_ceil(8) + 1) * (height.div_ceil(8) + 2) * 8) as usize
}

/// The rows read so far, kept as bits until the map's size is known.
pub(crate) struct Draft<'a> {
    symbols: &'a [u8],
    bits: Vec<u8>,
    /// Each row's y, and its length in `bits`.
    rows: Vec<(u32, u32)>,
    marks: Vec<Mark>,
    width: u64,
    height: u64,
}

impl<'a> Draft<'a> {
    pub fn new(symbols: &'a [u8]) -> Self {
        Self { symbols, bits: Vec::new(), rows: Vec::new(), marks: Vec::new(), width: 0, height: 0 }
    }

    /// Takes `line` as row `y`, which is below every row so far.
    pub fn push(&mut self, line: Line<'_>, y: u64, request: &Request) -> Result<(), InputError> {
        let (width, height) = (self.width.max(line.bytes.len() as u64), y + 1);
        if width.saturating_mul(height) > MOST_CELLS {
            let cause = format!("the map reaches {width} by {height}; the most is {MOST_CELLS} cells");
            return Err(InputError::new(cause).at_line(line.number));
        }
        (self.width, self.height) = (width, height);
        self.add_row(line, y as u32, |bytes| request.afford(bytes + floor_bytes(width, height)))
    }

    /// `first_line` is the line of row 0, if each row was on the line after the last.
    pub fn finish(self, first_line: Option<u64>) -> Result<TextMap, InputError> {
        if self.rows.is_empty() {
            return Err(InputError::new("there is no map: the file is empty"));
        }
        let floor = Floor::new(self.width as u32, self.height as u32);
        let (mut floor, mut bits) = (floor.map_err(|_| InputError::out_of_memory())?, &self.bits[..]);
        for &(y, len) in &self.rows {
            let row;
            (row, bits) = bits.split_at(len as usize);
            floor.open_row(y, row);
        }
        Ok(TextMap { floor, marks: self.marks, first_line, padded_line: None })
    }

    fn add_row(
        &mut self,
        line: Line<'_>,
        y: u32,
        afford: impl Fn(usize) -> Result<(), InputError>,
    ) -> Result<(), InputError> {
        let (runs, rest) = line.bytes.as_chunks::<RUN>();
        let mut last = [b'#'; RUN];
        last[..rest.len()].copy_from_slice(rest);
        let (before, len) = (self.bits.len(), line.bytes.len().div_ceil(8));
        afford(self.bytes() + len)?;
        grow(&mut self.bits, len + RUN / 8)?;
        grow(&mut self.rows, 1)?;
        for (index, run) in runs.iter().chain([&last]).enumerate() {
            let (open, is_plain) = classify(run);
            self.bits.extend_from_slice(&open);
            if !is_plain {
                self.add_marks(line, index * RUN, y)?;
                afford(self.bytes())?;
            }
        }
        self.bits.truncate(before + len);
        self.rows.push((y, len as u32));
        Ok(())
    }

    /// Goes through the run that begins at column `from`, a cell at a time.
    #[cold]
    fn add_marks(&mut self, line: Line<'_>, from: usize, y: u32) -> Result<(), InputError> {
        grow(&mut self.marks, RUN)?;
        for (x, &byte) in (from..from + RUN).zip(&line.bytes[from..]).filter(|&(_, &byte)| !is_plain(byte)) {
            let symbol = self.symbols.iter().find(|symbol| symbol.eq_ignore_ascii_case(&byte));
            let &symbol = symbol.ok_or_else(|| self.unknown_symbol(line, x))?;
            self.marks.push(Mark { symbol, cell: (x as u32, y) });
        }
        Ok(())
    }

    fn unknown_symbol(&self, line: Line<'_>, x: usize) -> InputError {
        let marks: String = self.symbols.iter().flat_map(|&symbol| [' ', char::from(symbol)]).collect();
        let legend = format!("a map has # for walls, . or space for floor, and the marks{marks}");
        unexpected(line, x, &legend)
    }

    fn bytes(&self) -> usize {
        self.bits.len() + size_of_val(&self.rows[..]) + size_of_val(&self.marks[..])
    }
}

fn grow<T>(list: &mut Vec<T>, extra: usize) -> Result<(), InputError> {
    list.try_reserve(extra).map_err(|_| InputError::out_of_memory())
}

#[inline(always)]
fn is_plain(byte: u8) -> bool {
    (byte == b'#') | (byte == b'.') | (byte == b' ')
}

/// A bit for each cell that is not a wall, and whether all are walls or bare floor.
///
/// It has no branches, so that it compiles to vector instructions.
#[inline(always)]
fn classify(run: &[u8; RUN]) -> ([u8; RUN / 8], bool) {
    /// Moves the low bit of byte i to bit 56 + i.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    let open = run.map(|byte| u8::from(byte != b'#'));
    let (words, _) = open.as_chunks::<8>();
    let bits =
        std::array::from_fn(|index| (u64::from_le_bytes(words[index]).wrapping_mul(GATHER) >> 56) as u8);
    (bits, run.iter().fold(0, |odd, &byte| odd | u8::from(!is_plain(byte))) == 0)
}
