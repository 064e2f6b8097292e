//! Walking through a maze to the nearest goal.

use std::convert::Infallible;
use std::fmt::{self, Write};
use std::path::PathBuf;

use fewest::rank::{MixedRadix, Rank};
use fewest::{Backward, Costs, Estimate, Search, Space};

use crate::grid::{Cell, Direction, TextMap, parse_cell};
use crate::input::{InputError, TextReader};
use crate::{Puzzle, Request, Setup, Visitor};

/// The estimate measures to at most this many boxes, however many goals there are.
const MOST_BOXES: usize = 8;

/// Walk through a maze to the nearest goal
///
/// In the map, # is a wall, . and space are floor, S is the start and G is a goal. Moves are U, D, L and R.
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
}

impl Setup for Args {
    const NAME: &'static str = "maze";
    const EXAMPLE: &'static str = "-";
    const SAMPLE: Option<&'static str> = Some(include_str!("../samples/maze.txt"));

    fn load<V: Visitor>(&self, request: &Request, visitor: &mut V) -> Result<(), V::Error> {
        let (map, start, goals) = TextReader::read(&self.file, |reader| {
            let map = TextMap::read(reader, b"SG", request)?;
            let (start, goals) = (self.start(&map)?, self.goals(&map, request)?);
            Ok((map, start, goals))
        })?;
        visitor.visit(&Maze::new(&map, start, goals))
    }
}

impl Args {
    fn start(&self, map: &TextMap) -> Result<Cell, InputError> {
        let missing = || InputError::new("there is no start: mark one with S, or give --from X,Y");
        match self.from {
            Some(cell) => map.require_open("--from", cell),
            None => map.only_cell_of(b'S')?.ok_or_else(missing),
        }
    }

    fn goals(&self, map: &TextMap, request: &Request) -> Result<Vec<Cell>, InputError> {
        if !self.to.is_empty() {
            return self.to.iter().map(|&cell| map.require_open("--to", cell)).collect();
        }
        request.afford(map.bytes() + map.marks.len() * size_of::<Cell>())?;
        let goals: Vec<Cell> = map.cells_of(b'G').collect();
        if request.needs_goal() && goals.is_empty() {
            return Err(InputError::new("there is no goal: mark one with G, or give --to X,Y"));
        }
        Ok(goals)
    }
}

/// The rules. A state is a cell.
struct Maze<'a> {
    map: &'a TextMap,
    start: Cell,
    /// Sorted.
    goals: Vec<Cell>,
    /// The top left and bottom right corners of boxes that together cover the goals.
    boxes: Vec<(Cell, Cell)>,
}

impl<'a> Maze<'a> {
    fn new(map: &'a TextMap, start: Cell, mut goals: Vec<Cell>) -> Self {
        goals.sort_unstable();
        goals.dedup();
        let around = |cells: &[Cell]| {
            cells.iter().fold((cells[0], cells[0]), |((left, top), (right, bottom)), &(x, y)| {
                ((left.min(x), top.min(y)), (right.max(x), bottom.max(y)))
            })
        };
        let boxes = goals.chunks(goals.len().div_ceil(MOST_BOXES).max(1)).map(around).collect();
        Self { map, start, goals, boxes }
    }
}

impl Space for Maze<'_> {
    type State = Cell;
    type Move = Direction;
    type Cost = u32;
    type Error = Infallible;

    fn costs(&self) -> Costs {
        Costs::Unit
    }

    #[inline]
    fn moves(&self, &cell: &Cell, next: &mut impl FnMut(Direction, Cell, u32)) -> Result<(), Infallible> {
        for direction in Direction::ALL {
            let neighbour = direction.step(cell);
            if self.map.floor.is_open(neighbour) {
                next(direction, neighbour, 1);
            }
        }
        Ok(())
    }

    #[inline]
    fn is_goal(&self, cell: &Cell) -> Result<bool, Infallible> {
        Ok(self.goals.binary_search(cell).is_ok())
    }

    fn goals(&self) -> Option<Vec<Cell>> {
        Some(self.goals.clone())
    }

    fn backward(&self) -> Backward {
        Backward::Reversible
    }

    /// The Manhattan distance to the nearest box.
    #[inline]
    fn estimate(&self, &(x, y): &Cell) -> Estimate<u32> {
        let distance = |&((left, top), (right, bottom)): &(Cell, Cell)| {
            x.abs_diff(x.max(left).min(right)) + y.abs_diff(y.max(top).min(bottom))
        };
        self.boxes.iter().map(distance).min().map_or(Estimate::Unknown, Estimate::AtLeast)
    }
}

impl Puzzle for Maze<'_> {
    fn start(&self) -> Cell {
        self.start
    }

    fn search(&self) -> Search<'_, Self> {
        let floor = &self.map.floor;
        let cells = MixedRadix::<[u32; 2]>::new([floor.width().into(), floor.height().into()])
            .expect("two 32-bit radices always fit");
        Search::new(self).ranked(cells.map(|&cell: &Cell| cell.into(), Cell::from)).grid_tiles(floor)
    }

    fn write_move(&self, direction: &Direction, out: &mut impl Write) -> fmt::Result {
        out.write_char(direction.letter())
    }

    fn write_state(&self, (x, y): &Cell, out: &mut impl Write) -> fmt::Result {
        write!(out, "{x},{y}")
    }

    fn input_bytes(&self) -> usize {
        // The search takes a copy of the goals.
        self.map.bytes() + 2 * size_of_val(&self.goals[..])
    }
}
