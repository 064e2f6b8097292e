//! A maze that another program hands over in memory.

use fewest_puzzle::input::InputError;
use fewest_puzzle::{LoadError, Request, Visitor};

use super::connectivity::{EightConnected, FourConnected};
use super::read::{Format, Plan};
use super::rules::Maze;
use super::terrain::Terrain;
use crate::grid::floor::{closed_floor, count_ones};
use crate::grid::{Cell, TextMap};

/// A maze given as arrays. It is taken literally: no margin is closed, and no opening is looked for.
pub struct Raster {
    plan: Plan,
    start: Cell,
    goals: Vec<Cell>,
    diagonal: bool,
}

impl Raster {
    /// `bits` has the rows in turn, each as [`Floor::open_row`](fewest::Floor::open_row) takes it. `costs` has what it
    /// costs to enter each cell, and does not go with `diagonal`.
    pub fn new(
        (width, height): (u32, u32),
        bits: &[u8],
        costs: Option<Vec<u32>>,
        (start, goals): (Cell, Vec<Cell>),
        diagonal: bool,
    ) -> Result<Self, InputError> {
        let mut floor = closed_floor(width, height)?;
        bits.chunks(width.div_ceil(8).max(1) as usize).zip(0..).for_each(|(row, y)| floor.open_row(y, row));
        let terrain = costs.map(|costs| Terrain::weighted(costs, &floor));
        let plan =
            Plan::new(TextMap::new(floor, Vec::new(), "array", count_ones(bits)), Format::Text, terrain);
        Ok(Self { plan, start, goals, diagonal })
    }

    /// The width and the height.
    pub fn size(&self) -> (u32, u32) {
        (self.plan.map.floor.width(), self.plan.map.floor.height())
    }

    /// Hands the maze to `visitor`.
    pub fn load(&self, request: &Request, visitor: &mut dyn Visitor) -> Result<(), LoadError> {
        let Self { plan, start, goals, diagonal } = self;
        if goals.is_empty() && request.needs_goal() {
            return Err(InputError::new("the grid has no goal").into());
        }
        request.afford(plan.bytes())?;
        if *diagonal {
            visitor.visit(&Maze::<EightConnected>::new(plan, *start, goals.clone()))
        } else {
            visitor.visit(&Maze::<FourConnected>::new(plan, *start, goals.clone()))
        }
    }
}
