//! A rectangle in which each step is free or costs 1.

mod cost_to_go;
mod look;
mod terrain;

use std::convert::Infallible;
use std::fmt::{self, Write};

use fewest::{Backward, Costs, Estimate, Floor, Method, Search, Space};
use fewest_puzzle::heuristic_table::HeuristicTable;
use fewest_puzzle::input::InputError;
use fewest_puzzle::look::{Look, Question};
use fewest_puzzle::{Puzzle, Reading, Request};

use self::cost_to_go::CostToGo;
use super::floor::{closed_floor, floor_bytes};
use super::{Cell, Direction, Summary};
pub use terrain::Terrain;

/// The rules. A state is a cell.
pub struct ZeroOneGrid {
    /// Every cell is open in it.
    rectangle: Floor,
    terrain: Terrain,
    start: Cell,
    /// In reading order.
    goals: Vec<Cell>,
    summary: Summary,
    /// Only A* and IDA* have one, since 0-1 BFS on tiles ends before it could be built.
    table: Option<HeuristicTable<CostToGo>>,
}

impl ZeroOneGrid {
    pub fn new(
        summary: Summary,
        terrain: Terrain,
        start: Cell,
        mut goals: Vec<Cell>,
        request: &Request,
    ) -> Result<Self, InputError> {
        request.afford(map_bytes(&summary, &terrain, &goals))?;
        goals.sort_unstable_by_key(|&(x, y)| (y, x));
        let mut rectangle = closed_floor(summary.width, summary.height)?;
        let row = vec![u8::MAX; summary.width.div_ceil(8) as usize];
        (0..summary.height).for_each(|y| rectangle.open_row(y, &row));
        let table = matches!(request.method, Method::AStar | Method::IdaStar).then(|| {
            let bytes = summary.width as usize * summary.height as usize * CostToGo::BYTES_PER_CELL;
            HeuristicTable::new(request, map_bytes(&summary, &terrain, &goals), bytes)
        });
        Ok(Self { rectangle, terrain, start, goals, summary, table })
    }

    #[inline(always)]
    fn cost_to_go(&self) -> Option<&CostToGo> {
        self.table.as_ref()?.get(|limits| CostToGo::new(self, limits))
    }

    #[inline(always)]
    fn step(&self, cell: Cell, direction: Direction) -> Option<Cell> {
        Some(direction.step(cell)).filter(|&(x, y)| x < self.summary.width && y < self.summary.height)
    }

    /// The cost of the step in `direction` that enters `cell`.
    #[inline(always)]
    fn entry_cost(&self, cell: Cell, direction: Direction) -> u32 {
        u32::from(!self.terrain.free(direction).is_open(cell))
    }
}

/// The memory for a map. The search takes a copy of the goals.
fn map_bytes(summary: &Summary, terrain: &Terrain, goals: &[Cell]) -> usize {
    floor_bytes(summary.width.into(), summary.height.into()) + terrain.bytes() + 2 * size_of_val(goals)
}

impl Space for ZeroOneGrid {
    type State = Cell;
    type Move = Direction;
    type Cost = u32;
    type Error = Infallible;

    fn costs(&self) -> Costs {
        Costs::ZeroOrOne
    }

    /// The table's best move comes last, since a search breaks ties in favour of the newest state. With the
    /// heuristic alone, it would wander through whole regions of free moves.
    #[inline]
    fn moves(&self, &cell: &Cell, next: &mut impl FnMut(Direction, Cell, u32)) -> Result<(), Infallible> {
        let last =
            self.cost_to_go().and_then(|table| table.direction(self, cell)).unwrap_or(Direction::Right);
        for turn in [3, 2, 1, 0] {
            let direction = Direction::ALL[last as usize ^ turn];
            if let Some(to) = self.step(cell, direction) {
                next(direction, to, self.entry_cost(to, direction));
            }
        }
        Ok(())
    }

    #[inline]
    fn is_goal(&self, &(x, y): &Cell) -> Result<bool, Infallible> {
        Ok(self.goals.binary_search_by_key(&(y, x), |&(x, y)| (y, x)).is_ok())
    }

    fn goals(&self) -> Option<Vec<Cell>> {
        Some(self.goals.clone())
    }

    /// A step can be undone, but not always at the same cost.
    fn backward(&self) -> Backward {
        Backward::Predecessors
    }

    #[inline]
    fn predecessors(&self, &cell: &Cell, previous: &mut impl FnMut(Cell, u32)) -> Result<(), Infallible> {
        for direction in Direction::ALL {
            if let Some(from) = self.step(cell, direction.opposite()) {
                previous(from, self.entry_cost(cell, direction));
            }
        }
        Ok(())
    }

    #[inline]
    fn estimate(&self, &cell: &Cell) -> Estimate<u32> {
        Estimate::AtLeast(self.cost_to_go().map_or(0, |table| table.cost(self, cell)))
    }
}

impl Puzzle for ZeroOneGrid {
    fn start(&self) -> Cell {
        self.start
    }

    fn search(&self) -> Search<'_, Self> {
        Search::keyed(self)
            .ranked(super::rank_cells(self.summary.width, self.summary.height))
            .zero_one_tiles(&self.rectangle, Direction::ALL.map(|direction| self.terrain.free(direction)))
            .prefer(Method::Bfs)
    }

    fn write_move(&self, direction: &Direction, out: &mut impl Write) -> fmt::Result {
        out.write_char(direction.letter())
    }

    fn write_state(&self, (x, y): &Cell, out: &mut impl Write) -> fmt::Result {
        write!(out, "{x},{y}")
    }

    fn question(&self) -> Question {
        look::question(self)
    }

    fn look(&self, route: &[Cell]) -> Option<Look<'_, Cell>> {
        Some(look::look(self, route))
    }

    fn reading(&self) -> Option<Reading> {
        self.summary.reading()
    }

    fn input_bytes(&self) -> usize {
        map_bytes(&self.summary, &self.terrain, &self.goals)
            + self.table.as_ref().map_or(0, HeuristicTable::bytes)
    }
}
