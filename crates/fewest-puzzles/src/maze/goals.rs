//! The cells that end a walk, and how far away they are at the least.

use super::gait::Gait;
use crate::grid::Cell;

/// The estimate measures to at most this many boxes, however many goals there are.
const MOST_BOXES: usize = 8;

pub struct Goals {
    /// Sorted.
    pub cells: Vec<Cell>,
    /// The top left and bottom right corners of boxes that together cover the cells.
    boxes: Vec<(Cell, Cell)>,
}

impl Goals {
    pub fn new(mut cells: Vec<Cell>) -> Self {
        cells.sort_unstable();
        cells.dedup();
        let around = |cells: &[Cell]| {
            cells.iter().fold((cells[0], cells[0]), |((left, top), (right, bottom)), &(x, y)| {
                ((left.min(x), top.min(y)), (right.max(x), bottom.max(y)))
            })
        };
        let boxes = cells.chunks(cells.len().div_ceil(MOST_BOXES).max(1)).map(around).collect();
        Self { cells, boxes }
    }

    #[inline(always)]
    pub fn contains(&self, cell: &Cell) -> bool {
        match &self.cells[..] {
            [only] => only == cell,
            cells => cells.binary_search(cell).is_ok(),
        }
    }

    /// The cost to the nearest box if there were no walls, or `None` if there are no goals.
    #[inline(always)]
    pub fn span_from<G: Gait>(&self, (x, y): Cell) -> Option<G::Cost> {
        let span = |&((left, top), (right, bottom)): &(Cell, Cell)| {
            G::span(x.abs_diff(x.max(left).min(right)), y.abs_diff(y.max(top).min(bottom)))
        };
        self.boxes.iter().map(span).min()
    }
}
