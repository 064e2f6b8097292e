//! Distances from one cell to all the others, many times over.
//!
//! With only two step lengths, Dijkstra's algorithm needs no heap: the cells reached by each kind of step
//! arrive in order. That and flat arrays make it several times as fast as a general search.

use fewest::Floor;

use super::gait::{Gait, Step};
use crate::grid::Cell;
use crate::pages;

const UNREACHED: u32 = u32::MAX;

/// Whole lengths for the two kinds of step. Their ratio is below √2, so distances err on the low side.
#[derive(Clone, Copy)]
pub struct Scale {
    pub straight: u32,
    pub diagonal: u32,
}

impl Scale {
    /// Every step counts 1.
    pub const MOVES: Self = Self::new(1, 1);

    pub const fn new(straight: u32, diagonal: u32) -> Self {
        assert!(straight <= diagonal && diagonal * diagonal < 2 * straight * straight);
        Self { straight, diagonal }
    }
}

/// A cell's place is its number in reading order.
pub struct Survey {
    width: u32,
    /// For each cell, a bit for each [`Step`] that it allows.
    steps: Vec<u8>,
    distances: Vec<u32>,
    /// Room for the cells reached by straight steps, and by diagonal ones.
    queues: [Vec<[u32; 2]>; 2],
}

impl Survey {
    /// `None` if the memory is not to be had.
    pub fn new<G: Gait>(floor: &Floor) -> Option<Self> {
        let (width, cells) = (floor.width(), floor.width() as usize * floor.height() as usize);
        let mut steps = pages::zeros::<u8>(cells).ok()?;
        for (y, row) in (0..).zip(steps.chunks_mut(width as usize)) {
            for (x, allowed) in (0..).zip(row) {
                *allowed = G::allowed(floor, (x, y));
            }
        }
        let queues = [pages::zeros(cells + 1).ok()?, pages::zeros(cells + 1).ok()?];
        Some(Self { width, steps, distances: pages::zeros(cells).ok()?, queues })
    }

    pub fn cells(&self) -> usize {
        self.steps.len()
    }

    /// Calls `each(place, cell, distance)` for every cell that `from` reaches, in reading order.
    pub fn measure(&mut self, from: Cell, scale: Scale, mut each: impl FnMut(usize, Cell, u32)) {
        self.spread(from.1 * self.width + from.0, scale);
        let width = self.width as usize;
        for (y, row) in self.distances.chunks(width).enumerate() {
            for (x, &distance) in row.iter().enumerate().filter(|&(_, &distance)| distance != UNREACHED) {
                each(y * width + x, (x as u32, y as u32), distance);
            }
        }
    }

    fn spread(&mut self, from: u32, scale: Scale) {
        let Self { width, steps, distances, queues } = self;
        let (steps, distances) = (&steps[..], &mut distances[..]);
        let offsets =
            Step::ALL.map(|step| step.leads_from((0, 0))).map(|(x, y)| width.wrapping_mul(y).wrapping_add(x));
        distances.fill(UNREACHED);
        distances[from as usize] = 0;
        let [mut straight, mut diagonal] = queues.each_mut().map(|slots| Queue::new(slots));
        straight.push_if(true, [0, from]);
        loop {
            let (nearest_straight, nearest_diagonal) = (straight.head(), diagonal.head());
            let is_diagonal = nearest_diagonal[0] < nearest_straight[0];
            let [distance, place] = if is_diagonal { nearest_diagonal } else { nearest_straight };
            if distance == UNREACHED {
                return;
            }
            straight.taken += usize::from(!is_diagonal);
            diagonal.taken += usize::from(is_diagonal);
            // Which steps are allowed, and which improve, is too hard to predict for branches. So one that
            // is not allowed stays put, and an entry that has been bettered is followed in vain.
            let allowed = steps[place as usize];
            let mut relax = |index: usize, length: u32, queue: &mut Queue<'_>| {
                let next = place.wrapping_add(offsets[index] * u32::from(allowed >> index & 1));
                let known = &mut distances[next as usize];
                queue.push_if(distance + length < *known, [distance + length, next]);
                *known = (distance + length).min(*known);
            };
            (0..4).for_each(|index| relax(index, scale.straight, &mut straight));
            if allowed >> 4 != 0 {
                (4..8).for_each(|index| relax(index, scale.diagonal, &mut diagonal));
            }
        }
    }
}

/// Distances with their places, first in, first out. They rise, so no cell enters twice.
struct Queue<'a> {
    slots: &'a mut [[u32; 2]],
    taken: usize,
    len: usize,
}

impl<'a> Queue<'a> {
    fn new(slots: &'a mut [[u32; 2]]) -> Self {
        Self { slots, taken: 0, len: 0 }
    }

    #[inline(always)]
    fn head(&self) -> [u32; 2] {
        if self.taken < self.len { self.slots[self.taken] } else { [UNREACHED, 0] }
    }

    #[inline(always)]
    fn push_if(&mut self, is_wanted: bool, entry: [u32; 2]) {
        self.slots[self.len] = entry;
        self.len += usize::from(is_wanted);
    }
}
