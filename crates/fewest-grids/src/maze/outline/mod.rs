//! The outer wall of a drawn maze: its openings, and the margin beyond it.

mod hull;

use fewest::Floor;
use fewest_puzzle::Request;
use fewest_puzzle::input::InputError;

use crate::grid::floor::floor_bytes;
use crate::grid::{Cell, TextMap, manhattan};
use hull::{Hull, point};

/// How many rows and columns are measured for the width of a corridor.
const SAMPLES: u32 = 64;
/// The memory allowed for each row and each column.
const EDGE_BYTES: usize = 300;
/// The most ends that may lie in a margin.
const MOST_OUTSIDE: usize = 64;

pub struct Outline {
    hull: Hull,
    /// The middle of each gap in the outer wall. Of two, the upper or the left one is first.
    pub openings: Vec<Cell>,
    /// The floor between the hull and an outer wall that is not quite straight.
    slivers: Floor,
    /// Whether so much of the hull is wall that it cannot be a scatter of obstacles.
    is_enclosed: bool,
    /// Whether there are corridors within, and a margin without.
    is_maze_in_margin: bool,
}

/// Whether a side of the map is nearly all floor.
pub fn has_margin(floor: &Floor) -> bool {
    bare_sides(floor, 10) > 0
}

/// How many sides have at most one wall in `part` cells.
fn bare_sides(floor: &Floor, part: usize) -> usize {
    let (width, height) = (floor.width(), floor.height());
    let is_bare = |len: u32, cell: &dyn Fn(u32) -> Cell| {
        (0..len).filter(|&at| !floor.is_open(cell(at))).nth(len as usize / part).is_none()
    };
    [0, height - 1].iter().filter(|&&y| is_bare(width, &|x| (x, y))).count()
        + [0, width - 1].iter().filter(|&&x| is_bare(height, &|y| (x, y))).count()
}

impl Outline {
    /// Follows the walls' convex hull if the map `has_margin`, and otherwise the map's edge.
    pub fn of(floor: &Floor, has_margin: bool, request: &Request) -> Result<Self, InputError> {
        let (width, height) = (floor.width(), floor.height());
        request
            .afford(3 * floor_bytes(width.into(), height.into()) + (width + height) as usize * EDGE_BYTES)?;
        let hull =
            if has_margin { Hull::of_walls(floor)? } else { None }.unwrap_or_else(|| Hull::around(floor));
        let (corridor, most_walls) = measure(floor, &hull);
        // Each cell along the hull, unless there is a wall at it or just within.
        let (mut rim, mut slivers) = (Vec::new(), Floor::new(width, height)?);
        let corners = Vec::from_iter(hull.left.iter().chain(hull.right.iter().rev()).chain(&hull.left[..1]));
        for &[&from, &to] in corners.array_windows() {
            let ((x, y), steps) = (point(from), from.0.abs_diff(to.0).max(from.1.abs_diff(to.1)));
            let (right, down) = ((point(to).0 - x) / f64::from(steps), (point(to).1 - y) / f64::from(steps));
            for step in (0..steps).map(f64::from) {
                let inward = (0..corridor / 2 + 2).map(f64::from).map(|depth| {
                    (
                        (x + step * right + depth * down).round() as u32,
                        (y + step * down - depth * right).round() as u32,
                    )
                });
                let inside = inward.filter(|cell| hull.span(cell.1).contains(&cell.0));
                let probe = Vec::from_iter(inside.take(corridor as usize / 2 + 1));
                let wall = probe.iter().position(|&cell| !floor.is_open(cell));
                probe[..wall.unwrap_or(0)].iter().for_each(|&cell| slivers.open(cell));
                rim.push(probe.first().copied().filter(|_| wall.is_none()));
            }
        }
        let first_wall = rim.iter().position(Option::is_none).unwrap_or(0);
        rim.rotate_left(first_wall);
        let open = rim.iter().flatten().count();
        let is_walled = 3 * open <= rim.len();
        // Scattered cells often wall much of their hull by chance.
        let is_enclosed = is_walled && (corridor > 2 || 8 * open <= rim.len());
        let gaps = rim.split(Option::is_none).filter(|gap| is_walled && 2 * gap.len() >= corridor as usize);
        let mut openings = Vec::from_iter(gaps.filter_map(|gap| *gap.get(gap.len() / 2)?));
        if let [one, other] = &mut openings[..] {
            let is_side_by_side = u64::from(one.0.abs_diff(other.0)) * u64::from(height)
                > u64::from(one.1.abs_diff(other.1)) * u64::from(width);
            if if is_side_by_side { one.0 > other.0 } else { one.1 > other.1 } {
                std::mem::swap(one, other);
            }
        }
        Ok(Self { hull, openings, slivers, is_enclosed, is_maze_in_margin: has_margin && most_walls >= 3 })
    }

    /// Whether the walls reach the map's edge only here and there, as the corridors do in a maze with light walls.
    pub fn may_be_inverted(&self, floor: &Floor) -> bool {
        let (right, bottom) = (floor.width() - 1, floor.height() - 1);
        let mut corners = self.hull.left.iter().chain(&self.hull.right);
        corners.any(|&(x, y)| x == 0 || y == 0 || x == right || y == bottom) && bare_sides(floor, 2) == 4
    }

    /// Walls off the margin, if it leads from one opening to another. Each of the `ends` that lies in it keeps a way to
    /// the nearest opening.
    pub fn close_margin(
        &self,
        map: &mut TextMap,
        ends: &[Cell],
        warn: &mut dyn FnMut(InputError),
    ) -> Result<(), InputError> {
        let (old, hull) = (&map.floor, &self.hull);
        let (width, height) = (old.width(), old.height());
        if !self.is_maze_in_margin || !self.is_enclosed || self.openings.len() < 2 {
            let is_clear =
                hull.top() > 0 && hull.bottom() < height - 1 && hull.bottom() - hull.top() > height / 2;
            if self.is_maze_in_margin && !self.is_enclosed && (is_clear || self.openings.len() > 1) {
                let advice = "fill the margin with wall, or give --literal if it is floor";
                warn(InputError::new(format!(
                    "no outer wall is found, so a walk may go round the outside: {advice}"
                )));
            }
            return Ok(());
        }
        let (mut floor, slivers, mut open) = (Floor::new(width, height)?, &self.slivers, 0);
        let is_inside = |cell: Cell| hull.span(cell.1).contains(&cell.0) && !slivers.is_open(cell);
        let mut keep = |cell| {
            if old.is_open(cell) && !floor.is_open(cell) {
                floor.open(cell);
                open += 1;
            }
        };
        for y in 0..height {
            hull.span(y).map(|x| (x, y)).filter(|&cell| !slivers.is_open(cell)).for_each(&mut keep);
        }
        let mut first_outside = None;
        let outside = Vec::from_iter(ends.iter().filter(|&&end| !is_inside(end)));
        if outside.len() > MOST_OUTSIDE {
            let cause =
                format!("more than {MOST_OUTSIDE} goals lie in the margin: give --literal if it is floor");
            return Err(InputError::new(cause));
        }
        for &end in outside {
            let nearest =
                self.openings.iter().min_by_key(|&&opening| manhattan(opening, end)).unwrap_or(&end);
            let between = |one: u32, other: u32| one.min(other).saturating_sub(1)..=one.max(other) + 1;
            between(end.1, nearest.1).for_each(|y| between(end.0, nearest.0).for_each(|x| keep((x, y))));
            first_outside = first_outside.or(Some(end).filter(|&end| manhattan(*nearest, end) > 1));
        }
        if let Some((x, y)) = first_outside {
            let doubt =
                format!("{x},{y} is in the margin, which is closed but for the way to the nearest opening");
            warn(InputError::new(format!("{doubt}: give --literal to walk round the outside")));
        }
        (map.floor, map.summary.walls) = (floor, u64::from(width) * u64::from(height) - open);
        map.summary.remarks += ", with the margin closed";
        Ok(())
    }
}

/// The width of a narrow corridor, and the most walls that a row or a column crosses.
fn measure(floor: &Floor, hull: &Hull) -> (u32, usize) {
    let (mut gaps, mut most_walls) = (Vec::new(), 0);
    let mut cross = |cells: &mut dyn Iterator<Item = Cell>| {
        let (mut last_wall, before) = (None, gaps.len());
        for (at, _) in (0..).zip(cells).filter(|&(_, cell)| !floor.is_open(cell)) {
            gaps.extend(last_wall.replace(at).map(|last| at - last - 1).filter(|&gap| gap > 0));
        }
        most_walls = most_walls.max(gaps.len() - before + 1);
    };
    let sample = |first: u32, last: u32| (first..=last).step_by((((last - first) / SAMPLES) | 1) as usize);
    let (left, right) =
        (hull.left.iter().min().map_or(0, |cell| cell.0), hull.right.iter().max().map_or(0, |cell| cell.0));
    sample(hull.top(), hull.bottom()).for_each(|y| cross(&mut hull.span(y).map(|x| (x, y))));
    sample(left, right).for_each(|x| cross(&mut (hull.top()..=hull.bottom()).map(|y| (x, y))));
    let quartile = gaps.len() / 4;
    let corridor = if gaps.is_empty() { 1 } else { *gaps.select_nth_unstable(quartile).1 };
    (corridor.min(floor.width()).min(floor.height()), most_walls)
}
