//! What A* gains on a hard level: learnt penalties, and an order for the pushes that tie.

use super::level::{Cell, Level};
use super::pattern_search::PatternSearch;
use super::position::Position;

/// The probes' share of the work: the look-ups that they may make for each position that A* expands.
const WORK_PER_EXPANSION: u64 = 16;

pub struct Guide<'a> {
    level: &'a Level,
    pub patterns: PatternSearch<'a>,
    /// The indices of the goals, in the order in which to try to fill them.
    fill_order: Vec<usize>,
    /// The probes' work that expansions have yet to pay for.
    debt: u64,
}

impl<'a> Guide<'a> {
    /// Whether the level is small enough. A set of boxes is one word, and no push distance may be capped.
    pub fn fits(level: &Level) -> bool {
        level.boxes.len() <= 64 && level.len() <= 1 << 12
    }

    /// The level must fit, and have a box.
    pub fn new(level: &'a Level, most_bytes: usize) -> Self {
        let fill_order = (0..level.goals.len()).collect();
        Self { level, patterns: PatternSearch::new(level, most_bytes), fill_order, debt: 0 }
    }

    /// Orders the goals from the farthest to the nearest. Ties go by rows or columns, in a direction that
    /// differs from run to run.
    pub fn reorder(&mut self, run: usize) {
        let (level, prices) = (self.level, &self.patterns.potentials.prices);
        self.fill_order.sort_by_key(|&goal| {
            let (x, y) = level.places[usize::from(level.goals[goal])];
            let (x, y) = (if run & 1 == 0 { x } else { !x }, if run & 2 == 0 { y } else { !y });
            (prices[goal], if run & 4 == 0 { (x, y) } else { (y, x) })
        });
    }

    /// Counts the expansion of `position`, and learns from it if the probes are within their share. `matching`
    /// gives its heuristic without penalties.
    pub fn observe(&mut self, position: Position<&[u64]>, matching: impl FnOnce() -> Option<u32>) {
        self.debt = self.debt.saturating_sub(WORK_PER_EXPANSION);
        if self.debt == 0
            && let Some(matching) = matching()
        {
            self.patterns.probe(position, matching);
            self.debt = self.patterns.work;
        }
    }

    /// A key for a push from one cell to another, least for the most promising: that which takes a box nearest to
    /// the next goal to fill, and leaves the boxes on the goals before it.
    pub fn ranking(&self, position: Position<&[u64]>) -> impl Fn(Cell, Cell) -> (bool, u16) {
        let goals = &self.level.goals;
        let filled = self.fill_order.iter().take_while(|&&goal| position.has_box(goals[goal])).count();
        let (filled, rest) = self.fill_order.split_at(filled);
        move |from, to| {
            let distance = rest.first().map_or(0, |&goal| self.patterns.potentials.distance(to, from, goal));
            (filled.iter().any(|&goal| goals[goal] == from), distance)
        }
    }
}
