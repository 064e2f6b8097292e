//! Boxes that can never move again.

use super::level::{Cell, Level, Way};
use super::room::Room;

pub struct Freezer {
    /// The walls, and during a search the boxes not yet shown to be movable.
    fixed: Vec<bool>,
    frozen: Vec<Cell>,
}

impl Freezer {
    pub fn new(level: &Level) -> Self {
        Self { fixed: vec![false; level.len()], frozen: Vec::new() }
    }

    /// The frozen boxes, in the room's order, or `None` if one of them is off the goals.
    pub fn frozen(&mut self, room: &Room) -> Option<&[Cell]> {
        let frozen = self.stuck(room, is_pinned);
        frozen.iter().all(|&cell| room.level.is_goal(cell)).then_some(frozen)
    }

    /// Whether the box just pushed to `cell` has frozen one off the goals.
    #[inline(always)]
    pub fn push_spoils(&mut self, room: &Room, cell: Cell) -> bool {
        is_pinned(room.level, cell, room.blocked()) && self.frozen(room).is_none()
    }

    /// Whether the box just pulled to `cell` has left one that can never be pulled, where none starts.
    #[inline(always)]
    pub fn pull_spoils(&mut self, room: &Room, cell: Cell) -> bool {
        is_wedged(room.level, cell, room.blocked())
            && !self.stuck(room, is_wedged).iter().all(|&cell| room.level.is_start(cell))
    }

    /// Takes every box to be stuck, then frees each that the others leave a way to move.
    #[inline(always)]
    fn stuck(&mut self, room: &Room, is_stuck: impl Fn(&Level, Cell, &[bool]) -> bool) -> &[Cell] {
        let Self { fixed, frozen } = self;
        fixed.copy_from_slice(room.blocked());
        frozen.clone_from(&room.boxes);
        loop {
            let mut kept = 0;
            for at in 0..frozen.len() {
                let (cell, stays) = (frozen[at], is_stuck(room.level, frozen[at], fixed));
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
fn is_wedged(level: &Level, cell: Cell, fixed: &[bool]) -> bool {
    let shut = |way: Way| {
        let to = level.around(cell)[way];
        !level.is_live(to) | fixed[usize::from(to)] | fixed[usize::from(level.around(to)[way])]
    };
    shut(0) & shut(1) & shut(2) & shut(3)
}

/// Whether a box can move along neither axis, except to a dead cell.
#[inline(always)]
fn is_pinned(level: &Level, cell: Cell, fixed: &[bool]) -> bool {
    let is_fixed = |cell: Cell| fixed[usize::from(cell)];
    let [up, down, left, right] = level.around(cell);
    let shut = |one, other| is_fixed(one) | is_fixed(other) | !(level.is_live(one) | level.is_live(other));
    shut(up, down) & shut(left, right)
}
