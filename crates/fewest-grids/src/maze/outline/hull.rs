//! The convex hull of a maze's walls.

use std::collections::VecDeque;

use fewest::Floor;
use fewest_puzzle::input::InputError;

use crate::grid::Cell;
use crate::grid::floor::closed_floor;

/// How many of the largest groups of walls are considered.
const MOST_GROUPS: usize = 64;
/// A group that is less than this part of the largest across is a speck, an arrow or a caption.
const SMALL_PART: u32 = 4;

/// A convex polygon, by its sides from top to bottom. Each has one corner in the top row, and one in the bottom row.
pub struct Hull {
    pub left: Vec<Cell>,
    pub right: Vec<Cell>,
}

impl Hull {
    /// The whole of a map.
    pub fn around(floor: &Floor) -> Self {
        let side = |x| vec![(x, 0), (x, floor.height() - 1)];
        Self { left: side(0), right: side(floor.width() - 1) }
    }

    /// The hull of the large groups of walls that touch each other, if there are any walls.
    pub fn of_walls(floor: &Floor) -> Result<Option<Self>, InputError> {
        let blank = || closed_floor(floor.width(), floor.height());
        let (mut seen, mut groups) = (blank()?, Vec::new());
        for seed in (0..floor.height()).flat_map(|y| (0..floor.width()).map(move |x| (x, y))) {
            if !floor.is_open(seed) && !seen.is_open(seed) {
                let (mut left, mut right, mut bottom) = (seed.0, seed.0, seed.1);
                flood(floor, seed, &mut seen, &mut |(x, y)| {
                    (left, right, bottom) = (left.min(x), right.max(x), bottom.max(y));
                });
                let extent = (right - left).max(bottom - seed.1);
                groups.insert(groups.partition_point(|&(other, _)| other >= extent), (extent, seed));
                groups.truncate(MOST_GROUPS);
            }
        }
        let Some(&(largest, _)) = groups.first() else { return Ok(None) };
        drop(seen);
        let (mut seen, mut spans) = (blank()?, vec![(u32::MAX, 0); floor.height() as usize]);
        for &(_, seed) in groups.iter().filter(|&&(extent, _)| extent >= largest / SMALL_PART) {
            flood(floor, seed, &mut seen, &mut |(x, y)| {
                let (left, right) = &mut spans[y as usize];
                (*left, *right) = (x.min(*left), x.max(*right));
            });
        }
        let rows = || (0..).zip(&spans).filter(|(_, (left, right))| left <= right);
        let left = convex(&mut rows().map(|(y, span)| (span.0, y)), 1);
        Ok(Some(Self { left, right: convex(&mut rows().map(|(y, span)| (span.1, y)), -1) }))
    }

    pub fn top(&self) -> u32 {
        self.left[0].1
    }

    pub fn bottom(&self) -> u32 {
        self.left[self.left.len() - 1].1
    }

    /// The columns of row `y` that are in it.
    pub fn span(&self, y: u32) -> std::ops::Range<u32> {
        let crossing = |side: &[Cell]| {
            let next = side.partition_point(|corner| corner.1 < y).min(side.len() - 1);
            let [(x0, y0), (x1, y1)] = [side[next.saturating_sub(1)], side[next]].map(point);
            x0 + (x1 - x0) * (f64::from(y) - y0) / (y1 - y0).max(1.0)
        };
        let is_within = (self.top()..=self.bottom()).contains(&y);
        if is_within { crossing(&self.left).ceil() as u32..crossing(&self.right) as u32 + 1 } else { 0..0 }
    }
}

pub fn point((x, y): Cell) -> (f64, f64) {
    (x.into(), y.into())
}

/// Visits the walls that touch `seed`, by a side or a corner, and marks them in `seen`.
fn flood(floor: &Floor, seed: Cell, seen: &mut Floor, visit: &mut dyn FnMut(Cell)) {
    let mut queue = VecDeque::from([seed]);
    seen.open(seed);
    while let Some((x, y)) = queue.pop_front() {
        visit((x, y));
        for y in y.saturating_sub(1)..floor.height().min(y + 2) {
            for x in x.saturating_sub(1)..floor.width().min(x + 2) {
                if !floor.is_open((x, y)) && !seen.is_open((x, y)) {
                    seen.open((x, y));
                    queue.push_back((x, y));
                }
            }
        }
    }
}

/// One side, by the monotone chain algorithm. `inward` is the sign of a step in x toward the other side.
fn convex(cells: &mut dyn Iterator<Item = Cell>, inward: i64) -> Vec<Cell> {
    let mut corners: Vec<Cell> = Vec::new();
    for cell in cells {
        while let [.., first, last] = corners[..] {
            let offset = |(x, y): Cell| (i64::from(x) - i64::from(first.0), i64::from(y - first.1));
            if inward * (offset(last).0 * offset(cell).1 - offset(cell).0 * offset(last).1) < 0 {
                break;
            }
            corners.pop();
        }
        corners.push(cell);
    }
    corners
}
