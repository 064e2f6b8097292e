//! The shortest tour of each set of coins, by Held and Karp's recurrence.

use fewest::Limits;

use crate::grid::board::{Board, CellId};

/// Each further coin doubles the table, which is 80 MiB at this size.
pub const MOST_TOURED: usize = 20;
/// The limits are polled once for this many sets.
const POLL_INTERVAL: usize = 1 << 12;

/// A length for each coin that a tour may begin at.
type Row = [u32; MOST_TOURED];

/// An admissible heuristic. It is exact once the table covers all the coins that are left.
pub struct Tours {
    coins: Vec<CellId>,
    /// The distances from every cell to each coin.
    to_coin: Vec<Vec<u32>>,
    to_goal: Vec<u32>,
    /// For each set of the first coins, the shortest walk from each coin through that set to a goal.
    rows: Vec<Row>,
}

impl Tours {
    pub fn bytes(board: &Board, coins: usize, toured: usize) -> usize {
        board.distance_bytes(coins + 1) + (size_of::<Row>() << toured)
    }

    /// Covers the first `toured` of the coins. All of them, and a goal, must be on the board.
    pub fn new(board: &Board, coins: &[CellId], toured: usize, limits: &Limits) -> Option<Self> {
        let to_goal = board.distances(board.goals(), limits)?;
        let to_coin: Vec<_> =
            coins.iter().map(|&coin| board.distances([coin], limits)).collect::<Option<_>>()?;
        let at_coins = |distances: &Vec<u32>| -> Row {
            std::array::from_fn(|coin| coins.get(coin).map_or(0, |&id| distances[id as usize]))
        };
        let between: Vec<Row> = to_coin.iter().map(at_coins).collect();
        let mut rows = Vec::new();
        rows.try_reserve_exact(1 << toured).ok()?;
        rows.push(at_coins(&to_goal));
        for set in 1..1usize << toured {
            if set.is_multiple_of(POLL_INTERVAL) {
                limits.check().ok()?;
            }
            let mut row = [u32::MAX; MOST_TOURED];
            for first in members(set as u64) {
                let rest = rows[set ^ 1 << first][first];
                row.iter_mut().zip(&between[first]).for_each(|(best, walk)| *best = (walk + rest).min(*best));
            }
            rows.push(row);
        }
        Some(Self { coins: coins.to_vec(), to_coin, to_goal, rows })
    }

    /// The maximum of the best tour of the covered coins in `left`, and the path to a goal by way of each other one.
    #[inline]
    pub fn bound(&self, id: CellId, left: u64) -> u32 {
        let (id, set) = (id as usize, left as usize & (self.rows.len() - 1));
        let tours =
            members(set as u64).map(|first| self.to_coin[first][id] + self.rows[set ^ 1 << first][first]);
        let detours = members(left ^ set as u64)
            .map(|coin| self.to_coin[coin][id] + self.to_goal[self.coins[coin] as usize]);
        detours.fold(tours.min().unwrap_or(self.to_goal[id]), u32::max)
    }
}

/// The indices of the bits that are set.
#[inline(always)]
fn members(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = set.trailing_zeros() as usize;
        set &= set.checked_sub(1)?;
        Some(lowest)
    })
}
