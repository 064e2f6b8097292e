//! Runs the search over pushes, and spells its answer as steps.

use std::fmt::{self, Display, Write};

use fewest::{Method, Search};

use super::Metric;
use super::level::{Cell, Level, WAYS, opposite};
use super::position::{Position, Words};
use super::pushes::Pushes;
use super::room::{Room, Walk};
use super::steps::{Steps, letter};
use crate::{Fact, PathOf, Puzzle};

impl<W: Words> Puzzle for Pushes<'_, W> {
    fn start(&self) -> Position<W> {
        self.start.clone()
    }

    /// The bound counts only pushes, which are a small part of the moves. There it is better to search from
    /// both ends.
    fn search(&self) -> Search<'_, Self> {
        let method = if self.metric == Metric::Moves { Method::Bidirectional } else { Method::AStar };
        W::search(self, &self.start).prefer(method)
    }

    fn write_move(&self, (): &(), out: &mut impl Write) -> fmt::Result {
        out.write_str("push")
    }

    fn spell(&self, path: &PathOf<Self>) -> Option<impl Iterator<Item = impl Display>> {
        Some(self.steps(path).into_iter())
    }

    fn in_single_moves(&self) -> Option<impl Puzzle> {
        Some(Steps { level: self.level, metric: self.metric, input_bytes: self.input_bytes })
    }

    fn facts(&self, path: &PathOf<Self>) -> Vec<Fact<'_>> {
        vec![Fact::number("pushes", path.moves.len() as u64)]
    }

    fn count_refusal(&self) -> Option<&'static str> {
        Some("the search passes over solutions that are no better than others")
    }

    fn write_state(&self, position: &Position<W>, out: &mut impl Write) -> fmt::Result {
        position.write(self.level, out)
    }

    fn input_bytes(&self) -> usize {
        const WORKSPACE_PER_CELL: usize = 256;
        // The goals, and the successors of one position, are held whole: four for each box, a bit for each cell.
        let positions = self.level.boxes.len() * self.level.len();
        self.input_bytes
            + self.level.bytes()
            + self.level.len() * WORKSPACE_PER_CELL
            + self.chart_bytes
            + positions
    }
}

impl<W: Words> Pushes<'_, W> {
    /// A position of the path may be a mirror image of the real one, with the player elsewhere. So from the
    /// real one, this takes the nearest push that leads to something that the next stands for.
    fn steps(&self, path: &PathOf<Self>) -> Vec<char> {
        let (level, mut letters) = (self.level, Vec::new());
        let (mut room, mut walk) = (Room::new(level), Walk::new(level));
        let mut real = Position::new(level.player, &level.boxes, level.last_live);
        for wanted in &path.states[1..] {
            room.arrange(&real);
            walk.spread(&room, real.player());
            let tries = room.boxes.iter().flat_map(|&cell| WAYS.map(|way| (cell, way)));
            let pushes = tries.filter(|&(cell, way)| walk.can_push(&room, cell, way)).map(|(cell, way)| {
                let (from, to) = (level.around(cell)[opposite(way)], level.around(cell)[way]);
                (walk.steps_to(from), from, way, real.after(cell, to, cell))
            });
            let mut pushes: Vec<_> = pushes.collect();
            pushes.sort_by_key(|push| push.0);
            let found = pushes.into_iter().find(|(.., after)| self.standing_for(after) == *wanted);
            let (_, from, way, after) = found.expect("the engine replayed this path");
            walk_to(level, &walk, from, &mut letters);
            letters.push(letter(way, true));
            real = after;
        }
        letters
    }
}

fn walk_to(level: &Level, walk: &Walk, mut cell: Cell, letters: &mut Vec<char>) {
    let first = letters.len();
    let nearer = |cell| {
        let steps = walk.steps_to(cell)?.checked_sub(1);
        WAYS.into_iter().find(|&way| steps.is_some() && walk.steps_to(level.around(cell)[way]) == steps)
    };
    while let Some(way) = nearer(cell) {
        letters.push(letter(opposite(way), false));
        cell = level.around(cell)[way];
    }
    letters[first..].reverse();
}
