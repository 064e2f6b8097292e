//! Finds the jump points in sight of a cell, 64 cells at a time.

use fewest::Floor;
use fewest_puzzle::pages;

use crate::grid::Cell;
use crate::maze::connectivity::{Connectivity, EightConnected, GridMove};

/// The directions in which a scan moves, each with the two in which it looks from every cell on the way.
const SWEEPS: [&[(GridMove, [GridMove; 2])]; 2] = {
    use GridMove::*;
    [&[(U, [L, R]), (D, [L, R])], &[(UL, [U, L]), (UR, [U, R]), (DL, [D, L]), (DR, [D, R])]]
};

pub struct Scanner<'a> {
    floor: &'a Floor,
    has_diagonals: bool,
    /// The open cells that are no jump points, by rows and by columns.
    rows: Lines,
    columns: Lines,
}

/// A bit for each cell. Each line begins and ends with a 0, at which a scan stops.
struct Lines {
    words: Vec<u64>,
    bits_per_line: usize,
}

impl Lines {
    fn new(length: u32, lines: u32) -> Option<Self> {
        let bits_per_line = length as usize + 1;
        Some(Self { words: pages::zeros(bits_per_line * lines as usize / 64 + 2).ok()?, bits_per_line })
    }

    #[inline(always)]
    fn bit(&self, place: u32, line: u32) -> usize {
        line as usize * self.bits_per_line + place as usize + 1
    }

    fn set(&mut self, place: u32, line: u32) {
        let bit = self.bit(place, line);
        self.words[bit / 64] |= 1 << (bit % 64);
    }

    /// How many ones follow a place, or come before it.
    #[inline(always)]
    fn run(&self, place: u32, line: u32, is_forward: bool) -> u32 {
        let (from, mut run) = (self.bit(place, line), 0);
        loop {
            let bit = if is_forward { from + 1 + run } else { from - 1 - run };
            let (word, offset) = (self.words[bit / 64], bit % 64);
            let (ones, most) = match is_forward {
                true => ((word >> offset).trailing_ones() as usize, 64 - offset),
                false => ((word << (63 - offset)).leading_ones() as usize, offset + 1),
            };
            run += ones;
            if ones < most {
                return run as u32;
            }
        }
    }
}

impl<'a> Scanner<'a> {
    /// An upper bound on the memory that a scanner of `floor` holds.
    pub fn bytes(floor: &Floor) -> usize {
        (floor.width() as usize + 1) * (floor.height() as usize + 1) / 4 + 32
    }

    /// Gives `each` every jump point, and stops if that says `None`.
    pub fn new(
        floor: &'a Floor,
        has_diagonals: bool,
        mut each: impl FnMut(Cell) -> Option<()>,
    ) -> Option<Self> {
        let (width, height) = (floor.width(), floor.height());
        let (mut rows, mut columns) = (Lines::new(width, height)?, Lines::new(height, width)?);
        let limits = fewest::Limits::current();
        for y in 0..height {
            if y % 64 == 0 {
                limits.check().ok()?;
            }
            for x in (0..width).filter(|&x| floor.is_open((x, y))) {
                if is_corner(floor, (x, y)) {
                    each((x, y))?;
                } else {
                    rows.set(x, y);
                    columns.set(y, x);
                }
            }
        }
        Some(Self { floor, has_diagonals, rows, columns })
    }

    /// Gives `each` the jump points to which no shortest way from `from` passes another, or a wall.
    #[inline]
    pub fn scan(&self, from: Cell, mut each: impl FnMut(Cell)) {
        // A jump point or a wall hides what lies as far out in the later lines.
        let look = |cell: Cell, side: GridMove, reach: u32| {
            let run = self.run(cell, side);
            if run < reach && self.floor.is_open(side.repeated(cell, run + 1)) {
                return (run, Some(side.repeated(cell, run + 1)));
            }
            (run.min(reach), None)
        };
        let sides = &GridMove::ALL[if self.has_diagonals { 0..4 } else { 2..4 }];
        let mut first_reach = [0; 4];
        for &side in sides {
            let (reach, found) = look(from, side, u32::MAX);
            first_reach[side as usize] = reach;
            found.into_iter().for_each(&mut each);
        }
        for &(step, sides) in SWEEPS[usize::from(self.has_diagonals)] {
            let (mut cell, mut reaches) = (from, sides.map(|side| first_reach[side as usize]));
            while self.allows(cell, step) {
                cell = step.leads_from(cell);
                if self.is_jump_point(cell) {
                    each(cell);
                    break;
                }
                for (&side, reach) in sides.iter().zip(&mut reaches).filter(|(_, reach)| **reach > 0) {
                    let found;
                    (*reach, found) = look(cell, side, *reach);
                    found.into_iter().for_each(&mut each);
                }
            }
        }
    }

    /// The way that a scan takes from one cell to another: two moves, each with how often it is made.
    pub fn legs(&self, from: Cell, to: Cell) -> [(GridMove, u32); 2] {
        use GridMove::*;
        let (is_down, is_right) = (usize::from(to.1 > from.1), usize::from(to.0 > from.0));
        let (vertical, horizontal) =
            (([U, D][is_down], to.1.abs_diff(from.1)), ([L, R][is_right], to.0.abs_diff(from.0)));
        if !self.has_diagonals {
            return [vertical, horizontal];
        }
        let ((straight, longer), (_, shorter)) =
            if vertical.1 > horizontal.1 { (vertical, horizontal) } else { (horizontal, vertical) };
        [([[UL, UR], [DL, DR]][is_down][is_right], shorter), (straight, longer - shorter)]
    }

    /// Whether those [`legs`](Self::legs) can be walked.
    pub fn is_in_sight(&self, from: Cell, to: Cell) -> bool {
        let mut steps =
            self.legs(from, to).into_iter().flat_map(|(step, times)| (0..times).map(move |_| step));
        steps.try_fold(from, |cell, step| self.allows(cell, step).then(|| step.leads_from(cell))).is_some()
    }

    /// The cell must be open.
    #[inline(always)]
    pub fn is_jump_point(&self, (x, y): Cell) -> bool {
        let bit = self.rows.bit(x, y);
        self.rows.words[bit / 64] >> (bit % 64) & 1 == 0
    }

    #[inline(always)]
    fn allows(&self, from: Cell, step: GridMove) -> bool {
        let to = step.leads_from(from);
        self.floor.is_open(to) && self.floor.is_open((from.0, to.1)) && self.floor.is_open((to.0, from.1))
    }

    #[inline(always)]
    fn run(&self, (x, y): Cell, side: GridMove) -> u32 {
        match side {
            GridMove::U | GridMove::D => self.columns.run(y, x, matches!(side, GridMove::D)),
            _ => self.rows.run(x, y, matches!(side, GridMove::R)),
        }
    }
}

/// Whether a wall touches the cell at a corner, between two open sides.
#[inline]
fn is_corner(floor: &Floor, cell: Cell) -> bool {
    let allowed = EightConnected::allowed(floor, cell);
    let has = |step: GridMove| allowed >> step as u8 & 1 == 1;
    SWEEPS[1].iter().any(|&(diagonal, [one, other])| has(one) & has(other) & !has(diagonal))
}
