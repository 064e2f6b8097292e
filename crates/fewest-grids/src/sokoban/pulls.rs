//! The moves of [`PushSpace`] backwards.

use super::Metric;
use super::level::{Cell, DIRS, Dir, opposite};
use super::occupancy::{Occupancy, bit};
use super::position::{Position, Words};
use super::pushes::{PushSpace, Workspace};

/// The index of a box, and the direction in which it is pulled.
pub type Pull = (usize, Dir);

impl<W: Words> PushSpace<'_, W> {
    /// The positions with the boxes of `solved` that a push can have led to.
    pub fn after_last_push(&self, solved: &Position<W>) -> Vec<Position<W>> {
        self.with_workspace(solved, |work| {
            let (occupancy, mut pulls) = (&work.occupancy, Vec::new());
            let len = list_pulls(occupancy, |cell| occupancy.is_free(cell), &mut pulls);
            let end = |(index, dir): Pull| {
                let player = self.level.neighbours(work.occupancy.boxes[index])[dir];
                self.settle_player(work, solved.clone().with_player(player))
            };
            pulls.into_iter().take(len).map(end).collect()
        })
    }

    pub fn for_each_pull(&self, position: &Position<W>, previous: &mut dyn FnMut(Position<W>, u32)) {
        self.with_workspace(position, |work| {
            let player = position.player();
            if self.metric == Metric::Moves {
                for dir in DIRS {
                    let cell = self.level.neighbours(player)[opposite(dir)];
                    if work.occupancy.has_box(cell)
                        && let Some(index) = work.occupancy.boxes.iter().position(|&other| other == cell)
                    {
                        self.pull(work, position, (index, dir), previous);
                    }
                }
                return;
            }
            work.reach.flood_fill(&work.occupancy, player);
            for at in 0..list_pulls(&work.occupancy, |cell| work.reach.reaches(cell), &mut work.pulls) {
                self.pull(work, position, work.pulls[at], previous);
            }
        });
    }

    /// Undoes a push, if that is possible, by pulling a box to the cell where the player stands.
    fn pull(
        &self,
        work: &mut Workspace,
        position: &Position<W>,
        (index, dir): Pull,
        previous: &mut dyn FnMut(Position<W>, u32),
    ) {
        let cell = work.occupancy.boxes[index];
        let (to, player) = self.level.pulls(cell)[dir];
        if !work.occupancy.is_free(player) || !self.tables_allow(&work.occupancy, (index, dir)) {
            return;
        }
        work.occupancy.move_box(index, to);
        if !work.freeze.pull_deadlocks(&work.occupancy, to) {
            let before = position.after(cell, to, player);
            if self.metric == Metric::Pushes {
                previous(self.settle_player(work, before), 1);
            } else {
                self.for_each_walk(work, &before, previous);
            }
        }
        work.occupancy.move_box(index, cell);
    }

    /// Undoes the walk to a push, which began where the push before ended, or at the start. The boxes of `before`
    /// must be loaded.
    #[inline]
    fn for_each_walk(
        &self,
        Workspace { occupancy, reach, pulls, .. }: &mut Workspace,
        before: &Position<W>,
        previous: &mut dyn FnMut(Position<W>, u32),
    ) {
        reach.flood_fill(occupancy, before.player());
        let len = list_pulls(occupancy, |cell| reach.reaches(cell), pulls);
        let mut walk_from = |origin| {
            if let Some(steps) = reach.steps_to(origin) {
                previous(before.clone().with_player(origin), steps + 1);
            }
        };
        for &(index, dir) in pulls[..len].iter().filter(|&&pull| self.tables_allow(occupancy, pull)) {
            walk_from(self.level.neighbours(occupancy.boxes[index])[dir]);
        }
        if before.compare_boxes(&self.start).is_eq() {
            self.symmetries.images(self.level.player).for_each(walk_from);
        }
    }

    /// Whether the deadlock tables, if there are any, allow a pull that is yet to be made.
    #[inline(always)]
    fn tables_allow(&self, occupancy: &Occupancy, (index, dir): Pull) -> bool {
        self.deadlocks.get().is_none_or(|tables| {
            let cell = occupancy.boxes[index];
            let to = self.level.neighbours(cell)[dir];
            tables.after_pull.allow(occupancy.set() ^ bit(cell) ^ bit(to), to, dir)
        })
    }
}

/// Lists the pulls that a player can make from the cells that `reaches` accepts, with no branch on each, and
/// returns their number. The rest of `pulls` is left as room for next time.
#[inline(always)]
fn list_pulls(occupancy: &Occupancy, reaches: impl Fn(Cell) -> bool, pulls: &mut Vec<Pull>) -> usize {
    pulls.resize(4 * occupancy.boxes.len(), (0, 0));
    let (slots, mut len) = (&mut pulls[..], 0);
    for (index, &cell) in occupancy.boxes.iter().enumerate() {
        for (dir, &(to, player)) in occupancy.level.pulls(cell).iter().enumerate() {
            slots[len] = (index, dir);
            len += usize::from(reaches(to) & occupancy.is_free(player));
        }
    }
    len
}
