//! Reaching a goal through the fewest walls.

use fewest_puzzle::input::InputError;
use fewest_puzzle::{LoadError, Request, Setup, Visitor};

use crate::grid::MapFile;
use crate::grid::zero_one::{Terrain, ZeroOneGrid};

/// Reach a goal through the fewest walls
///
/// In the map, # is a wall, . and space are floor, S is the start and G is a goal. Moves are U, D, L and R.
/// Entering a wall costs 1, and entering floor costs nothing.
#[derive(clap::Args, Clone, Debug)]
pub struct Args {
    #[command(flatten)]
    map: MapFile,
}

impl Setup for Args {
    const NAME: &'static str = "breach";
    const EXAMPLE: &'static str = "-";
    const SAMPLE: Option<&'static str> = Some(include_str!("../samples/breach.txt"));

    fn load(&self, request: &Request, visitor: &mut dyn Visitor) -> Result<(), LoadError> {
        let (grid, padded_line) = self.map.read(b"SG", request, visitor, |map| {
            let start = map.require_one(b'S', "start")?;
            map.require_goal(request)?;
            let (goals, terrain) = (map.cells_of(b'G').collect(), Terrain::Walls(map.floor));
            Ok((ZeroOneGrid::new(map.summary, terrain, start, goals, request)?, map.padded_line))
        })?;
        if let Some(line) = padded_line {
            let doubt =
                "spaces make the map larger than it looks: they are floor, so they may open a way round";
            visitor.warn(self.map.place(InputError::new(doubt).at_line(line)));
        }
        visitor.visit(&grid)
    }
}
