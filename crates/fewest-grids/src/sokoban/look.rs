//! How a level is drawn.

use fewest_puzzle::look::{Ground, Ink, Look, Map, Piece, Presentation, Shape};
use foldhash::HashSet;

use super::level::{Cell, Level};
use super::position::Position;

pub fn look(level: &Level) -> Look<'_, Position> {
    // A level keeps only its floor, so the walls are drawn round that, and the map begins just outside them.
    let floor = &level.places[1..];
    let (left, top) = floor.iter().fold(floor[0], |(left, top), &(x, y)| (left.min(x), top.min(y)));
    let place = move |cell: Cell| {
        let (x, y) = level.places[usize::from(cell)];
        (u32::from(x - left) + 1, u32::from(y - top) + 1)
    };
    let floor = HashSet::from_iter((1..level.len()).map(|cell| place(cell as Cell)));
    let (width, height) =
        floor.iter().fold((0, 0), |(width, height), &(x, y)| (width.max(x + 2), height.max(y + 2)));
    let ground = move |(x, y): (u32, u32)| {
        let near = |at: u32| at.saturating_sub(1)..=at + 1;
        if floor.contains(&(x, y)) {
            Ground::Floor
        } else if near(x).any(|x| near(y).any(|y| floor.contains(&(x, y)))) {
            Ground::Wall
        } else {
            Ground::Outside
        }
    };
    Look::new(move |position: &Position, scene| {
        let mut boxes = Vec::new();
        position.for_each_box(|cell| {
            let (ink, meaning) =
                if level.is_goal(cell) { (Ink::Good, "box on a goal") } else { (Ink::Toast, "box") };
            boxes.push(Piece::at(place(cell), Shape::Crate, ink).meaning(meaning));
        });
        scene.add_alike(boxes);
        scene.add(Piece::walker(place(position.player())));
    })
    .on(Map::from_fn(width, height, ground), move |position| place(position.player()))
    .with(level.goals.iter().map(|&goal| Piece::goal(place(goal))))
    .presented_as(Presentation::RouteAndStrip)
}
