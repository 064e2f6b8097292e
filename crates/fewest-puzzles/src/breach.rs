//! Reaching a goal through the fewest walls.

use std::path::PathBuf;

use crate::grid::tolls::{Toll, Tolls};
use crate::grid::{Cell, TextMap};
use crate::input::{InputError, TextReader, file_name};
use crate::{Request, Setup, Visitor};

/// Reach a goal through the fewest walls
///
/// In the map, # is a wall, . and space are floor, S is the start and G is a goal. Moves are U, D, L and R.
/// Entering a wall costs 1, and entering floor costs nothing.
#[derive(clap::Args, Clone, Debug)]
pub struct Args {
    /// The map, or - for standard input
    file: PathBuf,
}

impl Setup for Args {
    const NAME: &'static str = "breach";
    const EXAMPLE: &'static str = "-";
    const SAMPLE: Option<&'static str> = Some(include_str!("../samples/breach.txt"));

    fn load<V: Visitor>(&self, request: &Request, visitor: &mut V) -> Result<(), V::Error> {
        let (tolls, padded_line) = TextReader::read(&self.file, |reader| {
            let map = TextMap::read(reader, b"SG", request)?;
            let start = map.require_one(b'S', "start")?;
            map.require_goal(request)?;
            let (width, height, mut cells) = (map.floor.width(), map.floor.height(), Vec::new());
            let held = map.bytes() + map.marks.len() * size_of::<Cell>();
            Tolls::reserve(&mut cells, width as usize * height as usize, held, request)?;
            for y in 0..height {
                cells.extend(
                    (0..width).map(|x| if map.floor.is_open((x, y)) { Toll::FREE } else { Toll::ENTRY }),
                );
            }
            Ok((Tolls::new(width, cells, start, map.cells_of(b'G').collect(), request), map.padded_line))
        })?;
        if let Some(line) = padded_line {
            let doubt =
                "spaces make the map larger than it looks: they are floor, so they may open a way round";
            visitor.warn(InputError::new(doubt).at_line(line).in_file(file_name(&self.file)));
        }
        visitor.visit(&tolls)
    }
}
