//! Turns and flips that leave a level as it is. Positions that one maps to another are searched once.

use std::cmp::Ordering;

use foldhash::HashMap;

use super::level::{Cell, Level, WALL};
use super::position::{Position, Words};

/// For each such turn or flip but the identity, where it takes each cell. The player may be anywhere.
pub struct Symmetries(Vec<Vec<Cell>>);

impl Symmetries {
    pub fn of(level: &Level) -> Self {
        let places = &level.places[1..];
        let (xs, ys) = (places.iter().map(|place| place.0), places.iter().map(|place| place.1));
        let (left, top) = (xs.clone().min().unwrap_or(0), ys.clone().min().unwrap_or(0));
        let (width, height) = (xs.max().unwrap_or(0) - left, ys.max().unwrap_or(0) - top);
        let places = || places.iter().map(|&(x, y)| (x - left, y - top));
        let cells: HashMap<(u8, u8), Cell> = places().zip(1..=Cell::MAX).collect();

        let map = |choice: u8| {
            let images = places().zip(1..=Cell::MAX).map(|((x, y), cell)| {
                let (x, y) = (
                    if choice & 1 == 0 { x } else { width - x },
                    if choice & 2 == 0 { y } else { height - y },
                );
                let image = *cells.get(&if choice & 4 == 0 { (x, y) } else { (y, x) })?;
                (level.is_goal(image) == level.is_goal(cell) && level.is_start(image) == level.is_start(cell))
                    .then_some(image)
            });
            [Some(WALL)].into_iter().chain(images).collect::<Option<Vec<Cell>>>()
        };
        Self((1..8).filter_map(map).collect())
    }

    #[inline(always)]
    pub fn are_none(&self) -> bool {
        self.0.is_empty()
    }

    /// `cell`, and where each symmetry takes it.
    pub fn images(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        self.0.iter().map(move |map| map[usize::from(cell)]).chain([cell])
    }

    /// The least image of the boxes, and a bit for each symmetry that gives it. Bit 7 is the identity's.
    #[inline(always)]
    pub fn least_image<W: Words>(&self, position: Position<W>) -> (Position<W>, u8) {
        let (mut least, mut maps) = (None, 1 << 7);
        for (index, map) in self.0.iter().enumerate() {
            let image = position.mapped(map);
            match image.compare_boxes(least.as_ref().unwrap_or(&position)) {
                Ordering::Less => (least, maps) = (Some(image), 1 << index),
                Ordering::Equal => maps |= 1 << index,
                Ordering::Greater => {}
            }
        }
        (least.unwrap_or(position), maps)
    }

    /// The least cell to which any of those symmetries takes any of `places`.
    #[inline(always)]
    pub fn least_place(&self, mut maps: u8, places: &[Cell]) -> Cell {
        let mut least = Cell::MAX;
        while maps != 0 {
            least = match self.0.get(maps.trailing_zeros() as usize) {
                Some(map) => places.iter().fold(least, |least, &cell| least.min(map[usize::from(cell)])),
                None => places.iter().fold(least, |least, &cell| least.min(cell)),
            };
            maps &= maps - 1;
        }
        least
    }
}
