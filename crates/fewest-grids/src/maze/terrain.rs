//! What a map may have beside walls and floor.

use fewest::{Fingerprint, Floor};

use super::connectivity::{Connectivity, FourConnected};
use crate::grid::{Cell, floor};

pub enum Terrain {
    /// Walls between the cells. In this drawing, the cell `x, y` is at `2x + 1, 2y + 1`.
    Lines(Floor),
    /// What it costs to enter each cell, row by row.
    Weights { costs: Vec<u32>, width: usize, least: u32 },
}

impl Terrain {
    pub fn weighted(costs: Vec<u32>, floor: &Floor) -> Self {
        let width = floor.width() as usize;
        let open = costs
            .iter()
            .enumerate()
            .filter(|(at, _)| floor.is_open(((at % width) as u32, (at / width) as u32)));
        Self::Weights { least: open.map(|(_, &cost)| cost).min().unwrap_or(1), costs, width }
    }

    /// Where a cell is in the drawing of a maze of lines.
    pub fn drawn((x, y): Cell) -> Cell {
        (2 * x + 1, 2 * y + 1)
    }

    /// A bit for each step that it allows from `cell`.
    pub fn allowed(&self, cell: Cell) -> u8 {
        match self {
            Self::Lines(drawing) => FourConnected::allowed(drawing, Self::drawn(cell)),
            Self::Weights { .. } => u8::MAX,
        }
    }

    /// The cost of a step into a cell.
    #[inline]
    pub fn entry(&self, (x, y): Cell) -> u32 {
        match self {
            Self::Lines(_) => 1,
            Self::Weights { costs, width, .. } => costs[y as usize * width + x as usize],
        }
    }

    /// The cost of the cheapest step, if steps have weights.
    #[inline]
    pub fn least_weight(&self) -> Option<u32> {
        match self {
            Self::Lines(_) => None,
            Self::Weights { least, .. } => Some(*least),
        }
    }

    pub fn fingerprint(&self) -> Fingerprint {
        match self {
            Self::Lines(drawing) => drawing.fingerprint(),
            Self::Weights { costs, .. } => {
                Fingerprint::new("weights").numbers(costs.iter().map(|&cost| cost.into()))
            }
        }
    }

    pub fn bytes(&self) -> usize {
        match self {
            Self::Lines(drawing) => floor::bytes_of(drawing),
            Self::Weights { costs, .. } => size_of_val(&costs[..]),
        }
    }
}
