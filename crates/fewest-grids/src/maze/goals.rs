//! The goal cells, and a lower bound on the distance to them.

use super::connectivity::Connectivity;
use crate::grid::Cell;

/// The heuristic measures to at most this many bounding boxes, however many goals there are.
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
        let bounding_box = |cells: &[Cell]| {
            cells.iter().fold((cells[0], cells[0]), |((left, top), (right, bottom)), &(x, y)| {
                ((left.min(x), top.min(y)), (right.max(x), bottom.max(y)))
            })
        };
        let boxes = cells.chunks(cells.len().div_ceil(MOST_BOXES).max(1)).map(bounding_box).collect();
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
    pub fn open_distance_from<C: Connectivity>(&self, (x, y): Cell) -> Option<C::Cost> {
        let distance = |&((left, top), (right, bottom)): &(Cell, Cell)| {
            C::open_distance(x.abs_diff(x.max(left).min(right)), y.abs_diff(y.max(top).min(bottom)))
        };
        self.boxes.iter().map(distance).min()
    }
}
