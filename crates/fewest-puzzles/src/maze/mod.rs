//! Walking through a maze to the nearest goal.

mod gait;
mod goals;
mod guide;
mod landmarks;
mod octile;
mod read;
mod rules;
mod scenario;
mod squares;
mod survey;

use std::path::PathBuf;

use crate::grid::{Cell, TextMap, parse_cell};
use crate::input::{InputError, file_name};
use crate::{Request, Setup, Verb, Visitor};
use gait::{EightWays, FourWays, Gait};
use read::Format;
use rules::Maze;
use scenario::Scenario;

/// Walk through a maze to the nearest goal
///
/// In a text map, # is a wall, . and space are floor, S is the start and G is a goal. The map may also be a
/// grid of 0 (floor) and 1 (wall), a Moving AI map, or a PNG picture with a pixel for each cell. Moves are
/// U, D, L and R.
#[derive(clap::Args, Clone, Debug)]
pub struct Args {
    /// The map, or - for standard input
    file: PathBuf,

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
}

impl Setup for Args {
    const NAME: &'static str = "maze";
    const EXAMPLE: &'static str = "-";
    const TABLE_EXAMPLE: Option<&'static str> = Some("-");
    const SAMPLE: Option<&'static str> = Some(include_str!("../../samples/maze.txt"));

    fn load<V: Visitor>(&self, request: &Request, visitor: &mut V) -> Result<(), V::Error> {
        if self.diagonal {
            self.load_with::<EightWays, V>(request, visitor)
        } else {
            self.load_with::<FourWays, V>(request, visitor)
        }
    }
}

impl Args {
    fn load_with<G: Gait, V: Visitor>(&self, request: &Request, visitor: &mut V) -> Result<(), V::Error> {
        let (map, format) = read::map(&self.file, request)?;
        if let Some(path) = &self.scen {
            let scenario = Scenario::read(path, &map, request, |doubt| visitor.warn(doubt))?;
            return scenario.visit_each::<G, V>(&map, request, visitor);
        }
        let in_file = |error: InputError| error.in_file(file_name(&self.file));
        let start =
            (request.verb != Verb::Table).then(|| self.start(&map, format)).transpose().map_err(in_file)?;
        let goals = self.goals(&map, format, request).map_err(in_file)?;
        let start = start.unwrap_or_else(|| goals[0]);
        visitor.visit(&Maze::<G>::new(&map, start, goals))
    }

    fn start(&self, map: &TextMap, format: Format) -> Result<Cell, InputError> {
        let missing = |advice| InputError::new(format!("there is no start: {advice}give --from X,Y"));
        match (self.from, format) {
            (Some(cell), _) => map.require_open("--from", cell),
            (None, Format::Text) => map.only_cell_of(b'S')?.ok_or_else(|| missing("mark one with S, or ")),
            (None, Format::MovingAi) => Err(missing("a Moving AI map marks none, so give --scen FILE, or ")),
            (None, Format::Picture) => read::opening(&map.floor, "top", 0, "--from"),
        }
    }

    fn goals(&self, map: &TextMap, format: Format, request: &Request) -> Result<Vec<Cell>, InputError> {
        if !self.to.is_empty() || !request.needs_goal() {
            return self.to.iter().map(|&cell| map.require_open("--to", cell)).collect();
        }
        let missing = |advice| InputError::new(format!("there is no goal: {advice}give --to X,Y"));
        request.afford(map.bytes() + map.marks.len() * size_of::<Cell>())?;
        match format {
            Format::Text => Some(Vec::from_iter(map.cells_of(b'G')))
                .filter(|goals| !goals.is_empty())
                .ok_or_else(|| missing("mark one with G, or ")),
            Format::MovingAi => Err(missing("a Moving AI map marks none, so ")),
            Format::Picture => Ok(vec![read::opening(&map.floor, "bottom", map.floor.height() - 1, "--to")?]),
        }
    }
}
