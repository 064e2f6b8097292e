//! Minimum-cost perfect matching of boxes to goals, by the Hungarian method.

/// A row's cost for a column that it cannot have.
pub const NEVER: u16 = u16::MAX;

/// Above any sum of real costs.
const INFINITE: i32 = 1 << 28;
const NONE: u32 = u32::MAX;

/// Updates its last matching. Successive positions differ by a box or two, and each box that differs
/// takes O(n²) at worst, where starting afresh takes O(n³).
#[derive(Default)]
pub struct Matching {
    /// For each column, its row, or `NONE`.
    rows: Vec<u32>,
    /// For each column, its dual variable: added to its costs, it makes each row's own column its cheapest.
    potentials: Vec<i32>,
    distances: Vec<i32>,
    /// For each column, the one before it on the path, or `NONE`.
    before: Vec<u32>,
    /// Zero for a column whose distance may still fall, and otherwise all ones but the sign.
    settled: Vec<i32>,
    unmatched: Vec<u32>,
}

impl Matching {
    pub fn reset(&mut self) {
        self.rows.clear();
    }

    /// The dual variable of each column.
    pub fn into_duals(self) -> Vec<i32> {
        self.potentials
    }

    /// The least total, or `None` if there is no perfect matching. `rows` are distinct indices into `table`,
    /// whose rows are `rows.len()` wide. The table must be that of the last call, unless `reset` was called.
    #[inline(always)]
    pub fn min_cost(&mut self, table: &[u16], rows: &[u32]) -> Option<u32> {
        let size = rows.len();
        // Potentials only rise, so they are reset before they can overflow.
        if self.rows.len() != size || self.potentials.iter().any(|&potential| potential > 1 << 24) {
            self.rows = vec![NONE; size];
            [&mut self.potentials, &mut self.distances, &mut self.settled].into_iter().for_each(|list| {
                list.clear();
                list.resize(size, 0);
            });
            self.before.resize(size, NONE);
        }
        self.unmatched.clear();
        self.unmatched.extend(
            rows.iter().filter(|row| !self.rows.iter().fold(false, |any, matched| any | (matched == *row))),
        );
        for matched in &mut self.rows {
            if !rows.iter().fold(false, |any, row| any | (row == matched)) {
                *matched = NONE;
            }
        }
        while let Some(row) = self.unmatched.pop() {
            self.augment(table, row)?;
        }
        Some(
            self.rows
                .iter()
                .enumerate()
                .map(|(column, &row)| u32::from(table[row as usize * size + column]))
                .sum(),
        )
    }

    /// Matches `new` along a shortest augmenting path, by Dijkstra's method.
    #[inline(always)]
    fn augment(&mut self, table: &[u16], new: u32) -> Option<()> {
        let size = self.rows.len();
        let (potentials, distances) = (&mut self.potentials[..size], &mut self.distances[..size]);
        let (before, settled) = (&mut self.before[..size], &mut self.settled[..size]);
        distances.fill(INFINITE);
        settled.fill(0);
        let (mut row, mut column, mut offset) = (new, NONE, 0);
        let length = loop {
            let (costs, mut nearest) = (&table[row as usize * size..][..size], i32::MAX);
            for at in 0..size {
                let distance = if costs[at] == NEVER {
                    INFINITE
                } else {
                    offset + i32::from(costs[at]) + potentials[at]
                };
                let nearer = distance < distances[at];
                before[at] = if nearer { column } else { before[at] };
                distances[at] = distances[at].min(distance);
                nearest = nearest.min(distances[at] | settled[at]);
            }
            if nearest >= INFINITE {
                return None;
            }
            // Of equally near columns, a free one ends the search.
            let near = (0..size).filter(|&at| distances[at] | settled[at] == nearest);
            let at = near.min_by_key(|&at| self.rows[at] != NONE)?;
            (column, row, settled[at]) = (at as u32, self.rows[at], i32::MAX);
            if row == NONE {
                break nearest;
            }
            offset = nearest - i32::from(table[row as usize * size + at]) - potentials[at];
        };
        for at in 0..size {
            potentials[at] += (length - distances[at]) & settled[at];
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
            assert_eq!(matching.min_cost(&table, &rows), naive(&table, size, &rows, 0));
        }
    }
}
