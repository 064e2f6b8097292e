//! Fenced-off areas that have to be opened first.
//!
//! A corral is some floor that the player cannot reach, with every box beside it and perhaps more. Suppose
//! one of its boxes must move at some time, and that whichever push moves one first leads into the corral
//! and can be made now. That push gets in the way of nothing outside, so it can be made at once at no cost
//! in pushes, and no other push need be tried. If there is no such push, the position is lost.

use super::level::{Cell, Level, WALL, WAYS, opposite};
use super::room::{Room, Walk};

pub struct Corrals {
    /// For each cell, the last corral to include it.
    marks: Vec<u32>,
    current: u32,
    members: Vec<Cell>,
    /// The boxes of the corral with the fewest pushes.
    fence: Vec<Cell>,
}

impl Corrals {
    pub fn new(level: &Level) -> Self {
        Self { marks: vec![0; level.len()], current: 0, members: Vec::new(), fence: Vec::new() }
    }

    /// The only boxes worth pushing, if there is such a corral. There are none if the position is lost.
    pub fn fence(&mut self, room: &Room, walk: &Walk) -> Option<&[Cell]> {
        if walk.reached().len() + room.boxes.len() + 1 == room.level.len() {
            return None;
        }
        if self.current > u32::MAX / 2 {
            self.current = 0;
            self.marks.fill(0);
        }
        let (earlier, mut fewest) = (self.current, usize::MAX);
        for seed in room.boxes.iter().flat_map(|&cell| room.level.around(cell)) {
            if room.is_free(seed) && !walk.reaches(seed) && self.marks[usize::from(seed)] <= earlier {
                let pushes = self.grow(room, walk, seed).then(|| self.pushes(room, walk)).flatten();
                if let Some(pushes) = pushes.filter(|&pushes| pushes < fewest) {
                    fewest = pushes;
                    self.fence.clear();
                    self.fence.extend(self.members.iter().filter(|&&cell| pushes > 0 && room.has_box(cell)));
                }
            }
        }
        (fewest < usize::MAX).then_some(&self.fence)
    }

    /// Takes in whatever stands in the way of the conditions. Fails if a box can be pushed outwards.
    fn grow(&mut self, room: &Room, walk: &Walk, seed: Cell) -> bool {
        self.current += 1;
        self.members.clear();
        self.include(seed);
        let (mut spread, mut checked) = (0, 0);
        while checked < self.members.len() {
            // All of the floor comes first, so that less is taken in needlessly.
            while let Some(&cell) = self.members.get(spread) {
                if room.is_free(cell) {
                    room.level.around(cell).into_iter().for_each(|beside| self.include(beside));
                }
                spread += 1;
            }
            let cell = self.members[checked];
            checked += 1;
            if room.is_free(cell) {
                continue;
            }
            let around = room.level.around(cell);
            for (from, to) in WAYS.map(|way| (around[opposite(way)], around[way])) {
                if self.is_inside(from) || !room.level.is_live(to) || self.is_inside(to) && room.has_box(to) {
                    continue;
                }
                match (walk.reaches(from), walk.reaches(to)) {
                    (true, true) => return false,
                    (true, false) => self.include(to),
                    (false, _) => self.include(from),
                }
            }
        }
        true
    }

    /// The number of pushes into the corral, unless it is finished and may stay as it is.
    fn pushes(&self, room: &Room, walk: &Walk) -> Option<usize> {
        let (mut pushes, mut unfinished) = (0, false);
        for &cell in &self.members {
            unfinished |= room.has_box(cell) != room.level.is_goal(cell);
            let can_push = |&way: &usize| walk.can_push(room, cell, way);
            pushes += if room.has_box(cell) { WAYS.into_iter().filter(can_push).count() } else { 0 };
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
