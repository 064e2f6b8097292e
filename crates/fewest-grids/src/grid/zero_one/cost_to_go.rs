//! The heuristic for A* and IDA*: the exact cost from each cell to a goal, and the move to make.

use std::convert::Infallible;

use fewest::{Costs, Limits, Search, Space};
use fewest_puzzle::pages;

use super::ZeroOneGrid;
use crate::grid::{Cell, Direction, rank_cells};

/// A length has the cost in its high half and the steps in its low half, so that free steps make progress too.
const PAID: u64 = 1 << 32;

/// The length from each cell, row by row.
pub struct CostToGo(Vec<u64>);

/// The grid with its moves reversed.
struct Reversed<'a>(&'a ZeroOneGrid);

impl Space for Reversed<'_> {
    type State = Cell;
    type Move = ();
    type Cost = u64;
    type Error = Infallible;

    fn costs(&self) -> Costs {
        Costs::Any
    }

    fn moves(&self, cell: &Cell, next: &mut impl FnMut((), Cell, u64)) -> Result<(), Infallible> {
        self.0.predecessors(cell, &mut |from, cost| next((), from, u64::from(cost) * PAID + 1))
    }

    fn is_goal(&self, _: &Cell) -> Result<bool, Infallible> {
        Ok(false)
    }
}

impl CostToGo {
    /// The memory for each cell, with that of the search that fills the table.
    pub const BYTES_PER_CELL: usize = 32;

    /// `None` if a limit is reached.
    pub fn new(grid: &ZeroOneGrid, limits: &Limits) -> Option<Self> {
        let (reversed, cells) = (Reversed(grid), grid.summary.width as usize * grid.summary.height as usize);
        let search = Search::keyed(&reversed).ranked(rank_cells(grid.summary.width, grid.summary.height));
        let reach = search.within(limits).distances(grid.goals.iter().copied()).ok()?.complete()?;
        let mut lengths = pages::zeros(cells).ok()?;
        reach.iter().for_each(|(cell, length)| lengths[index(grid, cell)] = length);
        Some(Self(lengths))
    }

    pub fn cost(&self, grid: &ZeroOneGrid, cell: Cell) -> u32 {
        (self.0[index(grid, cell)] / PAID) as u32
    }

    /// The first step of a shortest way, unless the cell is a goal.
    pub fn direction(&self, grid: &ZeroOneGrid, cell: Cell) -> Option<Direction> {
        Direction::ALL.into_iter().find(|&direction| {
            let through = |to| self.0[index(grid, to)] + u64::from(grid.entry_cost(to, direction)) * PAID + 1;
            grid.step(cell, direction).map(through) == Some(self.0[index(grid, cell)])
        })
    }
}

fn index(grid: &ZeroOneGrid, (x, y): Cell) -> usize {
    y as usize * grid.summary.width as usize + x as usize
}
