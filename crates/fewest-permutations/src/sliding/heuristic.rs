//! Chooses the pattern databases for one goal. Each tier is built once the searches have cost about as much as
//! building it would.

use std::sync::OnceLock;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use fewest_puzzle::Request;
use fewest_puzzle::heuristic_table::table_budget;

use super::board::{Board, Shape};
use super::partition::partition;
use super::pattern_databases::PatternDatabases;

/// Past this, the indices of a board's patterns do not fit in 128 bits together.
pub const MAX_CELLS: usize = 25;
/// The tiles in a pattern, from the weakest databases to the strongest. Lone tiles give the Manhattan distance.
const SIZES: [usize; 3] = [1, 5, 6];

pub struct Heuristic {
    pub shape: Shape,
    blank: usize,
    /// The tiers that fit in memory, weakest first.
    tiers: Vec<Tier>,
    /// The bytes left for the search that fills a database.
    spare: usize,
    /// The nodes that the searches have visited.
    pub effort: AtomicU64,
}

struct Tier {
    groups: Vec<Vec<usize>>,
    bytes: usize,
    /// The time to build it, in IDA* nodes.
    build_cost: u64,
    /// `Some(None)` if building met a limit. It is not tried again.
    databases: OnceLock<Option<PatternDatabases>>,
}

impl Heuristic {
    pub fn new(goal: &Board, request: &Request) -> Self {
        let (shape, blank, cells) = (goal.shape, goal.blank(), goal.shape.cells());
        let (mut tiers, mut held) = (Vec::new(), 0);
        for size in SIZES
            .into_iter()
            .filter(|&size| (2..=MAX_CELLS).contains(&cells) && (size == 1 || !shape.is_line()))
        {
            let groups = partition(shape, blank, size);
            let bytes = PatternDatabases::bytes(shape, &groups);
            let placings =
                |group: &Vec<usize>| (0..group.len()).map(|placed| (cells - placed) as u64).product::<u64>();
            let build_cost = if size == 1 { 0 } else { groups.iter().map(placings).sum() };
            if size == 1 || held + bytes <= table_budget(request, 0) {
                tiers.push(Tier { groups, bytes, build_cost, databases: OnceLock::new() });
                held += bytes;
            }
        }
        Self { shape, blank, tiers, spare: request.memory.saturating_sub(held), effort: AtomicU64::new(0) }
    }

    /// The memory reserved for all the tiers.
    pub fn bytes(&self) -> usize {
        self.tiers.iter().map(|tier| tier.bytes).sum()
    }

    /// Builds the strongest tier that costs no more than the nodes visited so far plus `forecast`.
    pub fn prepare(&self, forecast: u64) {
        let effort = self.effort.load(Relaxed).saturating_add(forecast);
        for tier in
            self.tiers.iter().rev().filter(|tier| tier.databases.get().is_some() || tier.build_cost <= effort)
        {
            if tier
                .databases
                .get_or_init(|| PatternDatabases::build((self.shape, self.blank), &tier.groups, self.spare))
                .is_some()
            {
                return;
            }
        }
    }

    /// The strongest tier that has been built.
    pub fn strongest(&self) -> Option<&PatternDatabases> {
        self.tiers.iter().rev().find_map(|tier| tier.databases.get()?.as_ref())
    }
}

#[cfg(test)]
mod tests {
    use std::collections::{HashMap, HashSet, VecDeque};

    use super::*;
    use crate::sliding::partition::reflection;
    use fewest_puzzle::Direction;

    /// The fewest moves of the tiles with these homes, for each placing of them, by 0-1 BFS with the blank.
    fn naive(shape: Shape, blank: usize, homes: &[usize]) -> HashMap<Vec<usize>, u16> {
        let (mut settled, mut queue) = (HashSet::new(), VecDeque::from([(homes.to_vec(), blank, 0)]));
        let mut least = HashMap::new();
        while let Some((cells, blank, cost)) = queue.pop_front() {
            if !settled.insert((cells.clone(), blank)) {
                continue;
            }
            least.entry(cells.clone()).or_insert(cost);
            for next in Direction::ALL.into_iter().filter_map(|direction| shape.step(blank, direction)) {
                let moved = Vec::from_iter(cells.iter().map(|&cell| if cell == next { blank } else { cell }));
                if moved == cells {
                    queue.push_front((moved, next, cost))
                } else {
                    queue.push_back((moved, next, cost + 1))
                }
            }
        }
        least
    }

    #[test]
    fn lookups_along_a_walk_are_sums_of_plain_searches() {
        for (width, height, blank, forecast) in
            [(3, 3, 8, u64::MAX), (3, 3, 2, 20_000), (3, 3, 1, 0), (2, 4, 3, u64::MAX), (5, 2, 7, 50_000)]
        {
            let (shape, request) = (Shape { width, height }, Request::default());
            let mut goal = Board::solved(shape);
            goal.tiles.swap(blank, shape.cells() - 1);
            let heuristic = Heuristic::new(&goal, &request);
            heuristic.prepare(forecast);
            let (databases, mirror) = (heuristic.strongest().unwrap(), reflection(shape, blank));
            let groups = &heuristic.tiers.iter().find(|tier| tier.databases.get().is_some()).unwrap().groups;
            let tables = Vec::from_iter(groups.iter().map(|homes| naive(shape, blank, homes)));
            let sum = |cell_of: &dyn Fn(usize) -> usize| -> u16 {
                groups
                    .iter()
                    .zip(&tables)
                    .map(|(homes, table)| table[&Vec::from_iter(homes.iter().map(|&home| cell_of(home)))])
                    .sum()
            };

            let (mut cells, mut random) = (Vec::from_iter(0..shape.cells()), fastrand::Rng::with_seed(1));
            let tiles = |cells: &[usize]| {
                Vec::from_iter(cells.iter().copied().zip(0..).filter(|&(_, home)| home != blank))
            };
            let mut lookup = databases.look_up(tiles(&cells).into_iter());
            for _ in 0..3000 {
                let Some(from) = shape.step(cells[blank], Direction::ALL[random.usize(..4)]) else {
                    continue;
                };
                let home = cells.iter().position(|&cell| cell == from).unwrap();
                lookup = databases.update(&lookup, databases.sums(&lookup), home, (from, cells[blank]));
                cells.swap(home, blank);
                let want = [sum(&|home| cells[home]), sum(&|home| mirror[cells[mirror[home]]])];
                assert_eq!(
                    [lookup, databases.look_up(tiles(&cells).into_iter())]
                        .map(|look_up| databases.sums(&look_up)),
                    [want; 2]
                );
            }
        }
    }
}
