//! A text map as plain rows, and random ones.

use std::fmt;

use fastrand::Rng;

pub type Cell = (i32, i32);

/// Each move's name, arrow and shift.
pub const STEPS: [(char, char, Cell); 4] =
    [('U', '^', (0, -1)), ('D', 'v', (0, 1)), ('L', '<', (-1, 0)), ('R', '>', (1, 0))];

pub struct Picture(pub Vec<Vec<char>>);

impl Picture {
    pub fn of(text: &str) -> Self {
        Self(text.lines().map(|row| row.chars().collect()).collect())
    }

    /// Cells drawn from `ground`, with `marks` on distinct ones.
    pub fn random(rng: &mut Rng, (width, height): (usize, usize), ground: &str, marks: &str) -> Self {
        let mut cells: Vec<char> = marks.chars().collect();
        cells.resize_with(width * height, || rng.choice(ground.bytes()).unwrap().into());
        rng.shuffle(&mut cells);
        Self(cells.chunks(width).map(<[char]>::to_vec).collect())
    }

    pub fn at(&self, (x, y): Cell) -> char {
        *self.0.get(y as usize).and_then(|row| row.get(x as usize)).unwrap_or(&'#')
    }

    pub fn size(&self) -> Cell {
        (self.0.iter().map(Vec::len).max().unwrap() as i32, self.0.len() as i32)
    }

    pub fn find(&self, symbol: char) -> Vec<Cell> {
        let (width, height) = self.size();
        let cells = (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
        cells.filter(|&cell| self.at(cell) == symbol).collect()
    }

    /// The steps that stay in the rectangle.
    pub fn steps(&self, (x, y): Cell) -> impl Iterator<Item = (char, char, Cell)> {
        let (width, height) = self.size();
        let steps = STEPS.map(|(name, arrow, (dx, dy))| (name, arrow, (x + dx, y + dy))).into_iter();
        steps.filter(move |(_, _, (x, y))| (0..width).contains(x) && (0..height).contains(y))
    }

    /// The steps onto open cells.
    pub fn walks(&self, cell: Cell) -> impl Iterator<Item = (char, Cell)> {
        self.steps(cell).map(|(name, _, cell)| (name, cell)).filter(|&(_, cell)| self.at(cell) != '#')
    }
}

impl fmt::Display for Picture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|row| writeln!(f, "{}", String::from_iter(row)))
    }
}
