//! A position spread out over the cells, to work on.

use super::level::{Cell, Level, WALL, Way, opposite};
use super::position::{Position, Words};

const BLOCKED: u16 = 0;
const UNREACHED: u16 = u16::MAX;

/// The boxes on a level's floor.
pub struct Room<'a> {
    pub level: &'a Level,
    pub boxes: Vec<Cell>,
    /// For each cell, whether it has a wall or a box.
    blocked: Vec<bool>,
}

impl<'a> Room<'a> {
    pub fn new(level: &'a Level) -> Self {
        let mut blocked = vec![false; level.len()];
        blocked[usize::from(WALL)] = true;
        Self { level, boxes: Vec::new(), blocked }
    }

    #[inline(always)]
    pub fn arrange(&mut self, position: &Position<impl Words>) {
        let Self { boxes, blocked, .. } = self;
        let blocked = &mut blocked[..];
        boxes.iter().for_each(|&cell| blocked[usize::from(cell)] = false);
        boxes.clear();
        position.for_each_box(|cell| {
            boxes.push(cell);
            blocked[usize::from(cell)] = true;
        });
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

    /// Whether the free cells beside `cell` are joined round it, so that a box there parts nothing.
    #[inline(always)]
    pub fn is_skirted(&self, cell: Cell) -> bool {
        let around = self.level.around(cell);
        let joined = |(upright, across): (usize, usize)| {
            let corner = self.level.around(around[upright])[across];
            u8::from(self.is_free(around[upright]) & self.is_free(around[across]) & self.is_free(corner))
        };
        let sides: u8 = around.map(|side| u8::from(self.is_free(side))).iter().sum();
        sides <= 1 + [(0, 2), (0, 3), (1, 2), (1, 3)].map(joined).iter().sum::<u8>()
    }

    /// Moves `boxes[index]` to a free cell.
    #[inline(always)]
    pub fn shift(&mut self, index: usize, to: Cell) {
        let from = std::mem::replace(&mut self.boxes[index], to);
        self.blocked.swap(from.into(), to.into());
    }
}

/// Where the player can walk without pushing, and how far it is.
pub struct Walk {
    /// For each cell, the steps to it plus one, or `BLOCKED`, or `UNREACHED`.
    cells: Vec<u16>,
    queue: Vec<Cell>,
    reached: usize,
    /// If there are at most 64 cells, the neighbours of each as a set.
    small: Option<[u64; 64]>,
}

impl Walk {
    pub fn new(level: &Level) -> Self {
        let around = |cell: usize| level.around(cell as Cell).iter().fold(0, |set, next| set | 1 << next);
        let small = (level.len() <= 64).then(|| std::array::from_fn(|cell| around(cell % level.len())));
        Self { cells: vec![BLOCKED; level.len()], queue: vec![WALL; level.len() + 1], reached: 0, small }
    }

    /// A breadth-first search, with no branch on what each step finds.
    pub fn spread(&mut self, room: &Room, from: Cell) {
        let (cells, queue) = (&mut self.cells[..], &mut self.queue[..]);
        for (cell, &blocked) in cells.iter_mut().zip(&room.blocked) {
            *cell = if blocked { BLOCKED } else { UNREACHED };
        }
        if let Some(neighbours) = &self.small {
            let mut closed = room.boxes.iter().fold(1 << WALL, |closed, cell| closed | 1 << cell);
            let (mut ring, mut steps, mut reached) = (1u64 << from, 1, 0);
            while ring != 0 {
                let mut next = 0;
                closed |= ring;
                while ring != 0 {
                    let cell = ring.trailing_zeros() as usize % 64;
                    (cells[cell], queue[reached]) = (steps, cell as Cell);
                    (next, ring, reached) = (next | neighbours[cell], ring & (ring - 1), reached + 1);
                }
                (ring, steps) = (next & !closed, steps + 1);
            }
            self.reached = reached;
            return;
        }
        (cells[usize::from(from)], queue[0]) = (1, from);
        let (mut next, mut reached) = (0, 1);
        while next < reached {
            let further = cells[usize::from(queue[next])] + 1;
            for neighbour in room.level.around(queue[next]) {
                let known = &mut cells[usize::from(neighbour)];
                queue[reached] = neighbour;
                reached += usize::from(*known == UNREACHED);
                *known = further.min(*known);
            }
            next += 1;
        }
        self.reached = reached;
    }

    #[inline(always)]
    pub fn reaches(&self, cell: Cell) -> bool {
        self.steps_to(cell).is_some()
    }

    #[inline(always)]
    pub fn steps_to(&self, cell: Cell) -> Option<u32> {
        let steps = self.cells[usize::from(cell)].wrapping_sub(1);
        (steps < UNREACHED - 1).then_some(steps.into())
    }

    /// Whether the player can get behind the box on `cell` and push it to a free, live cell. It has no branch.
    #[inline(always)]
    pub fn can_push(&self, room: &Room, cell: Cell, way: Way) -> bool {
        let around = room.level.around(cell);
        self.reaches(around[opposite(way)]) & room.level.is_live(around[way]) & room.is_free(around[way])
    }

    pub fn reached(&self) -> &[Cell] {
        &self.queue[..self.reached]
    }
}
