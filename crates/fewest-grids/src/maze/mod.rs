//! Walking through a maze to the nearest goal.

mod connectivity;
mod ends;
mod goals;
mod jump;
mod octile;
mod outline;
mod raster;
mod read;
mod rules;
mod scenario;
mod speedup;
mod square_rank;
mod terrain;

use std::path::PathBuf;

use fewest_puzzle::input::InputError;
use fewest_puzzle::{LoadError, Request, Setup, Visitor};

use crate::grid::{Cell, MapFile, parse_cell};
use connectivity::{Connectivity, EightConnected, FourConnected};
pub use raster::Raster;
use read::{Format, Plan, Shades};
use rules::Maze;
use scenario::Scenario;

/// Walk through a maze to the nearest goal
///
/// In a text map, # is a wall, . and space are floor, S is the start and G is a goal. The map may also be a
/// grid of 0 (floor) and 1 (wall), a list of rows, a maze drawn with lines, a Moving AI map, or a PNG, JPEG, GIF or
/// BMP picture with a pixel for each cell. Moves are U, D, L and R.
#[derive(clap::Args, Clone, Debug)]
pub struct Args {
    #[command(flatten)]
    map: MapFile,

    /// Start here in place of S: column and row, from 0 at the top left
    #[arg(long, value_name = "X,Y", value_parser = parse_cell, allow_hyphen_values = true)]
    from: Option<Cell>,

    /// End here in place of G; repeat it for several goals
    #[arg(long, value_name = "X,Y", value_parser = parse_cell, allow_hyphen_values = true)]
    to: Vec<Cell>,

    /// Also move UL, UR, DL and DR, at cost √2, never cutting a corner
    #[arg(long)]
    diagonal: bool,

    /// Run each query of a Moving AI scenario file
    #[arg(long, value_name = "FILE", conflicts_with_all = ["from", "to"])]
    scen: Option<PathBuf>,

    /// Each number in the grid is what it costs to enter that cell
    #[arg(long, conflicts_with_all = ["diagonal", "scen"])]
    weights: bool,

    #[command(flatten)]
    shades: Shades,
}

impl Setup for Args {
    const NAME: &'static str = "maze";
    const EXAMPLE: &'static str = "-";
    const TABLE_EXAMPLE: Option<&'static str> = Some("-");
    const SAMPLE: Option<&'static str> = Some(include_str!("../../samples/maze.txt"));

    fn load(&self, request: &Request, visitor: &mut dyn Visitor) -> Result<(), LoadError> {
        if self.diagonal {
            self.load_with::<EightConnected>(request, visitor)
        } else {
            self.load_with::<FourConnected>(request, visitor)
        }
    }
}

impl Args {
    fn load_with<C: Connectivity>(
        &self,
        request: &Request,
        visitor: &mut dyn Visitor,
    ) -> Result<(), LoadError> {
        let mut warn = |doubt| visitor.warn(self.map.place(doubt));
        let mut plan = Plan::read(&self.map, self.weights, &self.shades, request, &mut warn)?;
        if self.diagonal && plan.format == Format::Lines {
            let cause = "a maze drawn with lines has no diagonal steps: leave out --diagonal";
            return Err(self.map.place(InputError::new(cause)).into());
        }
        if let Some(path) = &self.scen {
            return Scenario::read(path, &plan, request, warn)?.visit_each::<C>(&plan, request, visitor);
        }
        let (start, goals) =
            ends::find(self, &mut plan, request, &mut warn).map_err(|error| self.map.place(error))?;
        visitor.visit(&Maze::<C>::new(&plan, start, goals))
    }
}
