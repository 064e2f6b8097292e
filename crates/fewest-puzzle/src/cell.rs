//! Places on a map, and the steps between them.

/// Column and row, from 0 at the top left.
pub type Cell = (u32, u32);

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
    #[inline]
    pub fn arrow(self) -> u8 {
        b"^v<>"[self as usize]
    }

    /// The direction that a symbol draws, in either case.
    #[inline]
    pub fn of_arrow(symbol: u8) -> Option<Self> {
        Self::ALL.into_iter().find(|direction| direction.arrow() == symbol.to_ascii_lowercase())
    }

    /// The name of the move.
    #[inline]
    pub fn letter(self) -> char {
        match self {
            Self::Up => 'U',
            Self::Down => 'D',
            Self::Left => 'L',
            Self::Right => 'R',
        }
    }
}
