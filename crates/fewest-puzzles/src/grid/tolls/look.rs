//! Walls to break through, or arrows to follow.

use super::{ON_ENTRY, Toll, Tolls};
use crate::grid::{Cell, Direction};
use crate::look::{Ink, Look, MOST_FIXTURES, Map, Piece, Shape};

/// The cells of `route` where a toll is paid stand out.
pub fn look<'a>(tolls: &'a Tolls, route: &[Cell]) -> Look<'a, Cell> {
    let map = Map::new(tolls.width, tolls.height, |cell| !tolls.toll(cell).is_wall());
    let arrow = |cell, ink| Some(Piece::at(cell, Shape::Arrow(tolls.toll(cell).arrow()?), ink));
    let paid = route.array_windows().filter_map(|&[from, to]| match tolls.toll(from).arrow() {
        Some(way) => arrow(from, Ink::Gold).filter(|_| way.step(from) != to),
        None => tolls.toll(to).is_wall().then(|| Piece::at(to, Shape::Rubble, Ink::Gold)),
    });
    let details = if map.area() <= MOST_FIXTURES as u64 {
        map.cells().filter_map(|cell| arrow(cell, Ink::Faint)).chain(paid).collect()
    } else {
        Vec::new()
    };
    let mut look = Look::walker(map, |&cell| cell);
    look.stage.fixtures = details;
    look.with(tolls.goals.iter().copied().map(Piece::goal))
}

impl Toll {
    fn is_wall(self) -> bool {
        self.0 & ON_ENTRY != 0
    }

    fn arrow(self) -> Option<Direction> {
        Direction::ALL.into_iter().find(|&way| self.0 & 0b1111 == Self::unless_leaving(way).0)
    }
}
