//! The cost from each cell to a goal, and the way to go, by 0-1 BFS backwards.

use super::Tolls;
use crate::grid::{Cell, Direction};
use crate::guide::Patience;

/// The cost of a cell that has no sign yet.
const UNSIGNED: u32 = u32::MAX >> 2;

/// Signs for every cell that is no dearer than the start.
pub struct Signposts {
    /// For each cell: its cost, then two bits for a direction.
    signs: Vec<u32>,
    /// Every cost below this is final, and the other cells cost this much or more.
    horizon: u32,
}

/// A list with room for every cell, so that it grows without a branch.
struct Pending {
    cells: Vec<u32>,
    len: usize,
}

impl Signposts {
    /// The signs, and two lists while they are put up.
    pub const BYTES_EACH: usize = 3 * size_of::<u32>();

    pub fn new(tolls: &Tolls, patience: &Patience) -> Option<Self> {
        let area = tolls.cells.len();
        let (mut signs, mut layer, mut dearer) =
            (vec![u32::MAX; area], Pending::new(area), Pending::new(area));
        for &goal in &tolls.goals {
            signs[tolls.index(goal)] = 0;
            layer.push_if(true, tolls.index(goal));
        }
        let mut cost = 0;
        while layer.len > 0 && cost <= signs[tolls.index(tolls.start)] >> 2 && cost + 1 < UNSIGNED {
            let mut done = 0;
            while done < layer.len {
                patience.check(done + cost as usize)?;
                let index = layer.cells[done];
                done += 1;
                if signs[index as usize] >> 2 < cost {
                    continue;
                }
                let cell: Cell = (index % tolls.width, index / tolls.width);
                tolls.arrivals(cell, |from, direction, toll| {
                    let (from, offer) = (tolls.index(from), cost + toll);
                    let is_better = offer < signs[from] >> 2;
                    // On a random map no branch here could be predicted.
                    signs[from] = std::hint::select_unpredictable(
                        is_better,
                        offer << 2 | direction as u32,
                        signs[from],
                    );
                    layer.push_if(is_better & (toll == 0), from);
                    dearer.push_if(is_better & (toll == 1), from);
                });
            }
            layer.len = 0;
            std::mem::swap(&mut layer, &mut dearer);
            cost += 1;
        }
        Some(Self { signs, horizon: cost })
    }

    /// A lower bound on the cost from a cell, which is exact along every cheapest path from the start.
    #[inline(always)]
    pub fn cost(&self, index: usize) -> u32 {
        (self.signs[index] >> 2).min(self.horizon)
    }

    /// The step to try first.
    #[inline(always)]
    pub fn direction(&self, index: usize) -> Direction {
        Direction::ALL[self.signs[index] as usize & 3]
    }
}

impl Pending {
    fn new(area: usize) -> Self {
        Self { cells: vec![0; area + 1], len: 0 }
    }

    #[inline(always)]
    fn push_if(&mut self, condition: bool, index: usize) {
        self.cells[self.len] = index as u32;
        self.len += usize::from(condition);
    }
}
