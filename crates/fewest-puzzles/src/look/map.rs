//! The walls and the floor.

use fewest::Floor;

use crate::grid::Cell;

/// More fixtures than this would be too small to tell apart.
pub const MOST_FIXTURES: usize = 10_000;

/// A rectangle of cells. They are asked for when drawn, so a large map is not copied.
pub struct Map<'a> {
    /// In cells.
    pub width: u32,
    /// In cells.
    pub height: u32,
    /// What is in a cell of the rectangle.
    pub ground: Box<dyn Fn(Cell) -> Ground + 'a>,
}

/// What a cell is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ground {
    /// It is no part of the puzzle.
    Outside,
    /// It is open.
    Floor,
    /// It is in the way.
    Wall,
}

impl<'a> Map<'a> {
    /// A map with walls wherever `is_open` says no.
    pub fn new(width: u32, height: u32, is_open: impl Fn(Cell) -> bool + 'a) -> Self {
        let ground = move |cell| if is_open(cell) { Ground::Floor } else { Ground::Wall };
        Self { width, height, ground: Box::new(ground) }
    }

    /// The map of a floor.
    pub fn of(floor: &'a Floor) -> Self {
        Self::new(floor.width(), floor.height(), |cell| floor.is_open(cell))
    }

    /// Every cell, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let width = self.width;
        (0..self.height).flat_map(move |y| (0..width).map(move |x| (x, y)))
    }

    /// How many cells there are.
    pub fn area(&self) -> u64 {
        u64::from(self.width) * u64::from(self.height)
    }
}
