//! The state space whose moves are pushes. When moves are counted, a push also costs the walk before it.

use std::convert::Infallible;
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use fewest::{Backward, Costs, Estimate, Fingerprint, Method, Space};
use fewest_puzzle::Request;
use smallvec::SmallVec;

use super::Metric;
use super::corral::Corrals;
use super::freeze::FreezeDetector;
use super::guide::Guide;
use super::heuristic::Heuristic;
use super::level::{Cell, DIRS, Level, opposite};
use super::occupancy::Occupancy;
use super::pool::Pool;
use super::position::{Position, Words};
use super::pulls::Pull;
use super::reachability::Reachability;
use super::symmetry::{IDENTITY, Symmetries};
use super::triples::DeadlockTables;

/// The most that the heuristic may cache of its push distances.
const CACHE_BYTES: usize = 8 << 20;

pub struct PushSpace<'a, W> {
    pub level: &'a Level,
    pub start: Position<W>,
    pub metric: Metric,
    pub input_bytes: usize,
    /// The most that the heuristic may cache, or that the deadlock tables may take in its place.
    pub cache_bytes: usize,
    pub is_bidirectional: bool,
    /// Whether PI-corral pruning applies. It is sound only in a forward search, and where walking is free.
    prunes_corrals: bool,
    pub symmetries: Symmetries,
    /// Only the later runs of a [restarted](super::restarts) search have one. It makes estimates rise during a
    /// search, which A* can bear, since each is admissible.
    pub guide: Option<Mutex<Guide<'a>>>,
    /// Built once a bidirectional search has grown. They leave out no move of any solution, so it need not restart.
    pub deadlocks: OnceLock<DeadlockTables>,
    solved: Position<W>,
    is_unsolvable: bool,
    workspaces: Pool<Workspace<'a>>,
    heuristics: Pool<Heuristic<'a>>,
}

/// Scratch space for expanding one position.
pub struct Workspace<'a> {
    pub occupancy: Occupancy<'a>,
    pub reach: Reachability,
    reach_after: Reachability,
    pub freeze: FreezeDetector,
    corrals: Corrals,
    pub pulls: Vec<Pull>,
}

impl<'a, W: Words> PushSpace<'a, W> {
    pub fn new(level: &'a Level, metric: Metric, request: &Request, input_bytes: usize) -> Self {
        let last = level.last_used();
        // The heuristic counts only pushes, which are a small part of the moves. So for the fewest moves,
        // bidirectional search beats A*.
        let is_bidirectional = request.method == Method::Bidirectional
            || request.method == Method::Auto && metric == Metric::Moves;
        let mut pushes = Self {
            level,
            start: Position::new(level.player, &level.boxes, last),
            metric,
            input_bytes,
            cache_bytes: CACHE_BYTES.min(request.memory / 8),
            is_bidirectional,
            prunes_corrals: !is_bidirectional && metric == Metric::Pushes,
            symmetries: Symmetries::of(level),
            guide: None,
            deadlocks: OnceLock::new(),
            solved: Position::new(level.player, &level.goals, last),
            is_unsolvable: last > level.last_live,
            workspaces: Pool::new(),
            heuristics: Pool::new(),
        };
        pushes.start =
            pushes.with_workspace(&pushes.start, |work| pushes.settle_player(work, pushes.start.clone()));
        pushes
    }

    /// The least of a position's images under the level's symmetries, of which there must be some.
    #[inline(always)]
    pub fn least_image(&self, position: &Position<W>) -> Position<W> {
        let (boxes, maps) = self.symmetries.least_image(position);
        boxes.with_player(if self.metric == Metric::Moves || maps == IDENTITY {
            self.symmetries.least_cell(maps, &[position.player()])
        } else {
            self.with_workspace(position, |work| {
                work.reach.flood_fill(&work.occupancy, position.player());
                self.symmetries.least_cell(maps, work.reach.reached())
            })
        })
    }

    fn guide(&self) -> Option<MutexGuard<'_, Guide<'a>>> {
        Some(self.guide.as_ref()?.lock().unwrap_or_else(PoisonError::into_inner))
    }

    /// The heuristic without the guide's penalties.
    pub fn matching(&self, position: &Position<W>) -> Option<u32> {
        let make = || Heuristic::new(self.level, self.cache_bytes);
        self.heuristics.lend(make, |heuristic| heuristic.pushes(position.view()))
    }

    /// Lets the guide learn from `position`, and gives its successors in the guide's order.
    fn guided_pushes(&self, guide: &mut Guide, position: &Position<W>) -> Vec<((bool, u16), Position<W>)> {
        guide.observe(position.view(), || self.matching(position));
        let (rank, mut pushes) = (guide.ranking(position.view()), Vec::new());
        self.for_each_push(position, &mut |after, _, (from, to)| pushes.push((rank(from, to), after)));
        pushes.sort_by_key(|push| push.0);
        pushes
    }

    /// Runs `task` in a workspace that has `position` loaded.
    pub fn with_workspace<R>(&self, position: &Position<W>, task: impl FnOnce(&mut Workspace<'a>) -> R) -> R {
        let level = self.level;
        let make = || Workspace {
            occupancy: Occupancy::new(level),
            reach: Reachability::new(level),
            reach_after: Reachability::new(level),
            freeze: FreezeDetector::new(level),
            corrals: Corrals::new(level),
            pulls: Vec::new(),
        };
        self.workspaces.lend(make, |work| {
            work.occupancy.load(position.view());
            task(work)
        })
    }

    /// Where walking is free, puts the player on the least cell within reach. The boxes must be loaded in the
    /// workspace.
    #[inline]
    pub fn settle_player(&self, work: &mut Workspace, position: Position<W>) -> Position<W> {
        if self.metric == Metric::Moves {
            return position;
        }
        work.reach_after.flood_fill(&work.occupancy, position.player());
        position.with_player(work.reach_after.least())
    }

    /// Whether `position` is its own representative. The workspace must have its player's reach.
    fn is_representative(&self, work: &Workspace, position: &Position<W>) -> bool {
        self.symmetries.are_none() || {
            let (_, maps) = self.symmetries.least_image(position);
            maps & IDENTITY != 0
                && self.symmetries.least_cell(maps, work.reach.reached()) == position.player()
        }
    }

    /// Whether the push just made changes the player's region only by its own two cells, which spares
    /// [`settle_player`](Self::settle_player) its flood fill.
    #[inline]
    fn keeps_region(&self, Workspace { occupancy, reach, .. }: &Workspace, cell: Cell, to: Cell) -> bool {
        self.metric == Metric::Pushes
            && self
                .level
                .neighbours(cell)
                .iter()
                .all(|&beside| reach.reaches(beside) | !occupancy.is_free(beside))
            && (!reach.reaches(to) || occupancy.is_bypassable(to))
    }

    /// Finding a push costs far more than a call through `dyn`, which lets this be compiled once for each width.
    /// `next` gets the successor, the cost, and the box's cells before and after.
    pub fn for_each_push(
        &self,
        position: &Position<W>,
        next: &mut dyn FnMut(Position<W>, u32, (Cell, Cell)),
    ) {
        self.with_workspace(position, |work| {
            work.reach.flood_fill(&work.occupancy, position.player());
            // Of two corrals, a mirror image may pick the other. So only what the search expands is pruned.
            let prunes = self.prunes_corrals && self.is_representative(work, position);
            let barrier = prunes.then(|| work.corrals.barrier(&work.occupancy, &work.reach)).flatten();
            let barrier: Option<SmallVec<[Cell; 32]>> = barrier.map(Into::into);
            for index in 0..work.occupancy.boxes.len() {
                let cell = work.occupancy.boxes[index];
                if barrier.as_ref().is_some_and(|barrier| !barrier.contains(&cell)) {
                    continue;
                }
                let around = self.level.neighbours(cell);
                // One loop over a mask is easier to predict than three tests for each direction.
                let mut dirs = 0u8;
                for dir in DIRS {
                    dirs |= u8::from(work.reach.can_push(&work.occupancy, cell, dir)) << dir;
                }
                while dirs != 0 {
                    let dir = dirs.trailing_zeros() as usize % 4;
                    let (to, steps) = (around[dir], work.reach.steps_to(around[opposite(dir)]).unwrap_or(0));
                    dirs &= dirs - 1;
                    work.occupancy.move_box(index, to);
                    let allow = |tables: &DeadlockTables| {
                        tables.after_push.allow(work.occupancy.set(), to, opposite(dir))
                    };
                    if self.deadlocks.get().is_none_or(allow)
                        && !work.freeze.push_deadlocks(&work.occupancy, to)
                    {
                        let cost = if self.metric == Metric::Moves { steps + 1 } else { 1 };
                        let after = if self.keeps_region(work, cell, to) && to != position.player() {
                            position.after(cell, to, cell.min(position.player()))
                        } else {
                            self.settle_player(work, position.after(cell, to, cell))
                        };
                        next(after, cost, (cell, to));
                    }
                    work.occupancy.move_box(index, cell);
                }
            }
        });
    }
}

impl<W: Words> Space for PushSpace<'_, W> {
    type State = Position<W>;
    /// The steps are recovered from the positions of the path.
    type Move = ();
    type Cost = u32;
    type Error = Infallible;

    fn costs(&self) -> Costs {
        if self.metric == Metric::Moves { Costs::Any } else { Costs::Unit }
    }

    fn moves(
        &self,
        position: &Position<W>,
        next: &mut impl FnMut((), Position<W>, u32),
    ) -> Result<(), Infallible> {
        if let Some(mut guide) = self.guide() {
            self.guided_pushes(&mut guide, position).into_iter().for_each(|(_, after)| next((), after, 1));
        } else {
            self.for_each_push(position, &mut |after, cost, _| next((), after, cost));
        }
        Ok(())
    }

    #[inline]
    fn is_goal(&self, position: &Position<W>) -> Result<bool, Infallible> {
        Ok(position.compare_boxes(&self.solved).is_eq())
    }

    fn goals(&self) -> Option<Vec<Position<W>>> {
        let mut goals = self.after_last_push(&self.solved);
        goals.extend(self.start.compare_boxes(&self.solved).is_eq().then(|| self.start.clone()));
        Some(goals)
    }

    fn backward(&self) -> Backward {
        if self.prunes_corrals { Backward::Unknown } else { Backward::Predecessors }
    }

    fn predecessors(
        &self,
        position: &Position<W>,
        previous: &mut impl FnMut(Position<W>, u32),
    ) -> Result<(), Infallible> {
        self.for_each_pull(position, previous);
        Ok(())
    }

    fn estimate(&self, position: &Position<W>) -> Estimate<u32> {
        if self.is_unsolvable {
            return Estimate::Hopeless;
        }
        let pushes = self.matching(position).and_then(|matching| match self.guide() {
            Some(mut guide) => guide.patterns.pushes(position.view(), matching),
            None => Some(matching),
        });
        pushes.map_or(Estimate::Hopeless, Estimate::AtLeast)
    }

    fn fingerprint(&self) -> Option<Fingerprint> {
        Some(
            Fingerprint::new("sokoban by pushes")
                .part(self.level.fingerprint())
                .numbers([self.metric as u64, self.prunes_corrals.into()]),
        )
    }
}
