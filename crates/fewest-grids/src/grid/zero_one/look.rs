//! Walls to break through, or arrows to follow.

use fewest_puzzle::look::{Ink, Look, MOST_FIXTURES, Map, Piece, Question, Shape};

use super::ZeroOneGrid;
use crate::grid::Cell;

pub fn question(grid: &ZeroOneGrid) -> Question {
    let goal = match grid.terrain.arrow(grid.start) {
        Some(_) => "Reach the far corner, going against the fewest arrows.",
        None => "Reach a goal through the fewest walls.",
    };
    Question::new(format!("A map of {} × {}.", grid.summary.width, grid.summary.height), goal)
}

/// The cells of `route` where a move costs 1 are highlighted.
pub fn look<'a>(grid: &'a ZeroOneGrid, route: &[Cell]) -> Look<'a, Cell> {
    let map = Map::new(grid.summary.width, grid.summary.height, |cell| !grid.terrain.is_wall(cell));
    let arrow = |cell, ink, meaning| {
        Some(Piece::at(cell, Shape::Arrow(grid.terrain.arrow(cell)?), ink).meaning(meaning))
    };
    let paid = route.array_windows().filter_map(|&[from, to]| match grid.terrain.arrow(from) {
        Some(way) => arrow(from, Ink::Gold, "arrow gone against").filter(|_| way.step(from) != to),
        None => {
            grid.terrain.is_wall(to).then(|| Piece::at(to, Shape::Rubble, Ink::Gold).meaning("wall broken"))
        }
    });
    let paid = paid.map(|piece| Piece { marks_route: true, ..piece });
    let details = if map.area() <= MOST_FIXTURES as u64 {
        map.cells().filter_map(|cell| arrow(cell, Ink::Faint, "free way")).chain(paid).collect()
    } else {
        Vec::new()
    };
    let mut look = Look::walker(map, |&cell| cell);
    look.stage.fixtures = details;
    look.with(grid.goals.iter().copied().map(Piece::goal))
}
