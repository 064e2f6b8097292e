//! A* on the jump points, and the steps that its path stands for.

use std::convert::Infallible;

use fewest::rank::{MixedRadix, Rank};
use fewest::{Costs, Estimate, Outcome, Reason, Search, Space, Store};
use fewest_puzzle::{Answer, DynCost, Puzzle, SearchError, SearchOptions, Work, query};

use super::{JumpGraph, Row};
use crate::grid::Cell;
use crate::maze::connectivity::GridMove;

/// A state is the number of a jump point, or else the next number for the start and the one after for the goal.
pub struct JumpSpace<'a> {
    graph: &'a JumpGraph<'a>,
    start: Cell,
    goal: Cell,
    /// The states in sight of the start, and the jump points in sight of the goal, in rising order.
    entries: Vec<u32>,
    exits: Vec<u32>,
    /// The goal's distances, if it reaches the landmarks.
    goal_row: Option<Row>,
    /// Whether only one of the start and the goal reaches them.
    is_cut_off: bool,
}

impl JumpGraph<'_> {
    /// Solves `maze`, whose goal and start are open cells of this graph's map.
    pub fn solve<'a, P: Puzzle<State = Cell, Move = GridMove>>(
        &self,
        maze: &'a P,
        goal: Cell,
        options: SearchOptions<'_>,
    ) -> Result<(Answer<'a>, Work), SearchError> {
        let (space, held) =
            (JumpSpace::new(self, query::starts(maze, options.request)[0], goal), maze.input_bytes());
        let outcome = space.solve(held, options)?;
        let stopped =
            |reason, lower_bound| Answer::Stopped { reason, lower_bound: DynCost::new(lower_bound) };
        let answer = match &outcome {
            Outcome::Solved { path, .. } => {
                let walk = space.walk(&path.states, options.request.memory.saturating_sub(held));
                match (walk, u128::from(path.cost).try_into()) {
                    (Some((cells, steps)), Ok(cost)) => {
                        Answer::Solved(query::solution(maze, cells, steps, cost))
                    }
                    (None, _) => stopped(Reason::Memory, path.cost),
                    (_, Err(_)) => stopped(Reason::Overflow, 0),
                }
            }
            Outcome::Unsolvable { .. } => Answer::Unsolvable,
            &Outcome::Stopped { reason, lower_bound, .. } => stopped(reason, lower_bound),
        };
        let used = [Some("jump points"), space.goal_row.map(|_| "landmarks")];
        let derived = used.into_iter().flatten().map(String::from).collect();
        Ok((answer, Work { derived, ..(*outcome.stats()).into() }))
    }
}

impl<'a> JumpSpace<'a> {
    fn new(graph: &'a JumpGraph<'a>, start: Cell, goal: Cell) -> Self {
        let space = Self { start, goal, ..Self::without_ends(graph) };
        if graph.scanner.is_in_sight(start, goal) {
            return Self { entries: vec![space.points() + 1], ..space };
        }
        let (entries, exits) = (graph.links(start), graph.links(goal));
        let goal_row = graph.row_of(goal, &exits);
        let is_cut_off =
            goal_row.is_some() != graph.row_of(start, &entries[..entries.len().min(1)]).is_some();
        Self { entries, exits, goal_row, is_cut_off, ..space }
    }

    /// The jump points alone.
    pub fn without_ends(graph: &'a JumpGraph<'a>) -> Self {
        Self {
            graph,
            start: (0, 0),
            goal: (0, 0),
            entries: Vec::new(),
            exits: Vec::new(),
            goal_row: None,
            is_cut_off: false,
        }
    }

    /// The ranked store allocates pages on first use, so its time follows what it explores.
    pub fn search(&self) -> Search<'_, Self> {
        let states =
            MixedRadix::<[u32; 1]>::new([u64::from(self.points()) + 2]).expect("one radix always fits");
        Search::keyed(self).ranked(states.map(|&state: &u32| [state], |[state]| state)).store(Store::Ranked)
    }

    fn solve(&self, held: usize, options: SearchOptions<'_>) -> Result<Outcome<u32, (), u64>, SearchError> {
        query::limited(self.search(), held, options)
            .solve([self.points()])
            .map_err(|error| query::refusal(&error))
    }

    /// The cells and the steps along a path, if they fit in `room` bytes.
    fn walk(&self, states: &[u32], room: usize) -> Option<(Vec<Cell>, Vec<GridMove>)> {
        let mut legs = Vec::with_capacity(2 * states.len());
        for pair in states.windows(2) {
            let [first, second] = self.graph.scanner.legs(self.cell(pair[0]), self.cell(pair[1]));
            // An exit was found by a scan from the goal, so it is walked the other way round.
            let is_exit = pair[0] < self.points() && pair[1] > self.points();
            legs.extend(if is_exit { [second, first] } else { [first, second] });
        }
        let length = legs.iter().map(|&(_, times)| times as usize).sum::<usize>();
        if length * size_of::<(Cell, GridMove)>() > room {
            return None;
        }
        let (mut cells, mut steps, mut cell) =
            (Vec::with_capacity(length + 1), Vec::with_capacity(length), self.start);
        cells.push(cell);
        for (step, times) in legs {
            cells.extend((1..times + 1).map(|made| step.repeated(cell, made)));
            steps.extend(std::iter::repeat_n(step, times as usize));
            cell = step.repeated(cell, times);
        }
        Some((cells, steps))
    }

    #[inline(always)]
    fn points(&self) -> u32 {
        self.graph.cells.len() as u32
    }

    #[inline(always)]
    fn cell(&self, state: u32) -> Cell {
        let end = if state == self.points() { self.start } else { self.goal };
        self.graph.cells.get(state as usize).copied().unwrap_or(end)
    }
}

impl Space for JumpSpace<'_> {
    type State = u32;
    type Move = ();
    type Cost = u64;
    type Error = Infallible;

    fn costs(&self) -> Costs {
        Costs::Any
    }

    #[inline(always)]
    fn moves(&self, &state: &u32, next: &mut impl FnMut((), u32, u64)) -> Result<(), Infallible> {
        let (graph, from, goal) = (self.graph, self.cell(state), [self.points() + 1]);
        // No way from an exit is shorter than the one that it has.
        let targets = match graph.firsts.get(state as usize..state as usize + 2) {
            _ if self.exits.binary_search(&state).is_ok() => &goal[..],
            Some(&[first, end]) => &graph.jumps[first..end],
            _ if state == self.points() => &self.entries,
            _ => &[],
        };
        for &to in targets {
            next((), to, graph.length(from, self.cell(to)));
        }
        Ok(())
    }

    #[inline(always)]
    fn is_goal(&self, &state: &u32) -> Result<bool, Infallible> {
        Ok(state > self.points())
    }

    #[inline(always)]
    fn estimate(&self, &state: &u32) -> Estimate<u64> {
        if self.is_cut_off {
            return Estimate::Hopeless;
        }
        let by_landmarks = match (self.graph.landmarks.get(state as usize), &self.goal_row) {
            // Through `i64`, which one instruction converts to.
            (Some(row), Some(goal)) => row.lower_bound(goal) as i64 as u64,
            _ => 0,
        };
        Estimate::AtLeast(self.graph.length(self.cell(state), self.goal).max(by_landmarks))
    }
}
