//! The search over pushes, with the walk before each priced in.

use std::convert::Infallible;

use fewest::{Backward, Costs, Estimate, Fingerprint, Method, Space};

use smallvec::SmallVec;

use super::Metric;
use super::bound::Bound;
use super::corral::Corrals;
use super::freeze::Freezer;
use super::level::{Cell, Level, WALL, WAYS, Way, opposite};
use super::pool::Pool;
use super::position::{Position, Words};
use super::room::{Room, Walk};
use super::symmetry::Symmetries;
use crate::Request;

/// The most that the bound may keep of its charts.
const CHART_BYTES: usize = 8 << 20;

pub struct Pushes<'a, W> {
    pub level: &'a Level,
    pub start: Position<W>,
    pub metric: Metric,
    pub input_bytes: usize,
    pub chart_bytes: usize,
    /// Whether a corral may restrict the pushes. That holds only one way, and only where walking is free.
    fences: bool,
    symmetries: Symmetries,
    solved: Position<W>,
    hopeless: bool,
    benches: Pool<Bench<'a>>,
    bounds: Pool<Bound<'a>>,
}

/// Room to work out one position's moves.
struct Bench<'a> {
    room: Room<'a>,
    walk: Walk,
    walk_after: Walk,
    freezer: Freezer,
    corrals: Corrals,
    origins: Vec<Cell>,
}

impl<'a, W: Words> Pushes<'a, W> {
    pub fn new(level: &'a Level, metric: Metric, request: &Request, input_bytes: usize) -> Self {
        let last = level.last_used();
        let mut pushes = Self {
            level,
            start: Position::new(level.player, &level.boxes, last),
            metric,
            input_bytes,
            chart_bytes: CHART_BYTES.min(request.memory / 8),
            fences: request.method != Method::Bidirectional && metric == Metric::Pushes,
            symmetries: Symmetries::of(level),
            solved: Position::new(level.player, &level.goals, last),
            hopeless: last > level.last_live,
            benches: Pool::new(),
            bounds: Pool::new(),
        };
        pushes.start = pushes.standing_for(&pushes.start);
        pushes
    }

    /// The position that the search keeps for this one.
    pub fn standing_for(&self, position: &Position<W>) -> Position<W> {
        self.at(position, |bench| self.settle(bench, position.clone()))
    }

    #[inline(always)]
    fn at<R>(&self, position: &Position<W>, work: impl FnOnce(&mut Bench<'a>) -> R) -> R {
        let level = self.level;
        let make = || Bench {
            room: Room::new(level),
            walk: Walk::new(level),
            walk_after: Walk::new(level),
            freezer: Freezer::new(level),
            corrals: Corrals::new(level),
            origins: Vec::new(),
        };
        self.benches.lend(
            make,
            #[inline(always)]
            |bench| {
                bench.room.arrange(position);
                work(bench)
            },
        )
    }

    /// The one position that stands for all those as good as `position`. Its boxes must be in the room.
    #[inline(always)]
    fn settle(&self, bench: &mut Bench, position: Position<W>) -> Position<W> {
        let player = [position.player()];
        let places = match self.metric {
            Metric::Moves => &player,
            // Where walking is free, the least cell stands for all within reach.
            Metric::Pushes => {
                bench.walk_after.spread(&bench.room, player[0]);
                bench.walk_after.reached()
            }
        };
        let (boxes, maps) = self.symmetries.least_image(position);
        boxes.with_player(self.symmetries.least_place(maps, places))
    }

    /// Whether the push just made changes the player's region only by its own two cells, which spares
    /// [`settle`](Self::settle) its walk.
    #[inline(always)]
    fn keeps_region(&self, Bench { room, walk, .. }: &Bench, cell: Cell, to: Cell) -> bool {
        self.metric == Metric::Pushes
            && self.symmetries.are_none()
            && self.level.around(cell).iter().all(|&beside| walk.reaches(beside) | !room.is_free(beside))
            && (!walk.reaches(to) || room.is_skirted(to))
    }

    /// Lists each cell where a push can have left the player, some of them twice.
    #[inline(always)]
    fn list_origins(&self, Bench { room, origins, .. }: &mut Bench) {
        origins.resize(4 * room.boxes.len(), WALL);
        let mut len = 0;
        for &cell in &room.boxes {
            for way in WAYS {
                let player = self.level.around(cell)[way];
                origins[len] = player;
                len += usize::from(
                    self.level.is_live(player)
                        & room.is_free(player)
                        & room.is_free(self.level.around(player)[way]),
                );
            }
        }
        origins.truncate(len);
    }

    /// Undoes a push, if it can be, by pulling a box to the cell where the player stands.
    #[inline(always)]
    fn pull(
        &self,
        bench: &mut Bench,
        position: &Position<W>,
        index: usize,
        way: Way,
        previous: &mut impl FnMut(Position<W>, u32),
    ) {
        let cell = bench.room.boxes[index];
        let to = self.level.around(cell)[way];
        let player = self.level.around(to)[way];
        if !self.level.is_live(to) || !bench.room.is_free(player) {
            return;
        }
        bench.room.shift(index, to);
        if !bench.freezer.pull_spoils(&bench.room, to) {
            let before = position.after(cell, to, player);
            if self.metric == Metric::Pushes {
                previous(self.settle(bench, before), 1);
            } else {
                // The walk to this push began where the push before ended, or at the start.
                bench.walk.spread(&bench.room, player);
                let (boxes, maps) = self.symmetries.least_image(before);
                self.list_origins(bench);
                if boxes.compare_boxes(&self.start).is_eq() {
                    bench.origins.extend(self.symmetries.images(self.level.player));
                }
                for &origin in &bench.origins {
                    if let Some(steps) = bench.walk.steps_to(origin) {
                        previous(
                            boxes.clone().with_player(self.symmetries.least_place(maps, &[origin])),
                            steps + 1,
                        );
                    }
                }
            }
        }
        bench.room.shift(index, cell);
    }
}

impl<W: Words> Space for Pushes<'_, W> {
    type State = Position<W>;
    /// The path is spelt from its positions.
    type Move = ();
    type Cost = u32;
    type Error = Infallible;

    fn costs(&self) -> Costs {
        if self.metric == Metric::Moves { Costs::Any } else { Costs::Unit }
    }

    #[inline]
    fn moves(
        &self,
        position: &Position<W>,
        next: &mut impl FnMut((), Position<W>, u32),
    ) -> Result<(), Infallible> {
        self.at(position, |bench| {
            bench.walk.spread(&bench.room, position.player());
            let fence = self.fences.then(|| bench.corrals.fence(&bench.room, &bench.walk)).flatten();
            let fence: Option<SmallVec<[Cell; 32]>> = fence.map(Into::into);
            for index in 0..bench.room.boxes.len() {
                let cell = bench.room.boxes[index];
                if fence.as_ref().is_some_and(|fence| !fence.contains(&cell)) {
                    continue;
                }
                let around = self.level.around(cell);
                // One loop over a mask is easier to predict than three tests for each way.
                let mut ways = 0u8;
                for way in WAYS {
                    ways |= u8::from(bench.walk.can_push(&bench.room, cell, way)) << way;
                }
                while ways != 0 {
                    let way = ways.trailing_zeros() as usize % 4;
                    let (to, steps) = (around[way], bench.walk.steps_to(around[opposite(way)]).unwrap_or(0));
                    ways &= ways - 1;
                    bench.room.shift(index, to);
                    if !bench.freezer.push_spoils(&bench.room, to) {
                        let cost = if self.metric == Metric::Moves { steps + 1 } else { 1 };
                        let after = if self.keeps_region(bench, cell, to) && to != position.player() {
                            position.after(cell, to, cell.min(position.player()))
                        } else {
                            self.settle(bench, position.after(cell, to, cell))
                        };
                        next((), after, cost);
                    }
                    bench.room.shift(index, cell);
                }
            }
        });
        Ok(())
    }

    #[inline]
    fn is_goal(&self, position: &Position<W>) -> Result<bool, Infallible> {
        Ok(position.compare_boxes(&self.solved).is_eq())
    }

    fn goals(&self) -> Option<Vec<Position<W>>> {
        let mut goals: Vec<Position<W>> = self.at(&self.solved, |bench| {
            self.list_origins(bench);
            let ends = bench.origins.clone();
            ends.into_iter().map(|cell| self.settle(bench, self.solved.clone().with_player(cell))).collect()
        });
        goals.extend(self.start.compare_boxes(&self.solved).is_eq().then(|| self.start.clone()));
        Some(goals)
    }

    fn backward(&self) -> Backward {
        if self.fences { Backward::Unknown } else { Backward::Predecessors }
    }

    #[inline]
    fn predecessors(
        &self,
        position: &Position<W>,
        previous: &mut impl FnMut(Position<W>, u32),
    ) -> Result<(), Infallible> {
        self.at(position, |bench| {
            let player = position.player();
            if self.metric == Metric::Moves {
                for way in WAYS {
                    let cell = self.level.around(player)[opposite(way)];
                    if let Some(index) = bench.room.boxes.iter().position(|&other| other == cell) {
                        self.pull(bench, position, index, way, previous);
                    }
                }
                return;
            }
            bench.walk.spread(&bench.room, player);
            for (index, way) in (0..bench.room.boxes.len()).flat_map(|index| WAYS.map(|way| (index, way))) {
                if bench.walk.reaches(self.level.around(bench.room.boxes[index])[way]) {
                    self.pull(bench, position, index, way, previous);
                }
            }
        });
        Ok(())
    }

    #[inline]
    fn estimate(&self, position: &Position<W>) -> Estimate<u32> {
        if self.hopeless {
            return Estimate::Hopeless;
        }
        let pushes = self.bounds.lend(
            || Bound::new(self.level, self.chart_bytes),
            #[inline(always)]
            |bound| bound.pushes(position),
        );
        pushes.map_or(Estimate::Hopeless, Estimate::AtLeast)
    }

    fn fingerprint(&self) -> Option<Fingerprint> {
        Some(
            Fingerprint::new("sokoban by pushes")
                .part(self.level.fingerprint())
                .numbers([self.metric as u64, self.fences.into()]),
        )
    }
}
