//! Places on a map, and the steps between them.

/// Column and row, from 0 at the top left.
pub type Cell = (u32, u32);

/// Reads `X,Y`.
pub fn parse_cell(text: &str) -> Result<Cell, &'static str> {
    let cell = text.split_once(',').and_then(|(x, y)| x.trim().parse().ok().zip(y.trim().parse().ok()));
    cell.ok_or("expected X,Y: the column and the row, from 0 at the top left")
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
