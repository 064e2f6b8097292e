//! The cheapest way to give each box a goal of its own, by the Hungarian method.

/// A row's cost for a column that it cannot have.
pub const NEVER: u16 = u16::MAX;

/// Above any sum of real costs.
const HUGE: i32 = 1 << 28;
const NONE: u32 = u32::MAX;

/// Keeps its last answer. Positions asked about in turn differ by a box or two, and each box that differs
/// takes O(n²) at worst, where starting afresh takes O(n³).
#[derive(Default)]
pub struct Matching {
    /// For each column, its row, or `NONE`.
    rows: Vec<u32>,
    /// For each column, what is added to its costs so that each row's own column is its cheapest.
    prices: Vec<i32>,
    distances: Vec<i32>,
    /// For each column, the one before it on the path, or `NONE`.
    before: Vec<u32>,
    /// Zero for a column whose distance may still fall, and otherwise all ones but the sign.
    settled: Vec<i32>,
    unplaced: Vec<u32>,
}

impl Matching {
    pub fn forget(&mut self) {
        self.rows.clear();
    }

    /// The least total, or `None` if some row must go without. `rows` are distinct indices into `table`,
    /// whose rows are `rows.len()` wide. The table must be that of the last call, unless it was forgotten.
    #[inline(always)]
    pub fn least(&mut self, table: &[u16], rows: &[u32]) -> Option<u32> {
        let size = rows.len();
        // Prices only rise, so now and then they start again.
        if self.rows.len() != size || self.prices.iter().any(|&price| price > 1 << 24) {
            self.rows = vec![NONE; size];
            [&mut self.prices, &mut self.distances, &mut self.settled].into_iter().for_each(|list| {
                list.clear();
                list.resize(size, 0);
            });
            self.before.resize(size, NONE);
        }
        self.unplaced.clear();
        self.unplaced.extend(
            rows.iter().filter(|row| !self.rows.iter().fold(false, |any, placed| any | (placed == *row))),
        );
        for placed in &mut self.rows {
            if !rows.iter().fold(false, |any, row| any | (row == placed)) {
                *placed = NONE;
            }
        }
        while let Some(row) = self.unplaced.pop() {
            self.place(table, row)?;
        }
        Some(
            self.rows
                .iter()
                .enumerate()
                .map(|(column, &row)| u32::from(table[row as usize * size + column]))
                .sum(),
        )
    }

    /// Finds the cheapest chain of displacements that ends in a free column, by Dijkstra's method.
    #[inline(always)]
    fn place(&mut self, table: &[u16], new: u32) -> Option<()> {
        let size = self.rows.len();
        let (prices, distances) = (&mut self.prices[..size], &mut self.distances[..size]);
        let (before, settled) = (&mut self.before[..size], &mut self.settled[..size]);
        distances.fill(HUGE);
        settled.fill(0);
        let (mut row, mut column, mut offset) = (new, NONE, 0);
        let length = loop {
            let (costs, mut nearest) = (&table[row as usize * size..][..size], i32::MAX);
            for at in 0..size {
                let distance =
                    if costs[at] == NEVER { HUGE } else { offset + i32::from(costs[at]) + prices[at] };
                let nearer = distance < distances[at];
                before[at] = if nearer { column } else { before[at] };
                distances[at] = distances[at].min(distance);
                nearest = nearest.min(distances[at] | settled[at]);
            }
            if nearest >= HUGE {
                return None;
            }
            // Of equally near columns, a free one ends the search.
            let near = (0..size).filter(|&at| distances[at] | settled[at] == nearest);
            let at = near.min_by_key(|&at| self.rows[at] != NONE)?;
            (column, row, settled[at]) = (at as u32, self.rows[at], i32::MAX);
            if row == NONE {
                break nearest;
            }
            offset = nearest - i32::from(table[row as usize * size + at]) - prices[at];
        };
        for at in 0..size {
            prices[at] += (length - distances[at]) & settled[at];
        }
        while column != NONE {
            let previous = before[column as usize];
            self.rows[column as usize] = if previous == NONE { new } else { self.rows[previous as usize] };
            column = previous;
        }
        Some(())
    }
}

#[test]
fn a_run_of_answers_agrees_with_trying_every_assignment() {
    fn naive(table: &[u16], size: usize, rows: &[u32], taken: u32) -> Option<u32> {
        let Some((&row, rest)) = rows.split_first() else { return Some(0) };
        let costs = (0..size).map(|column| (column, table[row as usize * size + column]));
        let open = costs.filter(|&(column, cost)| taken >> column & 1 == 0 && cost != NEVER);
        open.filter_map(|(column, cost)| {
            Some(naive(table, size, rest, taken | 1 << column)? + u32::from(cost))
        })
        .min()
    }
    let mut rng = fastrand::Rng::with_seed(1);
    for size in (0..7).cycle().take(140) {
        let table: Vec<u16> =
            (0..12 * size).map(|_| if rng.u8(..3) == 0 { NEVER } else { rng.u16(..9) }).collect();
        let mut matching = Matching::default();
        for _ in 0..50 {
            let rows = rng.choose_multiple(0..12, size);
            assert_eq!(matching.least(&table, &rows), naive(&table, size, &rows, 0));
        }
    }
}
