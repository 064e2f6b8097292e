//! PI-corral pruning.
//!
//! A corral is floor that the player cannot reach, with every box beside it and perhaps more. Suppose that one
//! of its boxes must move at some time, and that every push that could move one first leads into the corral
//! and can be made now. Such a push blocks nothing outside, so making it first costs no extra pushes, and no
//! other push need be tried. If there is no such push, the position is a deadlock.

use super::level::{Cell, DIRS, Level, WALL, opposite};
use super::occupancy::Occupancy;
use super::reachability::Reachability;

pub struct Corrals {
    /// For each cell, the last corral to include it.
    marks: Vec<u32>,
    current: u32,
    members: Vec<Cell>,
    /// The boxes of the corral with the fewest pushes.
    barrier: Vec<Cell>,
}

impl Corrals {
    pub fn new(level: &Level) -> Self {
        Self { marks: vec![0; level.len()], current: 0, members: Vec::new(), barrier: Vec::new() }
    }

    /// The only boxes worth pushing, if there is such a corral. There are none if the position is a deadlock.
    pub fn barrier(&mut self, occupancy: &Occupancy, reach: &Reachability) -> Option<&[Cell]> {
        if reach.reached().len() + occupancy.boxes.len() + 1 == occupancy.level.len() {
            return None;
        }
        if self.current > u32::MAX / 2 {
            self.current = 0;
            self.marks.fill(0);
        }
        let (earlier, mut fewest) = (self.current, usize::MAX);
        for seed in occupancy.boxes.iter().flat_map(|&cell| occupancy.level.neighbours(cell)) {
            if occupancy.is_free(seed) && !reach.reaches(seed) && self.marks[usize::from(seed)] <= earlier {
                let pushes =
                    self.grow(occupancy, reach, seed).then(|| self.pushes(occupancy, reach)).flatten();
                if let Some(pushes) = pushes.filter(|&pushes| pushes < fewest) {
                    fewest = pushes;
                    self.barrier.clear();
                    self.barrier
                        .extend(self.members.iter().filter(|&&cell| pushes > 0 && occupancy.has_box(cell)));
                }
            }
        }
        (fewest < usize::MAX).then_some(&self.barrier)
    }

    /// Grows a corral from `seed` until it meets the conditions. Fails if a box can be pushed outwards.
    fn grow(&mut self, occupancy: &Occupancy, reach: &Reachability, seed: Cell) -> bool {
        self.current += 1;
        self.members.clear();
        self.include(seed);
        let (mut filled, mut checked) = (0, 0);
        while checked < self.members.len() {
            // Filling the floor before checking boxes keeps the corral small.
            while let Some(&cell) = self.members.get(filled) {
                if occupancy.is_free(cell) {
                    occupancy.level.neighbours(cell).into_iter().for_each(|beside| self.include(beside));
                }
                filled += 1;
            }
            let cell = self.members[checked];
            checked += 1;
            if occupancy.is_free(cell) {
                continue;
            }
            let around = occupancy.level.neighbours(cell);
            for (from, to) in DIRS.map(|dir| (around[opposite(dir)], around[dir])) {
                if self.is_inside(from)
                    || !occupancy.level.is_live(to)
                    || self.is_inside(to) && occupancy.has_box(to)
                {
                    continue;
                }
                match (reach.reaches(from), reach.reaches(to)) {
                    (true, true) => return false,
                    (true, false) => self.include(to),
                    (false, _) => self.include(from),
                }
            }
        }
        true
    }

    /// The number of pushes into the corral, unless its boxes are exactly on its goals and need not move.
    fn pushes(&self, occupancy: &Occupancy, reach: &Reachability) -> Option<usize> {
        let (mut pushes, mut unfinished) = (0, false);
        for &cell in &self.members {
            unfinished |= occupancy.has_box(cell) != occupancy.level.is_goal(cell);
            let can_push = |&dir: &usize| reach.can_push(occupancy, cell, dir);
            pushes += if occupancy.has_box(cell) { DIRS.into_iter().filter(can_push).count() } else { 0 };
        }
        unfinished.then_some(pushes)
    }

    #[inline(always)]
    fn is_inside(&self, cell: Cell) -> bool {
        cell == WALL || self.marks[usize::from(cell)] == self.current
    }

    #[inline(always)]
    fn include(&mut self, cell: Cell) {
        if !self.is_inside(cell) {
            self.marks[usize::from(cell)] = self.current;
            self.members.push(cell);
        }
    }
}
