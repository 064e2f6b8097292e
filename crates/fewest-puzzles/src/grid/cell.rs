//! Places on a map, and the steps between them.

use fewest::rank::{MixedRadix, Rank};

/// Column and row, from 0 at the top left.
pub type Cell = (u32, u32);

/// Reads `X,Y`.
pub fn parse_cell(text: &str) -> Result<Cell, &'static str> {
    let cell = text.split_once(',').and_then(|(x, y)| x.trim().parse().ok().zip(y.trim().parse().ok()));
    cell.ok_or("expected X,Y: the column and the row, from 0 at the top left")
}

/// The steps between two cells where there are no walls.
#[inline(always)]
pub fn manhattan(one: Cell, other: Cell) -> u32 {
    one.0.abs_diff(other.0) + one.1.abs_diff(other.1)
}

/// Numbers the cells of a rectangle row by row.
pub fn rank_cells(width: u32, height: u32) -> impl Rank<Value = Cell> {
    let cells = MixedRadix::<[u32; 2]>::new([width.into(), height.into()]);
    cells.expect("two 32-bit radices always fit").map(|&cell: &Cell| cell.into(), Cell::from)
}

/// A step to a cell that shares a side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    /// Toward row 0.
    Up,
    /// Away from row 0.
    Down,
    /// Toward column 0.
    Left,
    /// Away from column 0.
    Right,
}

impl Direction {
    /// All four.
    pub const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    /// The cell one step from `cell`. Off the top or the left, that is one outside every map.
    #[inline(always)]
    pub fn step(self, (x, y): Cell) -> Cell {
        match self {
            Self::Up => (x, y.wrapping_sub(1)),
            Self::Down => (x, y.wrapping_add(1)),
            Self::Left => (x.wrapping_sub(1), y),
            Self::Right => (x.wrapping_add(1), y),
        }
    }

    /// The step that undoes this one.
    #[inline(always)]
    pub fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 1]
    }

    /// How a map draws it.
    pub fn arrow(self) -> u8 {
        b"^v<>"[self as usize]
    }

    /// The direction that a symbol draws, in either case.
    pub fn of_arrow(symbol: u8) -> Option<Self> {
        Self::ALL.into_iter().find(|direction| direction.arrow() == symbol.to_ascii_lowercase())
    }

    /// The name of the move.
    pub fn letter(self) -> char {
        match self {
            Self::Up => 'U',
            Self::Down => 'D',
            Self::Left => 'L',
            Self::Right => 'R',
        }
    }
}
