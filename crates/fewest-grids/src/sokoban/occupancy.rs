//! A position unpacked into an array over the cells.

use super::level::{Cell, Level, WALL};
use super::position::Position;

/// Stands for one of the cells from 1 to 64 in a set.
#[inline(always)]
pub fn bit(cell: Cell) -> u64 {
    1 << (cell.wrapping_sub(1) % 64)
}

/// The boxes on a level's floor.
pub struct Occupancy<'a> {
    pub level: &'a Level,
    pub boxes: Vec<Cell>,
    /// For each cell, whether it has a wall or a box.
    blocked: Vec<bool>,
    set: u64,
}

impl<'a> Occupancy<'a> {
    pub fn new(level: &'a Level) -> Self {
        let mut blocked = vec![false; level.len()];
        blocked[usize::from(WALL)] = true;
        Self { level, boxes: Vec::new(), blocked, set: 0 }
    }

    #[inline]
    pub fn load(&mut self, position: Position<&[u64]>) {
        let Self { boxes, blocked, .. } = self;
        let blocked = &mut blocked[..];
        boxes.iter().for_each(|&cell| blocked[usize::from(cell)] = false);
        boxes.clear();
        let mut set = 0;
        position.for_each_box(|cell| {
            set ^= bit(cell);
            boxes.push(cell);
            blocked[usize::from(cell)] = true;
        });
        self.set = set;
    }

    /// The [`bit`] of each box. It means something only if none is past cell 64.
    #[inline(always)]
    pub fn set(&self) -> u64 {
        self.set
    }

    #[inline(always)]
    pub fn blocked(&self) -> &[bool] {
        &self.blocked
    }

    #[inline(always)]
    pub fn is_free(&self, cell: Cell) -> bool {
        !self.blocked[usize::from(cell)]
    }

    #[inline(always)]
    pub fn has_box(&self, cell: Cell) -> bool {
        !self.is_free(cell) & (cell != WALL)
    }

    /// Whether the free cells beside `cell` are connected around it, so that a box there splits no region.
    #[inline(always)]
    pub fn is_bypassable(&self, cell: Cell) -> bool {
        let around = self.level.neighbours(cell);
        let joined = |(upright, across): (usize, usize)| {
            let corner = self.level.neighbours(around[upright])[across];
            u8::from(self.is_free(around[upright]) & self.is_free(around[across]) & self.is_free(corner))
        };
        let sides: u8 = around.map(|side| u8::from(self.is_free(side))).iter().sum();
        sides <= 1 + [(0, 2), (0, 3), (1, 2), (1, 3)].map(joined).iter().sum::<u8>()
    }

    /// Moves `boxes[index]` to a free cell.
    #[inline(always)]
    pub fn move_box(&mut self, index: usize, to: Cell) {
        let from = std::mem::replace(&mut self.boxes[index], to);
        self.blocked.swap(from.into(), to.into());
        self.set ^= bit(from) ^ bit(to);
    }
}
