//! Deadlock tables for three boxes, which prune a long bidirectional search on a small level.
//!
//! Any three boxes of a solution could make the same pushes alone. So a push must leave every three able to reach
//! goals, and a pull must leave every three where three from the start could have come.

use fewest::{Limits, Method};
use fewest_puzzle::Request;
use foldhash::HashSet;

use super::Metric;
use super::level::{Cell, DIRS, Dir, Level, WALL};
use super::occupancy::Occupancy;
use super::position::{Narrow, Position};
use super::pushes::PushSpace;
use super::reachability::Reachability;

/// The most that the tables take, with the search that builds them.
pub const TRIPLES_BYTES: usize = 4 << 20;

/// For a box's cell, the side of it that the player is on, and a second box's cell less 1: the set of the cells
/// where a third box may be, with those two.
pub struct Triples(Vec<[[u64; 64]; 4]>);

pub struct DeadlockTables {
    pub after_push: Triples,
    pub after_pull: Triples,
}

impl DeadlockTables {
    /// The states that a search should have reached before it pays for the tables, if they fit the level.
    pub fn worth_after(level: &Level) -> Option<u64> {
        (level.last_used() <= 64 && level.len() <= 128 && level.boxes.len() > 3)
            .then(|| 4 * u64::from(level.last_live).pow(3))
    }

    /// The level must fit. It gives up if a limit of the query passes.
    pub fn new(level: &Level) -> Option<Self> {
        let request = Request { method: Method::Bidirectional, ..Request::default() };
        let space = PushSpace::<Narrow>::new(level, Metric::Pushes, &request, 0);
        let beside_goals = |boxes: [Cell; 3]| {
            let beside = boxes.into_iter().flat_map(|cell| level.neighbours(cell));
            beside.filter(|cell| *cell != WALL && !boxes.contains(cell)).collect()
        };
        Some(Self {
            after_push: Triples::new(level, &level.goals, &beside_goals, &|position, each| {
                space.for_each_pull(position, &mut |before, _| each(before));
            })?,
            // The search may be at any mirror image of a position.
            after_pull: Triples::new(
                level,
                &level.boxes,
                &|_| space.symmetries.images(level.player).collect(),
                &|position, each| {
                    space.for_each_push(position, &mut |after, _, _| each(after));
                },
            )?,
        })
    }
}

type Moves<'a> = &'a dyn Fn(&Position<Narrow>, &mut dyn FnMut(Position<Narrow>));

impl Triples {
    /// Those that `moves` reach from any three of `cells`, with the player on any of `players`.
    fn new(
        level: &Level,
        cells: &[Cell],
        players: &dyn Fn([Cell; 3]) -> Vec<Cell>,
        moves: Moves,
    ) -> Option<Self> {
        let mut table = vec![[[0; 64]; 4]; usize::from(level.last_used()) + 1];
        let (mut occupancy, mut reach, limits) =
            (Occupancy::new(level), Reachability::new(level), Limits::current());
        let (mut seen, mut stack) = (HashSet::default(), Vec::new());
        let pairs = (0..cells.len()).flat_map(|first| (0..first).map(move |second| (first, second)));
        for indices in pairs.flat_map(|(first, second)| (0..second).map(move |third| [first, second, third]))
        {
            let boxes = indices.map(|index| cells[index]);
            stack.extend(
                players(boxes).into_iter().map(|player| Position::new(player, &boxes, level.last_used())),
            );
            while let Some(position) = stack.pop() {
                limits.check().ok()?;
                occupancy.load(position.view());
                reach.flood_fill(&occupancy, position.player());
                if !seen.insert(position.with_player(reach.least())) {
                    continue;
                }
                for (&cell, dir) in occupancy.boxes.iter().flat_map(|cell| DIRS.map(|dir| (cell, dir))) {
                    if reach.reaches(level.neighbours(cell)[dir]) {
                        let row = &mut table[usize::from(cell)][dir];
                        occupancy
                            .boxes
                            .iter()
                            .for_each(|&second| row[usize::from(second) - 1] |= occupancy.set());
                    }
                }
                moves(&position, &mut |next| stack.extend((!seen.contains(&next)).then_some(next)));
            }
        }
        Some(Self(table))
    }

    /// Whether the box on `cell`, with the player beside it towards `dir`, is possible with every two others of
    /// `boxes`, which is a [set](Occupancy::set).
    #[inline]
    pub fn allow(&self, boxes: u64, cell: Cell, dir: Dir) -> bool {
        let (row, mut allowed, mut rest) = (&self.0[usize::from(cell)][dir], u64::MAX, boxes);
        while rest != 0 {
            allowed &= row[rest.trailing_zeros() as usize % 64];
            rest &= rest - 1;
        }
        boxes & !allowed == 0
    }
}
