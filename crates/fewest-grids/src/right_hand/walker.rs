//! The right-hand rule.

use std::iter;

use fewest::Floor;

use crate::grid::{Cell, Direction};

/// The ways to face, clockwise.
#[derive(clap::ValueEnum, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Heading {
    #[value(name = "U", alias = "up")]
    Up,
    #[value(name = "R", alias = "right")]
    Right,
    #[value(name = "D", alias = "down")]
    Down,
    #[value(name = "L", alias = "left")]
    Left,
}

impl Heading {
    /// The heading after that many quarter turns clockwise.
    #[inline(always)]
    pub fn turned(self, quarters: u32) -> Self {
        [Self::Up, Self::Right, Self::Down, Self::Left][(self as usize + quarters as usize) % 4]
    }

    #[inline(always)]
    pub fn direction(self) -> Direction {
        [Direction::Up, Direction::Right, Direction::Down, Direction::Left][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Walker {
    pub cell: Cell,
    pub heading: Heading,
}

impl Walker {
    /// The walker a step later, unless it is walled in.
    #[inline(always)]
    pub fn step(self, floor: &Floor) -> Option<Self> {
        [1, 0, 3, 2].into_iter().find_map(|quarters| {
            let heading = self.heading.turned(quarters);
            let cell = heading.direction().step(self.cell);
            floor.is_open(cell).then_some(Self { cell, heading })
        })
    }

    /// The walker after each step, until it enters a cell that `ends` the walk or is about to repeat itself.
    ///
    /// The rule is reversible, so the walk is a cycle, and the first step to be repeated is the first one taken.
    #[inline(always)]
    pub fn walk(self, floor: &Floor, ends: impl Fn(Cell) -> bool) -> impl Iterator<Item = Self> {
        let first = self.step(floor);
        iter::successors(first, move |walker| {
            if ends(walker.cell) { None } else { walker.step(floor).filter(|&next| Some(next) != first) }
        })
    }
}
