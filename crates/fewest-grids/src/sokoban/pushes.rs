//! The state space whose moves are pushes. When moves are counted, a push also costs the walk before it.

use std::convert::Infallible;

use fewest::{Backward, Costs, Estimate, Fingerprint, Method, Space};
use fewest_puzzle::Request;
use smallvec::SmallVec;

use super::Metric;
use super::corral::Corrals;
use super::freeze::FreezeDetector;
use super::heuristic::Heuristic;
use super::level::{Cell, DIRS, Dir, Level, WALL, opposite};
use super::occupancy::Occupancy;
use super::pool::Pool;
use super::position::{Position, Words};
use super::reachability::Reachability;
use super::symmetry::{IDENTITY, Symmetries};

/// The most that the heuristic may cache of its push distances.
const CACHE_BYTES: usize = 8 << 20;

pub struct PushSpace<'a, W> {
    pub level: &'a Level,
    pub start: Position<W>,
    pub metric: Metric,
    pub input_bytes: usize,
    pub cache_bytes: usize,
    /// Whether PI-corral pruning applies. It is sound only in a forward search, and where walking is free.
    prunes_corrals: bool,
    pub symmetries: Symmetries,
    solved: Position<W>,
    is_unsolvable: bool,
    workspaces: Pool<Workspace<'a>>,
    heuristics: Pool<Heuristic<'a>>,
}

/// Scratch space for expanding one position.
struct Workspace<'a> {
    occupancy: Occupancy<'a>,
    reach: Reachability,
    reach_after: Reachability,
    freeze: FreezeDetector,
    corrals: Corrals,
    origins: Vec<Cell>,
}

impl<'a, W: Words> PushSpace<'a, W> {
    pub fn new(level: &'a Level, metric: Metric, request: &Request, input_bytes: usize) -> Self {
        let last = level.last_used();
        let mut pushes = Self {
            level,
            start: Position::new(level.player, &level.boxes, last),
            metric,
            input_bytes,
            cache_bytes: CACHE_BYTES.min(request.memory / 8),
            prunes_corrals: request.method != Method::Bidirectional && metric == Metric::Pushes,
            symmetries: Symmetries::of(level),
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

    /// Runs `task` in a workspace that has `position` loaded.
    fn with_workspace<R>(&self, position: &Position<W>, task: impl FnOnce(&mut Workspace<'a>) -> R) -> R {
        let level = self.level;
        let make = || Workspace {
            occupancy: Occupancy::new(level),
            reach: Reachability::new(level),
            reach_after: Reachability::new(level),
            freeze: FreezeDetector::new(level),
            corrals: Corrals::new(level),
            origins: Vec::new(),
        };
        self.workspaces.lend(make, |work| {
            work.occupancy.load(position.view());
            task(work)
        })
    }

    /// Where walking is free, puts the player on the least cell within reach. The boxes must be loaded in the
    /// workspace.
    #[inline]
    fn settle_player(&self, work: &mut Workspace, position: Position<W>) -> Position<W> {
        if self.metric == Metric::Moves {
            return position;
        }
        work.reach_after.flood_fill(&work.occupancy, position.player());
        position
            .with_player(work.reach_after.reached().iter().fold(Cell::MAX, |least, &cell| least.min(cell)))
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

    /// Lists each cell where a push can have left the player, some of them twice.
    fn list_origins(&self, Workspace { occupancy, origins, .. }: &mut Workspace) {
        origins.resize(4 * occupancy.boxes.len(), WALL);
        let mut len = 0;
        for &cell in &occupancy.boxes {
            for dir in DIRS {
                let player = self.level.neighbours(cell)[dir];
                origins[len] = player;
                len += usize::from(
                    self.level.is_live(player)
                        & occupancy.is_free(player)
                        & occupancy.is_free(self.level.neighbours(player)[dir]),
                );
            }
        }
        origins.truncate(len);
    }

    /// Finding a push costs far more than a call through `dyn`, which lets this be compiled once for each width.
    fn for_each_push(&self, position: &Position<W>, next: &mut dyn FnMut(Position<W>, u32)) {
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
                    if !work.freeze.push_deadlocks(&work.occupancy, to) {
                        let cost = if self.metric == Metric::Moves { steps + 1 } else { 1 };
                        let after = if self.keeps_region(work, cell, to) && to != position.player() {
                            position.after(cell, to, cell.min(position.player()))
                        } else {
                            self.settle_player(work, position.after(cell, to, cell))
                        };
                        next(after, cost);
                    }
                    work.occupancy.move_box(index, cell);
                }
            }
        });
    }

    fn for_each_pull(&self, position: &Position<W>, previous: &mut dyn FnMut(Position<W>, u32)) {
        self.with_workspace(position, |work| {
            let player = position.player();
            if self.metric == Metric::Moves {
                for dir in DIRS {
                    let cell = self.level.neighbours(player)[opposite(dir)];
                    if let Some(index) = work.occupancy.boxes.iter().position(|&other| other == cell) {
                        self.pull(work, position, index, dir, previous);
                    }
                }
                return;
            }
            work.reach.flood_fill(&work.occupancy, player);
            for (index, dir) in (0..work.occupancy.boxes.len()).flat_map(|index| DIRS.map(|dir| (index, dir)))
            {
                if work.reach.reaches(self.level.neighbours(work.occupancy.boxes[index])[dir]) {
                    self.pull(work, position, index, dir, previous);
                }
            }
        });
    }

    /// Undoes a push, if that is possible, by pulling a box to the cell where the player stands.
    fn pull(
        &self,
        work: &mut Workspace,
        position: &Position<W>,
        index: usize,
        dir: Dir,
        previous: &mut dyn FnMut(Position<W>, u32),
    ) {
        let cell = work.occupancy.boxes[index];
        let to = self.level.neighbours(cell)[dir];
        let player = self.level.neighbours(to)[dir];
        if !self.level.is_live(to) || !work.occupancy.is_free(player) {
            return;
        }
        work.occupancy.move_box(index, to);
        if !work.freeze.pull_deadlocks(&work.occupancy, to) {
            let before = position.after(cell, to, player);
            if self.metric == Metric::Pushes {
                previous(self.settle_player(work, before), 1);
            } else {
                // The walk to this push began where the push before ended, or at the start.
                work.reach.flood_fill(&work.occupancy, player);
                self.list_origins(work);
                if before.compare_boxes(&self.start).is_eq() {
                    work.origins.extend(self.symmetries.images(self.level.player));
                }
                for &origin in &work.origins {
                    if let Some(steps) = work.reach.steps_to(origin) {
                        previous(before.clone().with_player(origin), steps + 1);
                    }
                }
            }
        }
        work.occupancy.move_box(index, cell);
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
        self.for_each_push(position, &mut |after, cost| next((), after, cost));
        Ok(())
    }

    #[inline]
    fn is_goal(&self, position: &Position<W>) -> Result<bool, Infallible> {
        Ok(position.compare_boxes(&self.solved).is_eq())
    }

    fn goals(&self) -> Option<Vec<Position<W>>> {
        let mut goals: Vec<Position<W>> = self.with_workspace(&self.solved, |work| {
            self.list_origins(work);
            let ends = work.origins.clone();
            ends.into_iter()
                .map(|cell| self.settle_player(work, self.solved.clone().with_player(cell)))
                .collect()
        });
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
        let pushes = self.heuristics.lend(
            || Heuristic::new(self.level, self.cache_bytes),
            |heuristic| heuristic.pushes(position.view()),
        );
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
