//! Gathers rows of cells, and checks their size.

use fewest_puzzle::Request;
use fewest_puzzle::input::{InputError, Line};

use super::builder::MapBuilder;
use super::{Kind, Legend, MOST_CELLS, fields, whole_number};
use crate::grid::TextMap;

/// The size that a file declares.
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

/// The rows so far.
pub struct Rows<'a> {
    pub legend: &'a Legend,
    /// What it costs to enter each cell, row by row, if the legend has weights.
    pub weights: Vec<u32>,
    request: &'a Request,
    kind: Kind,
    size: Option<Size>,
    builder: MapBuilder<'a>,
    padding: Padding,
    /// The lines of the first row and of the last.
    lines: Option<(u64, u64)>,
}

impl<'a> Rows<'a> {
    pub fn new(kind: Kind, size: Option<Size>, legend: &'a Legend, request: &'a Request) -> Self {
        let (builder, padding) = (MapBuilder::new(legend), Padding::default());
        Self { legend, weights: Vec::new(), request, kind, size, builder, padding, lines: None }
    }

    /// Takes the `cells`, if there are any, as a row that must be as long as the others.
    pub fn push_whole(&mut self, line: u64, cells: &mut Vec<u8>) -> Result<(), InputError> {
        if cells.is_empty() {
            return Ok(());
        }
        let first = self.lines.map(|_| self.builder.width);
        if let Some(columns) =
            self.size.map(|size| size.columns).or(first).filter(|&len| len != cells.len() as u64)
        {
            return Err(self.wrong_length(cells.len(), columns).at_line(line));
        }
        self.push(line, cells, self.builder.height)?;
        cells.clear();
        Ok(())
    }

    /// Takes a row of a drawing, which may end early. An empty line within one is a row of walls, unless it has a size.
    pub fn push_drawn(&mut self, line: u64, cells: &[u8]) -> Result<(), InputError> {
        let (drawn, y) = (cells.trim_ascii_end().len(), self.builder.height);
        match self.size {
            _ if cells.is_empty() => Ok(()),
            None => {
                self.padding.add(line, cells);
                let is_spaced = matches!(self.kind, Kind::Spaced(_));
                self.push(line, cells, self.lines.filter(|_| !is_spaced).map_or(y, |(first, _)| line - first))
            }
            Some(Size { columns, .. }) if drawn as u64 > columns => Err(self.wrong_length(drawn, columns)),
            // Spaces are floor, but only within the size.
            Some(Size { rows, .. }) if drawn == 0 && y == rows => Ok(()),
            Some(Size { columns, .. }) => self.push(line, &cells[..cells.len().min(columns as usize)], y),
        }
    }

    fn push(&mut self, number: u64, bytes: &[u8], y: u64) -> Result<(), InputError> {
        if self.size.is_some_and(|size| y == size.rows) {
            return Err(InputError::new(format!("a row beyond the {y} declared")).at_line(number));
        }
        self.lines = Some((self.lines.map_or(number, |(first, _)| first), number));
        let weights = self.weights.capacity() * size_of::<u32>();
        self.builder.push(Line { number, bytes }, y, |bytes| self.request.afford(bytes + weights))
    }

    pub fn finish(self) -> Result<TextMap, InputError> {
        let rows = self.builder.height;
        if let Some(Size { rows: declared, .. }) = self.size.filter(|size| rows < size.rows) {
            let error =
                InputError::new(format!("the map ends after {rows} of its {declared} rows: is it cut off?"));
            return Err(self.lines.into_iter().fold(error, |error, (_, last)| error.at_line(last)));
        }
        let mut map = self.builder.finish(self.kind.name())?;
        map.first_line = self.lines.filter(|(first, last)| first + rows == last + 1).map(|(first, _)| first);
        (map.padded_line, map.is_edged_with_spaces) =
            (self.padding.line(), self.padding.spaces_over_dots > 0);
        self.legend.settle(map)
    }

    fn wrong_length(&self, found: usize, columns: u64) -> InputError {
        let source = if self.size.is_some() { "the declared width is" } else { "the first has" };
        InputError::new(format!("the row has {found} cells, but {source} {columns}"))
    }
}

/// The spaces around a drawing.
#[derive(Default)]
struct Padding {
    seen_width: usize,
    /// The length of the longest line, and its number.
    widest: (usize, u64),
    blank_top: Option<u64>,
    blank_bottom: Option<u64>,
    /// How many more of the rows' ends are spaces than are dots.
    spaces_over_dots: i64,
}

impl Padding {
    fn add(&mut self, line: u64, cells: &[u8]) {
        let seen = cells.trim_ascii_end().len();
        self.seen_width = self.seen_width.max(seen);
        if cells.len() > self.widest.0 {
            self.widest = (cells.len(), line);
        }
        self.blank_bottom = (seen == 0).then_some(line);
        if self.seen_width == 0 {
            self.blank_top = self.blank_bottom;
        }
        for end in [cells[0], cells[cells.len() - 1]] {
            self.spaces_over_dots += i64::from(end == b' ') - i64::from(end == b'.');
        }
    }

    /// A line whose trailing spaces enlarge the map.
    fn line(&self) -> Option<u64> {
        self.blank_top.or((self.widest.0 > self.seen_width).then_some(self.widest.1)).or(self.blank_bottom)
    }
}
