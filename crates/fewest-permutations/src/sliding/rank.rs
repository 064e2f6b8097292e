//! The rank of a board, among those that moves can reach.

use fewest::rank::{Permutation, Rank};
use fewest::{Digits, Fingerprint};

use super::rules::{Sliding, TileOrder};

/// The tiles' order without the blank's cell, which a [`Permutation`] of a `Vec` would take for one tile too many.
/// More than 20 tiles have no rank.
type Tiles = [u8; 20];

/// The blank's cell, and then the permutation of the tiles. Two permutations that differ in the first two tiles
/// have adjacent ranks and opposite parity. Only one is reachable, so the rank is halved.
pub struct BoardRank<'a, S> {
    rules: &'a Sliding<'a, S>,
    /// One of the boards that are numbered, and its parity.
    anchor: (&'a S, bool),
    /// In a line, the tiles have only one order.
    permutation: Option<Permutation<Tiles>>,
    orders: u64,
}

impl<'a, S: TileOrder> BoardRank<'a, S> {
    /// `None` if there are too many boards.
    pub fn new(rules: &'a Sliding<'a, S>, anchor: &'a S) -> Option<Self> {
        let permutation = (!rules.shape.is_line()).then(|| Permutation::new(rules.tiles)).transpose().ok()?;
        let orders = permutation.as_ref().map_or(1, |permutation| permutation.count() / 2);
        orders.checked_mul(rules.shape.cells() as u64)?;
        Some(Self { rules, anchor: (anchor, rules.parity(anchor)), permutation, orders })
    }
}

impl<S: TileOrder> Rank for BoardRank<'_, S> {
    type Value = S;

    fn count(&self) -> u64 {
        self.orders * self.rules.shape.cells() as u64
    }

    fn rank(&self, state: &S) -> Option<u64> {
        let order = match &self.permutation {
            Some(permutation) => {
                let mut tiles = Tiles::default();
                (0..self.rules.tiles).for_each(|index| tiles.set_digit(index, state.digit(index)));
                permutation.rank(&tiles).filter(|_| self.rules.parity(state) == self.anchor.1)? / 2
            }
            None => self.rules.are_connected(state, self.anchor.0).then_some(0)?,
        };
        Some(self.rules.blank(state) as u64 * self.orders + order)
    }

    fn unrank(&self, rank: u64) -> S {
        let mut state = self.anchor.0.clone();
        state.set_digit(self.rules.tiles, rank / self.orders);
        if let Some(permutation) = &self.permutation {
            let order = permutation.unrank(rank % self.orders * 2);
            (0..self.rules.tiles).for_each(|index| state.set_digit(index, order.digit(index)));
            if self.rules.parity(&state) != self.anchor.1 {
                [(0, 1), (1, 0)].into_iter().for_each(|(to, from)| state.set_digit(to, order.digit(from)));
            }
        }
        state
    }

    fn fingerprint(&self) -> Option<Fingerprint> {
        Some(Fingerprint::new("boards by blank and half order"))
    }
}

#[cfg(test)]
mod tests {
    use fewest::Space;

    use super::super::board::{Board, Shape};
    use super::super::heuristic::Heuristic;
    use super::*;
    use fewest_puzzle::{Puzzle, Request};

    #[test]
    fn every_shape_that_has_a_rank_round_trips_along_a_walk() {
        let mut random = fastrand::Rng::with_seed(1);
        for (width, height) in (1..=24).flat_map(|width| (1..=24 / width).map(move |height| (width, height)))
        {
            let (goal, request) = (Board::solved(Shape { width, height }), Request::default());
            let heuristic = Heuristic::new(&goal, &request);
            let rules = Sliding::<Vec<u16>>::new(&goal, &goal, &heuristic, &request).unwrap();
            let (anchor, mut state) = (rules.start(), rules.start());
            let board_rank = BoardRank::new(&rules, &anchor);
            assert_eq!(
                board_rank.is_some(),
                goal.shape.is_line() || width * height <= 20,
                "{width}x{height}"
            );
            let Some(board_rank) = board_rank else { continue };
            for _ in 0..200 {
                let rank = board_rank.rank(&state).filter(|&rank| rank < board_rank.count());
                assert_eq!(
                    rank.map(|rank| board_rank.unrank(rank)).as_ref(),
                    Some(&state),
                    "{width}x{height}"
                );
                let mut successors = Vec::new();
                let Ok(()) = rules.moves(&state, &mut |_, after, _| successors.push(after));
                state = random.choice(successors).unwrap_or(state);
            }
        }
    }
}
