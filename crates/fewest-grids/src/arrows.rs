//! Crossing a field of arrows, against the fewest of them.

use std::path::PathBuf;

use fewest_puzzle::input::{InputError, TextReader};
use fewest_puzzle::{LoadError, Request, Setup, Visitor};

use crate::grid::Direction::{Down, Left, Right, Up};
use crate::grid::read::{character_at, grow};
use crate::grid::zero_one::{Terrain, ZeroOneGrid};
use crate::grid::{Direction, MOST_CELLS, Summary, unexpected};

/// Cross a field of arrows, going against the fewest
///
/// Every cell of the map is one of ^ v < and >. Moves are U, D, L and R, from the top left to the bottom
/// right. Leaving a cell along its arrow costs nothing, and any other way costs 1.
#[derive(clap::Args, Clone, Debug)]
pub struct Args {
    /// The map, or - for standard input
    file: PathBuf,
}

impl Setup for Args {
    const NAME: &'static str = "arrows";
    const EXAMPLE: &'static str = "-";
    const SAMPLE: Option<&'static str> = Some(include_str!("../samples/arrows.txt"));

    fn load(&self, request: &Request, visitor: &mut dyn Visitor) -> Result<(), LoadError> {
        visitor.visit(&TextReader::read(&self.file, |reader| read(reader, request))?)
    }
}

/// Spaces and blank lines are skipped, as this map has no floor for them to stand for.
fn read(reader: &mut TextReader<'_>, request: &Request) -> Result<ZeroOneGrid, InputError> {
    let (mut cells, mut width, mut height) = (Vec::new(), 0, 0);
    while let Some(line) = reader.next_line()? {
        let before = cells.len();
        request.afford(before + line.bytes.len())?;
        grow(&mut cells, line.bytes.len())?;
        push_row(line.bytes, &mut cells).map_err(|error| error.at_line(line.number))?;
        let refuse = |cause| Err(InputError::new(cause).at_line(line.number));
        match cells.len() - before {
            0 => {}
            len if height > 0 && len != width => {
                return refuse(format!("this row's length is {len}, but the first row's is {width}"));
            }
            _ if cells.len() as u64 > MOST_CELLS => {
                return refuse(format!("the map is too large; the most is {MOST_CELLS} cells"));
            }
            len => (width, height) = (len, height + 1),
        }
    }
    if cells.is_empty() {
        return Err(InputError::new("there is no map: the file is empty"));
    }
    let summary = Summary::new("arrows", width as u32, height, 0);
    let terrain = Terrain::of_arrows(cells, (summary.width, height), request)?;
    ZeroOneGrid::new(summary, terrain, (0, 0), vec![(width as u32 - 1, height - 1)], request)
}

fn push_row(text: &[u8], cells: &mut Vec<Direction>) -> Result<(), InputError> {
    // The usual row has only arrows. It is read without branches, which compiles to vector instructions.
    let is = |byte: u8, direction: Direction| u8::from(byte == direction.arrow());
    let is_arrow = |byte| is(byte, Up) | is(byte, Down) | is(byte, Left) | is(byte, Right);
    if text.iter().fold(1, |all, &byte| all & is_arrow(byte)) == 1 {
        cells.extend(text.iter().map(|&byte| {
            match is(byte, Down) + 2 * is(byte, Left) + 3 * is(byte, Right) {
                0 => Up,
                1 => Down,
                2 => Left,
                _ => Right,
            }
        }));
        return Ok(());
    }
    for (x, &byte) in text.iter().enumerate().filter(|(_, byte)| !byte.is_ascii_whitespace()) {
        let stranger = || unexpected(character_at(text, x), x, "every cell is one of ^ v < >");
        cells.push(Direction::of_arrow(byte).ok_or_else(stranger)?);
    }
    Ok(())
}
