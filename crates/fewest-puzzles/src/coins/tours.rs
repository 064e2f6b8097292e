//! The shortest tour of each set of coins, by Held and Karp's recurrence.

use crate::grid::board::{Board, FAR, Spot};
use crate::guide::Patience;

/// Each further coin doubles the table, which is 80 MiB at this size.
pub const MOST_TOURED: usize = 20;

/// A length for each coin that a tour may begin at.
type Row = [u32; MOST_TOURED];

/// A bound on the walk that is left. It is exact once all the coins left are among those toured.
pub struct Tours {
    coins: Vec<Spot>,
    /// The distances from every spot to each coin.
    to_coin: Vec<Vec<u32>>,
    to_goal: Vec<u32>,
    /// For each set of the first coins, the shortest walk from each coin through that set to a goal.
    rows: Vec<Row>,
}

impl Tours {
    pub fn bytes(board: &Board, coins: usize, toured: usize) -> usize {
        board.distance_bytes(coins + 1) + (size_of::<Row>() << toured)
    }

    /// Tours the first `toured` of the coins. All of them, and a goal, must be on the board.
    pub fn new(board: &Board, coins: &[Spot], toured: usize, patience: &Patience) -> Option<Self> {
        let to_goal = board.distances(board.goals(), patience)?;
        let to_coin: Vec<_> =
            coins.iter().map(|&coin| board.distances([coin], patience)).collect::<Option<_>>()?;
        let at_coins = |distances: &Vec<u32>| -> Row {
            std::array::from_fn(|coin| coins.get(coin).map_or(0, |&spot| distances[spot as usize]))
        };
        let between: Vec<Row> = to_coin.iter().map(at_coins).collect();
        let mut rows = Vec::new();
        rows.try_reserve_exact(1 << toured).ok()?;
        rows.push(at_coins(&to_goal));
        for set in 1..1 << toured {
            patience.check(set)?;
            let mut row = [FAR; MOST_TOURED];
            for first in members(set as u64) {
                let rest = rows[set ^ 1 << first][first];
                row.iter_mut().zip(&between[first]).for_each(|(best, walk)| *best = (walk + rest).min(*best));
            }
            rows.push(row);
        }
        Some(Self { coins: coins.to_vec(), to_coin, to_goal, rows })
    }

    /// The longest of the tour of those coins in `left` that the table covers, and the detour to each other.
    #[inline]
    pub fn bound(&self, spot: Spot, left: u64) -> u32 {
        let (spot, set) = (spot as usize, left as usize & (self.rows.len() - 1));
        let tours =
            members(set as u64).map(|first| self.to_coin[first][spot] + self.rows[set ^ 1 << first][first]);
        let detours = members(left ^ set as u64)
            .map(|coin| self.to_coin[coin][spot] + self.to_goal[self.coins[coin] as usize]);
        detours.fold(tours.min().unwrap_or(self.to_goal[spot]), u32::max)
    }
}

/// The places of the bits that are set.
#[inline(always)]
fn members(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = set.trailing_zeros() as usize;
        set &= set.checked_sub(1)?;
        Some(lowest)
    })
}
