//! Learns [patterns](super::patterns) from the positions that A* expands.
//!
//! It searches a relaxed puzzle, in which a box vanishes on its first goal and a push has its reduced cost. Taking
//! a box away never makes that dearer, so a bound for some boxes holds in every position that has them.

use fewest::Limits;
use foldhash::HashMap;
use smallvec::SmallVec;

use super::corral::Corrals;
use super::level::{Cell, DIRS, Level};
use super::occupancy::Occupancy;
use super::patterns::{DEADLOCK, Patterns};
use super::position::Position;
use super::potentials::Potentials;
use super::reachability::Reachability;

/// The look-ups after which one probe gives up. What it has learnt is kept.
const LONGEST_PROBE: u64 = 20_000;

pub struct PatternSearch<'a> {
    pub potentials: Potentials,
    /// How often the last probe looked up a penalty, which is most of its work.
    pub work: u64,
    patterns: Patterns,
    /// Positions of the relaxed puzzle, each with a cost that is enough to solve it.
    solved: HashMap<Position, u32>,
    most_bytes: usize,
    occupancy: Occupancy<'a>,
    reach: Reachability,
    corrals: Corrals,
}

impl<'a> PatternSearch<'a> {
    /// The level must have from 1 to 64 boxes.
    pub fn new(level: &'a Level, most_bytes: usize) -> Self {
        Self {
            potentials: Potentials::new(level),
            work: 0,
            patterns: Patterns::new(level),
            solved: HashMap::default(),
            most_bytes,
            occupancy: Occupancy::new(level),
            reach: Reachability::new(level),
            corrals: Corrals::new(level),
        }
    }

    /// A lower bound on the pushes that is no less than `matching`, or `None` if the position is a deadlock.
    pub fn pushes(&mut self, position: Position<&[u64]>, matching: u32) -> Option<u32> {
        let penalty = Some(self.penalty(position)).filter(|&penalty| penalty < DEADLOCK)?;
        let excess = (self.potentials.base(position)? + penalty as i32 - matching as i32).max(0) as u32;
        // Each push takes a box to the other colour of a chessboard, so all solutions have the matching's parity.
        Some(matching + excess.next_multiple_of(2))
    }

    /// Learns until the bound for `position` has risen, or the relaxed puzzle is solved within it. The search is
    /// depth-first, and each new pattern takes it back to before the push that formed that pattern.
    pub fn probe(&mut self, position: Position<&[u64]>, matching: u32) {
        let (level, limits) = (self.occupancy.level, Limits::current());
        self.work = 0;
        let Some((pushes, base)) = self.pushes(position, matching).zip(self.potentials.base(position)) else {
            return;
        };
        let mut boxes = boxes_of(position);
        boxes.retain(|cell| !level.is_goal(*cell));
        // Each position has the reduced cost that is left to spend.
        let start = Position::new(position.player(), &boxes, level.last_live);
        let mut path = vec![(start, (pushes as i32 - base) as u32)];
        while let Some((top, slack)) = path.pop() {
            if self.work > LONGEST_PROBE || self.is_full() || limits.check().is_err() {
                return;
            }
            if self.penalty(top.view()) > slack {
                continue;
            }
            self.load(&top);
            let top = top.with_player(self.reach.least());
            if self.occupancy.boxes.is_empty() || self.solved.get(&top).is_some_and(|&cost| cost <= slack) {
                return self.solved.extend(path);
            }
            path.push((top.clone(), slack));
            match self.push_within(&top, slack) {
                Ok(next) => path.push(next),
                Err(penalty) => self.learn(top, penalty),
            }
        }
    }

    /// Whether the stores may pass their limit if they double again.
    fn is_full(&self) -> bool {
        let entry = size_of::<(Position, u32)>() + self.occupancy.level.len() / 8;
        self.potentials.bytes() + 3 * (self.patterns.bytes() + entry * self.solved.capacity())
            > self.most_bytes
    }

    fn penalty(&mut self, position: Position<&[u64]>) -> u32 {
        self.work += 1;
        self.patterns.penalty(&boxes_of(position), position.player())
    }

    fn load(&mut self, position: &Position) {
        self.occupancy.load(position.view());
        self.reach.flood_fill(&self.occupancy, position.player());
    }

    /// A successor whose push and penalty fit in `slack`, with the slack left. If there is none, the least such
    /// sum, which is a penalty for `position`. That must be loaded, and have a box.
    fn push_within(&mut self, position: &Position, slack: u32) -> Result<(Position, u32), u32> {
        let Self { occupancy, reach, corrals, potentials, .. } = self;
        let (level, mut pushes) = (occupancy.level, SmallVec::<[(u32, Cell, Cell); 32]>::new());
        for &cell in corrals.barrier(occupancy, reach).unwrap_or(&occupancy.boxes) {
            for dir in DIRS.into_iter().filter(|&dir| reach.can_push(occupancy, cell, dir)) {
                let to = level.neighbours(cell)[dir];
                pushes.extend(
                    potentials.reduced_cost(position.player(), cell, to).map(|cost| (cost, cell, to)),
                );
            }
        }
        pushes.sort_unstable();
        let mut least = DEADLOCK;
        for (cost, cell, to) in pushes {
            if cost >= least {
                break;
            }
            let next = position.after(cell, to, cell);
            let next = if level.is_goal(to) { next.without(to) } else { next };
            let total = cost + self.penalty(next.view());
            if total <= slack {
                return Ok((next, slack - cost));
            }
            least = least.min(total);
        }
        Err(least)
    }

    /// Takes boxes away for as long as looking one push ahead beats the known penalty, and stores the rest.
    fn learn(&mut self, mut position: Position, mut penalty: u32) {
        let mut has_shrunk = true;
        while std::mem::take(&mut has_shrunk) {
            // Dropping the boxes far from the goals first gives patterns that recur.
            for cell in boxes_of(position.view()).into_iter().rev() {
                let fewer = position.clone().without(cell);
                let known = self.penalty(fewer.view());
                self.load(&fewer);
                if known < DEADLOCK
                    && !self.occupancy.boxes.is_empty()
                    && let Err(least) = self.push_within(&fewer, known)
                {
                    (position, penalty, has_shrunk) = (fewer, least, true);
                }
            }
        }
        self.load(&position);
        self.patterns.insert(&self.occupancy.boxes, self.reach.reached(), penalty);
    }
}

fn boxes_of(position: Position<&[u64]>) -> SmallVec<[Cell; 64]> {
    let mut boxes = SmallVec::new();
    position.for_each_box(|cell| boxes.push(cell));
    boxes
}
