//! Sets up the search over pushes, and expands its answer into steps.

use std::fmt::{self, Write};

use fewest::{Method, Search};
use fewest_puzzle::{
    Answer, DynPuzzle, Fact, PathOf, Puzzle, Query, Reading, Request, SearchError, SearchOptions, Verb, Work,
    query,
};

use super::Metric;
use super::guide::Guide;
use super::level::{Cell, DIRS, Dir, Level, opposite};
use super::occupancy::Occupancy;
use super::position::{LAST_NARROW_CELL, Narrow, Packing, Position, Wide, Words};
use super::pushes::PushSpace;
use super::reachability::Reachability;
use super::restarts;
use super::steps::{NO_COUNT, StepSpace, letter};
use super::triples::{DeadlockTables, TRIPLES_BYTES};

/// Whether the request is met by a search over pushes. On disk or a cluster, every move must cost 1.
pub fn searches_pushes(request: &Request, metric: Metric) -> bool {
    request.verb == Verb::Solve && !(request.is_out_of_core && metric == Metric::Moves)
}

/// The puzzle for that search, with its positions in the narrowest type that serves.
pub fn push_puzzle<'a>(
    level: &'a Level,
    metric: Metric,
    request: &Request,
    input_bytes: usize,
) -> Box<dyn DynPuzzle + 'a> {
    if level.last_used() <= LAST_NARROW_CELL && !request.is_out_of_core {
        Box::new(PushSpace::<Narrow>::new(level, metric, request, input_bytes))
    } else {
        Box::new(PushSpace::<Wide>::new(level, metric, request, input_bytes))
    }
}

impl<W: Words> Puzzle for PushSpace<'_, W> {
    fn start(&self) -> Position<W> {
        self.start.clone()
    }

    fn search(&self) -> Search<'_, Self> {
        let method = if self.is_bidirectional { Method::Bidirectional } else { Method::AStar };
        let mut search = Search::keyed(self).packed(Packing::up_to(self.level.last_used())).prefer(method);
        let affords_tables = self.is_bidirectional && self.cache_bytes >= TRIPLES_BYTES;
        if let Some(states) = DeadlockTables::worth_after(self.level).filter(|_| affords_tables) {
            search = self.with_tables_after(states, search);
        }
        if self.symmetries.are_none() {
            search
        } else {
            search.canonical(
                #[inline(always)]
                |position| self.least_image(position),
            )
        }
    }

    fn answer<'a>(
        &'a self,
        query: Query<'_>,
        options: SearchOptions<'a>,
    ) -> Result<(Answer<'a>, Work), SearchError> {
        let Request { method, is_out_of_core, .. } = *options.request;
        let is_astar = self.metric == Metric::Pushes
            && matches!(method, Method::Auto | Method::AStar)
            && !is_out_of_core;
        if is_astar && matches!(query, Query::Solve) && Guide::fits(self.level) {
            Ok(query::outcome(self, restarts::solve(self, &restarts::SCHEDULE, options)?, None))
        } else {
            query::answer(self, query, options)
        }
    }

    fn write_move(&self, (): &(), out: &mut impl Write) -> fmt::Result {
        out.write_str("push")
    }

    fn spell(&self, states: &[Self::State]) -> Option<impl Iterator<Item = char>> {
        Some(self.steps(states).into_iter())
    }

    fn in_single_moves(&self) -> Option<Box<dyn DynPuzzle + '_>> {
        Some(Box::new(StepSpace { level: self.level, metric: self.metric, input_bytes: self.input_bytes }))
    }

    fn facts(&self, path: &PathOf<Self>) -> Vec<Fact<'_>> {
        vec![Fact::number("pushes", path.moves.len() as u64)]
    }

    fn count_refusal(&self) -> Option<&'static str> {
        Some(NO_COUNT)
    }

    fn write_state(&self, position: &Position<W>, out: &mut impl Write) -> fmt::Result {
        position.view().write(self.level, out)
    }

    fn reading(&self) -> Option<Reading> {
        self.level.reading.clone()
    }

    fn input_bytes(&self) -> usize {
        const WORKSPACE_PER_CELL: usize = 256;
        // The goals, and the successors of one position, are held whole: four for each box, a bit for each cell.
        let positions = self.level.boxes.len() * self.level.len();
        self.input_bytes
            + self.level.bytes()
            + self.level.len() * WORKSPACE_PER_CELL
            + self.symmetries.bytes()
            + self.cache_bytes
            + positions
    }
}

impl<W: Words> PushSpace<'_, W> {
    /// Makes `search` build the deadlock tables, which must fit the level, once it has reached `states` states.
    pub fn with_tables_after<'a>(&'a self, states: u64, search: Search<'a, Self>) -> Search<'a, Self> {
        search.checkpoint(states, |_| {
            if let Some(tables) = DeadlockTables::new(self.level) {
                self.deadlocks.get_or_init(|| tables);
            }
            Some(u64::MAX)
        })
    }

    /// Each push of a path, after a shortest walk to it.
    fn steps(&self, states: &[Position<W>]) -> Vec<char> {
        let (level, mut letters, mut player) = (self.level, Vec::new(), self.level.player);
        let (mut occupancy, mut reach) = (Occupancy::new(level), Reachability::new(level));
        for (before, after) in states.iter().zip(&states[1..]) {
            occupancy.load(before.view());
            reach.flood_fill(&occupancy, player);
            let cell = *occupancy.boxes.iter().find(|&&cell| !after.has_box(cell)).expect("a box moves");
            let around = level.neighbours(cell);
            let is_target = |&dir: &Dir| occupancy.is_free(around[dir]) && after.has_box(around[dir]);
            let dir = DIRS.into_iter().find(is_target).expect("a box moves one cell");
            walk_to(level, &reach, around[opposite(dir)], &mut letters);
            letters.push(letter(dir, true));
            player = cell;
        }
        letters
    }
}

fn walk_to(level: &Level, reach: &Reachability, mut cell: Cell, letters: &mut Vec<char>) {
    let first = letters.len();
    let nearer = |cell| {
        let steps = reach.steps_to(cell)?.checked_sub(1);
        DIRS.into_iter().find(|&dir| steps.is_some() && reach.steps_to(level.neighbours(cell)[dir]) == steps)
    };
    while let Some(dir) = nearer(cell) {
        letters.push(letter(opposite(dir), false));
        cell = level.neighbours(cell)[dir];
    }
    letters[first..].reverse();
}
