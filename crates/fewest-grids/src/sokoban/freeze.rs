//! Freeze deadlocks: boxes that can never move again.

use super::level::{Cell, Dir, Level};
use super::occupancy::Occupancy;

pub struct FreezeDetector {
    /// The walls, and during a search the boxes not yet shown to be movable.
    fixed: Vec<bool>,
    frozen: Vec<Cell>,
}

impl FreezeDetector {
    pub fn new(level: &Level) -> Self {
        Self { fixed: vec![false; level.len()], frozen: Vec::new() }
    }

    /// The frozen boxes, in the order of `boxes`, or `None` if one of them is off the goals.
    pub fn frozen(&mut self, occupancy: &Occupancy) -> Option<&[Cell]> {
        let frozen = self.stuck(occupancy, is_unpushable);
        frozen.iter().all(|&cell| occupancy.level.is_goal(cell)).then_some(frozen)
    }

    /// Whether the box just pushed to `cell` has frozen one off the goals.
    #[inline(always)]
    pub fn push_deadlocks(&mut self, occupancy: &Occupancy, cell: Cell) -> bool {
        is_unpushable(occupancy.level, cell, occupancy.blocked()) && self.frozen(occupancy).is_none()
    }

    /// Whether the box just pulled to `cell` has left one that can never be pulled, on a cell where no box starts.
    #[inline(always)]
    pub fn pull_deadlocks(&mut self, occupancy: &Occupancy, cell: Cell) -> bool {
        is_unpullable(occupancy.level, cell, occupancy.blocked())
            && !self.stuck(occupancy, is_unpullable).iter().all(|&cell| occupancy.level.is_start(cell))
    }

    /// The greatest fixed point: assumes that every box is stuck, then frees those that can move until none can.
    #[inline(always)]
    fn stuck(&mut self, occupancy: &Occupancy, is_stuck: impl Fn(&Level, Cell, &[bool]) -> bool) -> &[Cell] {
        let Self { fixed, frozen } = self;
        fixed.copy_from_slice(occupancy.blocked());
        frozen.clone_from(&occupancy.boxes);
        loop {
            let mut kept = 0;
            for at in 0..frozen.len() {
                let (cell, stays) = (frozen[at], is_stuck(occupancy.level, frozen[at], fixed));
                (fixed[usize::from(cell)], frozen[kept]) = (stays, cell);
                kept += usize::from(stays);
            }
            if kept == frozen.len() {
                return frozen;
            }
            frozen.truncate(kept);
        }
    }
}

/// Whether a box has no two open cells in a row beside it, as a pull needs.
#[inline(always)]
fn is_unpullable(level: &Level, cell: Cell, fixed: &[bool]) -> bool {
    let is_blocked = |dir: Dir| {
        let to = level.neighbours(cell)[dir];
        !level.is_live(to) | fixed[usize::from(to)] | fixed[usize::from(level.neighbours(to)[dir])]
    };
    is_blocked(0) & is_blocked(1) & is_blocked(2) & is_blocked(3)
}

/// Whether a box can move along neither axis, except to a dead cell.
#[inline(always)]
fn is_unpushable(level: &Level, cell: Cell, fixed: &[bool]) -> bool {
    let is_fixed = |cell: Cell| fixed[usize::from(cell)];
    let [up, down, left, right] = level.neighbours(cell);
    let is_blocked =
        |one, other| is_fixed(one) | is_fixed(other) | !(level.is_live(one) | level.is_live(other));
    is_blocked(up, down) & is_blocked(left, right)
}
