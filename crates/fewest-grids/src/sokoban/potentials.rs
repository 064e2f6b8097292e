//! The duals of the start's matching, which make the costs of separate boxes add up.
//!
//! Each goal has a price, and a box's *potential* is the least sum of a goal's distance and its price. A push
//! lowers a potential by at most 1, and its *reduced cost* is what it falls short of that. Any solution takes at
//! least the potentials, less the prices, plus the reduced costs of its pushes.

use super::level::{Cell, Level};
use super::matching::{Matching, NEVER};
use super::position::Position;
use super::push_distances::PushDistances;

pub struct Potentials {
    distances: PushDistances,
    /// For each goal, in the level's order. The farther it is from the boxes, the less.
    pub prices: Vec<i32>,
    /// For each row of `distances`, unless it reaches no goal.
    of_rows: Vec<Option<i32>>,
}

impl Potentials {
    /// The level must have a box. If its boxes have no matching the prices are poor, but any prices are sound.
    pub fn new(level: &Level) -> Self {
        let (distances, mut matching) = (PushDistances::new(level, &[], true), Matching::default());
        let rows = Vec::from_iter(level.boxes.iter().map(|&cell| distances.row(cell, level.player)));
        matching.min_cost(&distances.pushes, &rows);
        let prices = matching.into_duals();
        let potential = |row: &[u16]| {
            let goals = row.iter().zip(&prices).filter(|&(&pushes, _)| pushes != NEVER);
            goals.map(|(&pushes, price)| i32::from(pushes) + price).min()
        };
        let of_rows = distances.pushes.chunks_exact(prices.len()).map(potential).collect();
        Self { distances, prices, of_rows }
    }

    /// The pushes from `position` if none has a reduced cost, or `None` if a box can reach no goal.
    pub fn base(&self, position: Position<&[u64]>) -> Option<i32> {
        let mut sum = Some(-self.prices.iter().sum::<i32>());
        position.for_each_box(|cell| sum = sum.and_then(|sum| Some(sum + self.of(cell, position.player())?)));
        sum
    }

    /// That of a push by a player who starts on `player`, or `None` if the box can then reach no goal.
    #[inline]
    pub fn reduced_cost(&self, player: Cell, from: Cell, to: Cell) -> Option<u32> {
        Some((1 + self.of(to, from)? - self.of(from, player)?) as u32)
    }

    /// The pushes that a lone box needs to reach the goal with this index.
    #[inline]
    pub fn distance(&self, cell: Cell, player: Cell, goal: usize) -> u16 {
        self.distances.pushes[self.distances.row(cell, player) as usize * self.prices.len() + goal]
    }

    pub fn bytes(&self) -> usize {
        self.distances.bytes() + size_of_val(&self.of_rows[..])
    }

    #[inline]
    fn of(&self, cell: Cell, player: Cell) -> Option<i32> {
        self.of_rows[self.distances.row(cell, player) as usize]
    }
}
