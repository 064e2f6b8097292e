//! Grids whose cells have four neighbours, or eight.

use fewest::{Cost, Costs, Floor};
use fewest_puzzle::PuzzleCost;

use super::octile::Octile;
use crate::grid::Cell;

/// A move. A diagonal one is up or down, and then left or right.
#[derive(Clone, Copy, Debug)]
pub enum GridMove {
    U,
    D,
    L,
    R,
    UL,
    UR,
    DL,
    DR,
}

impl GridMove {
    pub const ALL: [Self; 8] = [Self::U, Self::D, Self::L, Self::R, Self::UL, Self::UR, Self::DL, Self::DR];
    const OFFSETS: &[(i32, i32); 8] = &[(0, -1), (0, 1), (-1, 0), (1, 0), (-1, -1), (1, -1), (-1, 1), (1, 1)];

    pub fn name(self) -> &'static str {
        ["U", "D", "L", "R", "UL", "UR", "DL", "DR"][self as usize]
    }

    /// Where it leads. Off the top or the left it wraps, to a cell outside every map.
    #[inline(always)]
    pub fn leads_from(self, cell: Cell) -> Cell {
        self.repeated(cell, 1)
    }

    /// Where it leads if it is made so many `times`.
    #[inline(always)]
    pub fn repeated(self, (x, y): Cell, times: u32) -> Cell {
        let (right, down) = Self::OFFSETS[self as usize];
        (x.wrapping_add(times.wrapping_mul(right as u32)), y.wrapping_add(times.wrapping_mul(down as u32)))
    }

    #[inline(always)]
    fn bit_if_open(self, floor: &Floor, cell: Cell) -> u8 {
        u8::from(floor.is_open(self.leads_from(cell))) << self as u8
    }
}

/// Which moves there are, and what they cost.
pub trait Connectivity: Sync {
    type Cost: PuzzleCost;
    /// Whether its maps may have a [`Terrain`](super::terrain::Terrain).
    const HAS_TERRAIN: bool = false;
    const MOVES: &[GridMove];
    const COSTS: Costs;

    /// A bit for each step that `cell` allows, in the order of [`GridMove::ALL`].
    fn allowed(floor: &Floor, cell: Cell) -> u8;

    fn cost(step: GridMove) -> Self::Cost;

    /// A cost among cells of this weight.
    #[inline(always)]
    fn weigh(cost: Self::Cost, _weight: u32) -> Self::Cost {
        cost
    }

    /// The cost of going so many columns and rows where there are no walls.
    fn open_distance(columns: u32, rows: u32) -> Self::Cost;
}

pub struct FourConnected;

impl Connectivity for FourConnected {
    type Cost = u32;
    const HAS_TERRAIN: bool = true;
    const MOVES: &[GridMove] = &[GridMove::U, GridMove::D, GridMove::L, GridMove::R];
    const COSTS: Costs = Costs::Unit;

    #[inline(always)]
    fn allowed(floor: &Floor, cell: Cell) -> u8 {
        let bit = |step: GridMove| step.bit_if_open(floor, cell);
        bit(GridMove::U) | bit(GridMove::D) | bit(GridMove::L) | bit(GridMove::R)
    }

    #[inline(always)]
    fn cost(_: GridMove) -> u32 {
        1
    }

    #[inline(always)]
    fn weigh(cost: u32, weight: u32) -> u32 {
        cost.saturating_mul(weight)
    }

    #[inline(always)]
    fn open_distance(columns: u32, rows: u32) -> u32 {
        columns + rows
    }
}

pub struct EightConnected;

impl Connectivity for EightConnected {
    type Cost = Octile;
    const MOVES: &[GridMove] = &GridMove::ALL;
    const COSTS: Costs = Costs::Any;

    #[inline(always)]
    fn allowed(floor: &Floor, cell: Cell) -> u8 {
        use GridMove::*;
        let straight = FourConnected::allowed(floor, cell);
        // No corner is cut: both cells beside a diagonal must be open.
        let bit = |step: GridMove, one: GridMove, other: GridMove| {
            step.bit_if_open(floor, cell) * (straight >> one as u8 & straight >> other as u8 & 1)
        };
        straight | bit(UL, U, L) | bit(UR, U, R) | bit(DL, D, L) | bit(DR, D, R)
    }

    #[inline(always)]
    fn cost(step: GridMove) -> Octile {
        if (step as u8) < GridMove::UL as u8 { Octile::ONE } else { Octile::ROOT_TWO }
    }

    #[inline(always)]
    fn open_distance(columns: u32, rows: u32) -> Octile {
        Octile::of_steps(columns.abs_diff(rows), columns.min(rows))
    }
}
