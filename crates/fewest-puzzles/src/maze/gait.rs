//! The two ways to walk: to four neighbours, or to eight.

use std::fmt::Display;

use fewest::{Cost, Costs, Floor};

use super::octile::Octile;
use super::survey::Scale;
use crate::grid::Cell;

/// A move. A diagonal one is up or down, and then left or right.
#[derive(Clone, Copy, Debug)]
pub enum Step {
    U,
    D,
    L,
    R,
    UL,
    UR,
    DL,
    DR,
}

impl Step {
    pub const ALL: [Self; 8] = [Self::U, Self::D, Self::L, Self::R, Self::UL, Self::UR, Self::DL, Self::DR];
    const OFFSETS: &[(i32, i32); 8] = &[(0, -1), (0, 1), (-1, 0), (1, 0), (-1, -1), (1, -1), (-1, 1), (1, 1)];

    pub fn name(self) -> &'static str {
        ["U", "D", "L", "R", "UL", "UR", "DL", "DR"][self as usize]
    }

    /// Where it leads. Off the top or the left, that is a cell outside every map.
    #[inline(always)]
    pub fn leads_from(self, (x, y): Cell) -> Cell {
        let (right, down) = Self::OFFSETS[self as usize];
        (x.wrapping_add_signed(right), y.wrapping_add_signed(down))
    }

    #[inline(always)]
    fn bit_if_open(self, floor: &Floor, cell: Cell) -> u8 {
        u8::from(floor.is_open(self.leads_from(cell))) << self as u8
    }
}

/// Which steps there are, and how walks are measured.
pub trait Gait: Sync {
    type Cost: Cost + Display;
    const STEPS: &[Step];
    const COSTS: Costs;
    /// The scales that serve better than counting moves, the finest first.
    const SCALES: &[Scale];

    /// A bit for each step that `cell` allows, in the order of [`Step::ALL`].
    fn allowed(floor: &Floor, cell: Cell) -> u8;

    fn cost(step: Step) -> Self::Cost;

    /// The cost of going so many columns and rows where there are no walls.
    fn span(columns: u32, rows: u32) -> Self::Cost;

    /// The cost that a distance on `scale` stands for, rounded down.
    fn unscale(distance: u16, scale: Scale) -> Self::Cost;
}

pub struct FourWays;

impl Gait for FourWays {
    type Cost = u32;
    const STEPS: &[Step] = &[Step::U, Step::D, Step::L, Step::R];
    const COSTS: Costs = Costs::Unit;
    const SCALES: &[Scale] = &[];

    #[inline(always)]
    fn allowed(floor: &Floor, cell: Cell) -> u8 {
        let bit = |step: Step| step.bit_if_open(floor, cell);
        bit(Step::U) | bit(Step::D) | bit(Step::L) | bit(Step::R)
    }

    #[inline(always)]
    fn cost(_: Step) -> u32 {
        1
    }

    #[inline(always)]
    fn span(columns: u32, rows: u32) -> u32 {
        columns + rows
    }

    #[inline(always)]
    fn unscale(moves: u16, _: Scale) -> u32 {
        moves.into()
    }
}

pub struct EightWays;

impl Gait for EightWays {
    type Cost = Octile;
    const STEPS: &[Step] = &Step::ALL;
    const COSTS: Costs = Costs::Any;
    const SCALES: &[Scale] =
        &[Scale::new(169, 239), Scale::new(29, 41), Scale::new(17, 24), Scale::new(5, 7), Scale::new(3, 4)];

    #[inline(always)]
    fn allowed(floor: &Floor, cell: Cell) -> u8 {
        use Step::*;
        let straight = FourWays::allowed(floor, cell);
        // No corner is cut: both cells beside a diagonal must be open.
        let bit = |step: Step, one: Step, other: Step| {
            step.bit_if_open(floor, cell) * (straight >> one as u8 & straight >> other as u8 & 1)
        };
        straight | bit(UL, U, L) | bit(UR, U, R) | bit(DL, D, L) | bit(DR, D, R)
    }

    #[inline(always)]
    fn cost(step: Step) -> Octile {
        if (step as u8) < Step::UL as u8 { Octile::ONE } else { Octile::ROOT_TWO }
    }

    #[inline(always)]
    fn span(columns: u32, rows: u32) -> Octile {
        Octile::of_steps(columns.abs_diff(rows), columns.min(rows))
    }

    #[inline(always)]
    fn unscale(distance: u16, scale: Scale) -> Octile {
        Octile::at_most(distance, scale.straight)
    }
}
