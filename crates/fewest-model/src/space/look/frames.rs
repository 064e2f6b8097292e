//! The drawings of a route, each kept as its difference from the first.

use fewest_puzzle::Cell;
use fewest_puzzle::look::MOST_FIXTURES;
use foldhash::HashMap;

/// Stands for a cell beyond the end of a row. A drawing has no control characters.
pub const BEYOND: char = '\0';
pub const TOO_LARGE: &str = "The drawing is too large for a picture";

/// Drawing this many cells takes a second or two. If a route has more, states are passed over.
const CELL_BUDGET: u64 = 16_000_000;
/// Keeping a state costs as much as drawing this many cells.
const LEAST_AREA: u64 = 64;

type Draw<'a> = &'a dyn Fn(&[u64]) -> Result<Vec<String>, String>;

pub struct Frames {
    /// The columns and rows that hold every drawing.
    pub size: [u32; 2],
    /// Only every so many states are drawn, and the last.
    pub stride: usize,
    first: Vec<Vec<char>>,
    /// For each state that is drawn, the cells that differ from the first.
    pub changes: HashMap<Box<[u64]>, Vec<(Cell, char)>>,
}

impl Frames {
    /// The error says why there is no picture.
    pub fn record<'r>(
        states: usize,
        state: &dyn Fn(usize) -> &'r [u64],
        draw: Draw<'_>,
    ) -> Result<Self, String> {
        let first = draw(state(0))?.iter().map(|row| row.chars().collect()).collect();
        let mut frames = Self { size: [1, 1], stride: 1, first, changes: HashMap::default() };
        frames.size = [frames.first.iter().map(Vec::len).max().unwrap_or(0), frames.first.len()].map(side);
        frames.changes.insert(state(0).into(), Vec::new());
        // The last state comes next, so that the stride allows for a drawing that grows.
        frames.add(state(states - 1), draw)?;
        let affordable = (CELL_BUDGET / frames.area().max(LEAST_AREA)).max(1) as usize;
        frames.stride = (states - 1).div_ceil(affordable).max(1);
        for index in (0..states).step_by(frames.stride) {
            frames.add(state(index), draw)?;
        }
        Ok(frames)
    }

    /// What the first drawing has in a cell.
    pub fn first(&self, (x, y): Cell) -> char {
        *self.first.get(y as usize).and_then(|row| row.get(x as usize)).unwrap_or(&BEYOND)
    }

    /// Every cell, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let [width, height] = self.size;
        (0..height).flat_map(move |y| (0..width).map(move |x| (x, y)))
    }

    fn area(&self) -> u64 {
        u64::from(self.size[0]) * u64::from(self.size[1])
    }

    fn add(&mut self, state: &[u64], draw: Draw<'_>) -> Result<(), String> {
        if self.area() * self.changes.len() as u64 > 4 * CELL_BUDGET {
            return Err(TOO_LARGE.into());
        } else if self.changes.contains_key(state) {
            return Ok(());
        }
        let (rows, mut changes) = (draw(state)?, Vec::new());
        for y in 0..rows.len().max(self.first.len()) {
            let row = Vec::from_iter(rows.get(y).into_iter().flat_map(|row| row.chars()));
            let first = self.first.get(y).map_or(&[][..], Vec::as_slice);
            self.size = [self.size[0].max(side(row.len())), self.size[1].max(side(y + 1))];
            if row != first {
                let at = |row: &[char], x: usize| *row.get(x).unwrap_or(&BEYOND);
                let changed = (0..row.len().max(first.len())).filter(|&x| at(&row, x) != at(first, x));
                changes.extend(changed.map(|x| ((x as u32, y as u32), at(&row, x))));
            }
        }
        if changes.len() > MOST_FIXTURES || self.area() > 4 * CELL_BUDGET {
            return Err(TOO_LARGE.into());
        }
        self.changes.insert(state.into(), changes);
        Ok(())
    }
}

fn side(cells: usize) -> u32 {
    u32::try_from(cells).unwrap_or(u32::MAX).max(1)
}
