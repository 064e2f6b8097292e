//! Board shapes, and parsing boards.

use fewest_puzzle::Direction;
use fewest_puzzle::input::{InputError, quote};
use fewest_puzzle::is_separator;

use crate::typed::{unbracket, whole_number};

/// The ways to write the blank, beside 0.
const BLANKS: [&str; 8] = ["_", "x", "b", "*", ".", "-", "none", "null"];
/// A tile's number must fit in 16 bits.
const MAX_CELLS: usize = 1 << 16;

/// The size of a board. Its cells are numbered row by row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    pub width: usize,
    pub height: usize,
}

impl Shape {
    pub fn parse(text: &str) -> Result<Self, String> {
        let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        let side =
            |text: &str| text.trim().parse::<usize>().ok().filter(|side| (1..=MAX_CELLS).contains(side));
        let shape = side(width).zip(side(height)).map(|(width, height)| Self { width, height });
        let advice = || format!("expected a width and a height, such as 4x3, for up to {MAX_CELLS} cells");
        shape.filter(|shape| shape.width.saturating_mul(shape.height) <= MAX_CELLS).ok_or_else(advice)
    }

    pub fn cells(self) -> usize {
        self.width * self.height
    }

    /// Whether it is a single row or column, where tiles cannot pass each other.
    pub fn is_line(self) -> bool {
        self.width == 1 || self.height == 1
    }

    pub fn column_and_row(self, cell: usize) -> (usize, usize) {
        (cell % self.width, cell / self.width)
    }

    pub fn step(self, cell: usize, direction: Direction) -> Option<usize> {
        let (x, y) = self.column_and_row(cell);
        let (x, y) = direction.step((x as u32, y as u32));
        ((x as usize) < self.width && (y as usize) < self.height)
            .then(|| y as usize * self.width + x as usize)
    }

    pub fn distance(self, one: usize, other: usize) -> usize {
        let (one, other) = (self.column_and_row(one), self.column_and_row(other));
        one.0.abs_diff(other.0) + one.1.abs_diff(other.1)
    }
}

#[derive(Clone, Debug)]
pub struct Board {
    pub shape: Shape,
    /// The tile in each cell, or 0 for the blank.
    pub tiles: Vec<u16>,
}

impl Board {
    /// Ascending, with the blank last.
    pub fn solved(shape: Shape) -> Self {
        Self { shape, tiles: (1..shape.cells()).chain([0]).map(|tile| tile as u16).collect() }
    }

    pub fn blank(&self) -> usize {
        self.tiles.iter().position(|&tile| tile == 0).expect("every board has a blank")
    }

    /// Without rows, the tiles fill the `expected` shape, or else a square. With rows, they must agree with it.
    pub fn parse(text: &str, expected: Option<Shape>) -> Result<Self, InputError> {
        let text = unbracket(text);
        let runs_together =
            !text.contains(is_separator) && text.chars().filter(|&symbol| symbol != '/').count() <= 10;
        let rows = || text.split(['/', '\n']).map(|row| words_of(row, runs_together));
        let cells = rows().flatten().count();
        if !(1..=MAX_CELLS).contains(&cells) {
            return Err(InputError::new(format!("the board has {cells} cells; give 1 to {MAX_CELLS}")));
        }
        let rows = Vec::from_iter(rows().map(Vec::from_iter).filter(|row| !row.is_empty()));
        let (words, side) = (rows.concat(), cells.isqrt());
        let (width, has_rows) = (rows[0].len(), text.contains(['/', '\n']));
        if let Some((row, number)) = rows.iter().zip(1..).find(|(row, _)| row.len() != width) {
            return Err(InputError::new(format!(
                "row {number} has {} cells, but row 1 has {width}",
                row.len()
            )));
        }
        let shape = match expected {
            Some(shape) if shape.cells() == cells && (!has_rows || shape.width == width) => Ok(shape),
            Some(Shape { width: across, height }) if has_rows => {
                Err(format!("the board is {width}x{}, but must be {across}x{height}", rows.len()))
            }
            Some(Shape { width, height }) => {
                Err(format!("the board has {cells} cells, but must be {width}x{height}"))
            }
            None if has_rows => Ok(Shape { width, height: rows.len() }),
            None if side * side == cells => Ok(Shape { width: side, height: side }),
            None => Err(format!("{cells} cells make no square; put / between the rows")),
        };
        Ok(Self { shape: shape.map_err(InputError::new)?, tiles: tiles(&words)? })
    }
}

fn words_of(row: &str, runs_together: bool) -> impl Iterator<Item = &str> {
    let pieces = row.split_inclusive(move |symbol| runs_together || is_separator(symbol));
    pieces.map(|piece| piece.trim_end_matches(is_separator)).filter(|word| !word.is_empty())
}

/// Parses the words as a permutation of `0..words.len()`.
fn tiles(words: &[&str]) -> Result<Vec<u16>, InputError> {
    let mut met = vec![false; words.len()];
    let tile = |word: &&str| {
        let is_blank = BLANKS.iter().any(|blank| word.eq_ignore_ascii_case(blank));
        let tile = if is_blank { Some(0) } else { whole_number(word) };
        let tile =
            tile.filter(|&tile| tile < words.len() as u64).map(|tile| tile as u16).ok_or_else(|| {
                let (word, last) = (quote(word), words.len() - 1);
                InputError::new(format!(
                    "{word} is no tile: they go from 1 to {last}, and 0, _ or x is the blank"
                ))
            })?;
        let again = std::mem::replace(&mut met[usize::from(tile)], true);
        if again { Err(InputError::new(format!("the board has {tile} twice"))) } else { Ok(tile) }
    };
    words.iter().map(tile).collect()
}
