//! Turns the rows of a text map into bits, as they are read.

use fewest::Floor;

use super::{Mark, TextMap};
use crate::Request;
use crate::input::{InputError, Line, quote};

/// The most cells in the rectangle around a map, so that the length of any walk fits in 32 bits.
pub const MOST_CELLS: u64 = 1 << 31;
/// The cells classified at once.
const RUN: usize = 64;

/// The rows read so far, kept as bits until the map's size is known.
pub struct Draft<'a> {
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
        unexpected(line.bytes, x, &legend).at_line(line.number)
    }

    fn bytes(&self) -> usize {
        self.bits.len() + size_of_val(&self.rows[..]) + size_of_val(&self.marks[..])
    }
}

/// The error for the symbol at byte `x` of a row, with a `legend` of those allowed.
pub fn unexpected(row: &[u8], x: usize, legend: &str) -> InputError {
    let found: String = String::from_utf8_lossy(&row[x..]).chars().take(1).collect();
    InputError::new(format!("unexpected {} in column {}: {legend}", quote(found), x + 1))
}

/// A [`Floor`] has a word for each 8 × 8 cells, and a border.
pub fn floor_bytes(width: u64, height: u64) -> usize {
    ((width.div_ceil(8) + 1) * (height.div_ceil(8) + 2) * 8) as usize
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
