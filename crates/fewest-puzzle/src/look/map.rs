//! The walls and the floor.

use fewest::Floor;

use super::Piece;
use crate::cell::Cell;

/// More fixtures than this would be too small to tell apart.
pub const MOST_FIXTURES: usize = 10_000;
/// The most [`Map::paints`].
pub const MOST_PAINTS: usize = 200;

/// A rectangle of cells. They are looked up when drawn, so a large map is not copied.
pub struct Map<'a> {
    /// In cells.
    pub width: u32,
    /// In cells.
    pub height: u32,
    /// What is in a cell of the rectangle.
    pub ground: Box<dyn Fn(Cell) -> Ground + 'a>,
    /// For each kind of painted ground, a piece that has its colour, its character and its meaning.
    pub paints: Vec<Piece>,
}

/// What a cell is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ground {
    /// It is no part of the puzzle.
    Outside,
    /// It is open.
    Floor,
    /// It is blocked.
    Wall,
    /// It has this one of the map's paints.
    Painted(u8),
}

impl<'a> Map<'a> {
    /// A map with walls wherever `is_open` says no.
    pub fn new(width: u32, height: u32, is_open: impl Fn(Cell) -> bool + 'a) -> Self {
        Self::from_fn(width, height, move |cell| if is_open(cell) { Ground::Floor } else { Ground::Wall })
    }

    /// A map with any ground.
    pub fn from_fn(width: u32, height: u32, ground: impl Fn(Cell) -> Ground + 'a) -> Self {
        Self { width, height, ground: Box::new(ground), paints: Vec::new() }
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
