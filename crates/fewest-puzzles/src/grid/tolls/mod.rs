//! A rectangle in which each step is free or costs 1.

mod look;
mod signposts;

use std::convert::Infallible;
use std::fmt::{self, Write};

use fewest::{Backward, Costs, Estimate, Search, Space};

use super::{Cell, Direction};
use crate::guide::Guide;
use crate::input::InputError;
use crate::look::Look;
use crate::{Puzzle, Request};
use signposts::Signposts;

/// What one cell charges: a bit for each direction, set if leaving that way costs 1, and the flags below.
#[derive(Clone, Copy)]
pub struct Toll(u8);

const ON_ENTRY: u8 = 1 << 4;
const GOAL: u8 = 1 << 5;

impl Toll {
    /// Nothing to pay.
    pub const FREE: Self = Self(0);
    /// Entering costs 1.
    pub const ENTRY: Self = Self(ON_ENTRY);

    /// Leaving costs 1, except in `direction`.
    pub const fn unless_leaving(direction: Direction) -> Self {
        Self(0b1111 ^ 1 << direction as u8)
    }

    #[inline(always)]
    fn step_to(self, next: Self, direction: Direction) -> u32 {
        u32::from((self.0 >> direction as u8 & 1 != 0) | (next.0 & ON_ENTRY != 0))
    }
}

/// The rules. A state is a cell.
pub struct Tolls {
    width: u32,
    height: u32,
    /// Row by row.
    cells: Vec<Toll>,
    start: Cell,
    goals: Vec<Cell>,
    guide: Guide<Signposts>,
}

impl Tolls {
    /// Takes whole rows of `width` cells.
    pub fn new(width: u32, mut cells: Vec<Toll>, start: Cell, goals: Vec<Cell>, request: &Request) -> Self {
        goals.iter().for_each(|&(x, y)| cells[(y * width + x) as usize].0 |= GOAL);
        let guide = Guide::new(request, held(&cells, &goals), cells.len() * Signposts::BYTES_EACH);
        Self { width, height: (cells.len() / width as usize) as u32, cells, start, goals, guide }
    }

    /// Makes room for `extra` more cells, beside `held` bytes of other input.
    pub fn reserve(
        cells: &mut Vec<Toll>,
        extra: usize,
        held: usize,
        request: &Request,
    ) -> Result<(), InputError> {
        request.afford(held + cells.len() + extra)?;
        cells.try_reserve(extra).map_err(|_| InputError::out_of_memory())
    }

    #[inline(always)]
    fn index(&self, (x, y): Cell) -> usize {
        (y * self.width + x) as usize
    }

    #[inline(always)]
    fn toll(&self, cell: Cell) -> Toll {
        self.cells[self.index(cell)]
    }

    #[inline(always)]
    fn step(&self, cell: Cell, direction: Direction) -> Option<Cell> {
        Some(direction.step(cell)).filter(|&(x, y)| x < self.width && y < self.height)
    }

    /// Calls `each(from, direction, cost)` for the steps that end in `cell`.
    #[inline(always)]
    fn arrivals(&self, cell: Cell, mut each: impl FnMut(Cell, Direction, u32)) {
        let here = self.toll(cell);
        for direction in Direction::ALL {
            if let Some(from) = self.step(cell, direction.opposite()) {
                each(from, direction, self.toll(from).step_to(here, direction));
            }
        }
    }

    #[inline(always)]
    fn signposts(&self) -> Option<&Signposts> {
        self.guide.get(|patience| Signposts::new(self, patience))
    }
}

/// The memory for a map. The search takes a copy of the goals.
fn held(cells: &[Toll], goals: &[Cell]) -> usize {
    size_of_val(cells) + 2 * size_of_val(goals)
}

impl Space for Tolls {
    type State = Cell;
    type Move = Direction;
    type Cost = u32;
    type Error = Infallible;

    fn costs(&self) -> Costs {
        Costs::ZeroOrOne
    }

    /// The signposted step comes last, since of equal states A* takes the newest. An estimate alone would
    /// leave it to wander where moves are free.
    #[inline]
    fn moves(&self, &cell: &Cell, next: &mut impl FnMut(Direction, Cell, u32)) -> Result<(), Infallible> {
        let last = self.signposts().map_or(Direction::Right, |signs| signs.direction(self.index(cell)));
        for turn in [3, 2, 1, 0] {
            let direction = Direction::ALL[last as usize ^ turn];
            if let Some(to) = self.step(cell, direction) {
                next(direction, to, self.toll(cell).step_to(self.toll(to), direction));
            }
        }
        Ok(())
    }

    #[inline]
    fn is_goal(&self, &cell: &Cell) -> Result<bool, Infallible> {
        Ok(self.toll(cell).0 & GOAL != 0)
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
        self.arrivals(cell, |from, _, cost| previous(from, cost));
        Ok(())
    }

    #[inline]
    fn estimate(&self, &cell: &Cell) -> Estimate<u32> {
        Estimate::AtLeast(self.signposts().map_or(0, |signs| signs.cost(self.index(cell))))
    }
}

impl Puzzle for Tolls {
    fn start(&self) -> Cell {
        self.start
    }

    fn search(&self) -> Search<'_, Self> {
        Search::new(self).ranked(super::rank_cells(self.width, self.height))
    }

    fn write_move(&self, direction: &Direction, out: &mut impl Write) -> fmt::Result {
        out.write_char(direction.letter())
    }

    fn write_state(&self, (x, y): &Cell, out: &mut impl Write) -> fmt::Result {
        write!(out, "{x},{y}")
    }

    fn look(&self, route: &[Cell]) -> Option<Look<'_, Cell>> {
        Some(look::look(self, route))
    }

    fn input_bytes(&self) -> usize {
        held(&self.cells, &self.goals) + self.guide.bytes()
    }
}
