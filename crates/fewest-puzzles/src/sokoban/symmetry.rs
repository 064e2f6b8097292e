//! Turns and flips that leave a level as it is. Positions that one maps to another are searched once.

use foldhash::HashMap;

use super::level::{Cell, Level, WALL};

/// For each such turn or flip but the identity, where it takes each cell. The player may be anywhere.
pub fn symmetries(level: &Level) -> Vec<Vec<Cell>> {
    let places = &level.places[1..];
    let (xs, ys) = (places.iter().map(|place| place.0), places.iter().map(|place| place.1));
    let (left, top) = (xs.clone().min().unwrap_or(0), ys.clone().min().unwrap_or(0));
    let (width, height) = (xs.max().unwrap_or(0) - left, ys.max().unwrap_or(0) - top);
    let places = || places.iter().map(|&(x, y)| (x - left, y - top));
    let cells: HashMap<(u8, u8), Cell> = places().zip(1..=Cell::MAX).collect();

    let map = |choice: u8| {
        let images = places().zip(1..=Cell::MAX).map(|((x, y), cell)| {
            let (x, y) =
                (if choice & 1 == 0 { x } else { width - x }, if choice & 2 == 0 { y } else { height - y });
            let image = *cells.get(&if choice & 4 == 0 { (x, y) } else { (y, x) })?;
            (level.is_goal(image) == level.is_goal(cell) && level.is_start(image) == level.is_start(cell))
                .then_some(image)
        });
        [Some(WALL)].into_iter().chain(images).collect::<Option<Vec<Cell>>>()
    };
    (1..8).filter_map(map).collect()
}
