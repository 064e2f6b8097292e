//! Turns the rows of a text map into bits, as they are read.

use fewest_puzzle::input::{InputError, Line, quote};

use super::Legend;
use crate::grid::floor::{closed_floor, count_ones, floor_bytes, gather_bits};
use crate::grid::{Mark, TextMap};

/// The most cells in the rectangle around a map, so that the length of any walk fits in 32 bits.
pub const MOST_CELLS: u64 = 1 << 31;
/// The cells classified at once.
const RUN: usize = 64;

/// The rows read so far, kept as bits until the map's size is known.
pub struct MapBuilder<'a> {
    legend: &'a Legend,
    bits: Vec<u8>,
    /// Each row's y, and its length in `bits`.
    rows: Vec<(u32, u32)>,
    marks: Vec<Mark>,
    pub width: u64,
    pub height: u64,
}

impl<'a> MapBuilder<'a> {
    pub fn new(legend: &'a Legend) -> Self {
        Self { legend, bits: Vec::new(), rows: Vec::new(), marks: Vec::new(), width: 0, height: 0 }
    }

    /// Takes `line` as row `y`, which is below every row so far. `afford` is told the bytes needed.
    pub fn push(
        &mut self,
        line: Line<'_>,
        y: u64,
        afford: impl Fn(usize) -> Result<(), InputError>,
    ) -> Result<(), InputError> {
        let (width, height) = (self.width.max(line.bytes.len() as u64), y + 1);
        if width.saturating_mul(height) > MOST_CELLS {
            let cause = format!("the map reaches {width} by {height}; the most is {MOST_CELLS} cells");
            return Err(InputError::new(cause).at_line(line.number));
        }
        (self.width, self.height) = (width, height);
        self.add_row(line, y as u32, |bytes| afford(bytes + floor_bytes(width, height)))
    }

    pub fn finish(self, format: &'static str) -> Result<TextMap, InputError> {
        if self.rows.is_empty() {
            return Err(InputError::new("there is no map: the file is empty"));
        }
        let (mut floor, mut bits) = (closed_floor(self.width as u32, self.height as u32)?, &self.bits[..]);
        for &(y, len) in &self.rows {
            let row;
            (row, bits) = bits.split_at(len as usize);
            floor.open_row(y, row);
        }
        Ok(TextMap::new(floor, self.marks, format, count_ones(&self.bits)))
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

    /// Records the marks in the run that begins at column `from`.
    #[cold]
    fn add_marks(&mut self, line: Line<'_>, from: usize, y: u32) -> Result<(), InputError> {
        grow(&mut self.marks, RUN)?;
        for (x, &byte) in (from..from + RUN).zip(&line.bytes[from..]).filter(|&(_, &byte)| !is_plain(byte)) {
            let symbol = self.legend.symbols.iter().find(|symbol| symbol.eq_ignore_ascii_case(&byte));
            let &symbol =
                symbol.ok_or_else(|| self.legend.unexpected(byte.into(), x).at_line(line.number))?;
            self.marks.push(Mark { symbol, cell: (x as u32, y) });
        }
        Ok(())
    }

    fn bytes(&self) -> usize {
        self.bits.len() + size_of_val(&self.rows[..]) + size_of_val(&self.marks[..])
    }
}

/// The error for a character in column `x`, with a `legend` of those allowed.
pub fn unexpected(found: char, x: usize, legend: &str) -> InputError {
    InputError::new(format!("unexpected {} in column {}: {legend}", quote(found.to_string()), x + 1))
}

/// The character that begins at byte `x` of a row.
pub fn character_at(row: &[u8], x: usize) -> char {
    String::from_utf8_lossy(&row[x..]).chars().next().unwrap_or_default()
}

pub fn grow<T>(list: &mut Vec<T>, extra: usize) -> Result<(), InputError> {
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
    let open = run.map(|byte| u8::from(byte != b'#'));
    let (words, _) = open.as_chunks::<8>();
    let bits = std::array::from_fn(|index| gather_bits(words[index]));
    (bits, run.iter().fold(0, |has_mark, &byte| has_mark | u8::from(!is_plain(byte))) == 0)
}
