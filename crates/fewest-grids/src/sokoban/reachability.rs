//! The player's moves between pushes.

use super::level::{Cell, Dir, Level, WALL, opposite};
use super::occupancy::{Occupancy, bit};

const BLOCKED: u16 = 0;
const UNREACHED: u16 = u16::MAX;

/// Where the player can walk without pushing, and how far it is.
pub struct Reachability {
    /// For each cell, the steps to it plus one, or `BLOCKED`, or `UNREACHED`.
    cells: Vec<u16>,
    queue: Vec<Cell>,
    reached: usize,
    /// If there are at most 64 cells, the neighbours of each as a set.
    small: Option<[u64; 64]>,
}

impl Reachability {
    pub fn new(level: &Level) -> Self {
        let neighbours = |index: usize| {
            let around = level.neighbours(((index + 1) % level.len()) as Cell);
            around.into_iter().filter(|&next| next != WALL).fold(0, |set, next| set | bit(next))
        };
        let small = (level.last_cell() <= 64).then(|| std::array::from_fn(neighbours));
        Self { cells: vec![BLOCKED; level.len()], queue: vec![WALL; level.len() + 1], reached: 0, small }
    }

    /// A breadth-first search, with no branch on what each step finds.
    pub fn flood_fill(&mut self, occupancy: &Occupancy, from: Cell) {
        let (cells, queue) = (&mut self.cells[..], &mut self.queue[..]);
        for (cell, &blocked) in cells.iter_mut().zip(occupancy.blocked()) {
            *cell = if blocked { BLOCKED } else { UNREACHED };
        }
        if let Some(neighbours) = &self.small {
            let mut closed = occupancy.set();
            let (mut layer, mut steps, mut reached) = (bit(from), 1, 0);
            while layer != 0 {
                let mut next = 0;
                closed |= layer;
                while layer != 0 {
                    let index = layer.trailing_zeros() as usize % 64;
                    (cells[index + 1], queue[reached]) = (steps, index as Cell + 1);
                    (next, layer, reached) = (next | neighbours[index], layer & (layer - 1), reached + 1);
                }
                (layer, steps) = (next & !closed, steps + 1);
            }
            self.reached = reached;
            return;
        }
        (cells[usize::from(from)], queue[0]) = (1, from);
        let (mut next, mut reached) = (0, 1);
        while next < reached {
            let further = cells[usize::from(queue[next])] + 1;
            for neighbour in occupancy.level.neighbours(queue[next]) {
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
    pub fn can_push(&self, occupancy: &Occupancy, cell: Cell, dir: Dir) -> bool {
        let around = occupancy.level.neighbours(cell);
        self.reaches(around[opposite(dir)])
            & occupancy.level.is_live(around[dir])
            & occupancy.is_free(around[dir])
    }

    /// The least cell reached, which stands for them all.
    #[inline]
    pub fn least(&self) -> Cell {
        self.reached().iter().fold(Cell::MAX, |least, &cell| least.min(cell))
    }

    pub fn reached(&self) -> &[Cell] {
        &self.queue[..self.reached]
    }
}
