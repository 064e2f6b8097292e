//! What makes a step free: floor to enter, or an arrow to follow.

use fewest::Floor;
use fewest_puzzle::Request;
use fewest_puzzle::input::InputError;

use crate::grid::floor::{bytes_of, closed_floor, floor_bytes, gather_bits};
use crate::grid::{Cell, Direction};

pub enum Terrain {
    /// Entering a closed cell costs 1.
    Walls(Floor),
    /// Leaving a cell costs 1, except along its arrow.
    Arrows {
        /// Row by row.
        arrows: Vec<Direction>,
        /// For each direction, the cells that such an arrow points to.
        targets: Box<[Floor; 4]>,
    },
}

impl Terrain {
    /// Takes the arrows row by row.
    pub fn of_arrows(
        arrows: Vec<Direction>,
        (width, height): (u32, u32),
        request: &Request,
    ) -> Result<Self, InputError> {
        request.afford(arrows.len() + 4 * floor_bytes(width.into(), height.into()))?;
        let [up, down, left, right] =
            Direction::ALL.map(|direction| targets(&arrows, (width, height), direction));
        Ok(Self::Arrows { targets: Box::new([up?, down?, left?, right?]), arrows })
    }

    /// The cells that a step in `direction` enters for free.
    #[inline(always)]
    pub fn free(&self, direction: Direction) -> &Floor {
        match self {
            Self::Walls(floor) => floor,
            Self::Arrows { targets, .. } => &targets[direction as usize],
        }
    }

    pub fn is_wall(&self, cell: Cell) -> bool {
        matches!(self, Self::Walls(floor) if !floor.is_open(cell))
    }

    pub fn arrow(&self, (x, y): Cell) -> Option<Direction> {
        match self {
            Self::Walls(_) => None,
            Self::Arrows { arrows, targets } => Some(arrows[(y * targets[0].width() + x) as usize]),
        }
    }

    /// The memory held.
    pub fn bytes(&self) -> usize {
        match self {
            Self::Walls(floor) => bytes_of(floor),
            Self::Arrows { arrows, targets } => arrows.len() + 4 * bytes_of(&targets[0]),
        }
    }
}

/// The cells that the arrows in `direction` point to.
fn targets(
    arrows: &[Direction],
    (width, height): (u32, u32),
    direction: Direction,
) -> Result<Floor, InputError> {
    let mut floor = closed_floor(width, height)?;
    // A byte for each cell of a row, padded to whole words.
    let mut is_target = vec![0; (width as usize).next_multiple_of(8)];
    let mut bits = Vec::new();
    for (y, row) in (0..).zip(arrows.chunks(width as usize)) {
        let (from, to) =
            (usize::from(direction == Direction::Left), usize::from(direction == Direction::Right));
        is_target[to..]
            .iter_mut()
            .zip(&row[from..])
            .for_each(|(cell, &arrow)| *cell = u8::from(arrow == direction));
        bits.clear();
        bits.extend(is_target.as_chunks().0.iter().copied().map(gather_bits));
        floor.open_row(direction.step((0, y)).1, &bits);
    }
    Ok(floor)
}
