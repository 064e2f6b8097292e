//! Crossing a field of arrows, against the fewest of them.

use std::path::PathBuf;

use crate::grid::tolls::{Toll, Tolls};
use crate::grid::{Direction, MOST_CELLS, unexpected};
use crate::input::{InputError, TextReader};
use crate::{Request, Setup, Visitor};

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

    fn load<V: Visitor>(&self, request: &Request, visitor: &mut V) -> Result<(), V::Error> {
        visitor.visit(&TextReader::read(&self.file, |reader| read(reader, request))?)
    }
}

/// With no floor to stand for, spaces and blank lines mean nothing.
fn read(reader: &mut TextReader<'_>, request: &Request) -> Result<Tolls, InputError> {
    // A table, since a branch on each of a million random arrows would be mispredicted.
    let tolls: [Option<Toll>; 256] =
        std::array::from_fn(|byte| Direction::of_arrow(byte as u8).map(Toll::unless_leaving));
    let (mut cells, mut width, mut height) = (Vec::new(), 0, 0);
    while let Some(line) = reader.next_line()? {
        let before = cells.len();
        Tolls::reserve(&mut cells, line.bytes.len(), 0, request)?;
        for (x, &byte) in line.bytes.iter().enumerate() {
            match tolls[usize::from(byte)] {
                Some(toll) => cells.push(toll),
                None if byte.is_ascii_whitespace() => {}
                None => {
                    return Err(
                        unexpected(line.bytes, x, "every cell is one of ^ v < >").at_line(line.number)
                    );
                }
            }
        }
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
    Ok(Tolls::new(width as u32, cells, (0, 0), vec![(width as u32 - 1, height - 1)], request))
}
