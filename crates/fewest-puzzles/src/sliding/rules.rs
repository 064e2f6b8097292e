//! The moves of the blank.

use std::convert::Infallible;
use std::fmt::{self, Write};
use std::hash::Hash;
use std::sync::Once;

use fewest::pack::Fields;
use fewest::{Backward, Costs, Digits, Estimate, Fingerprint, Method, Search, Space};

use super::atlas::Atlas;
use super::board::{Board, Shape};
use super::databases::Databases;
use super::numbering::Numbering;
use super::tree::Slides;
use crate::grid::Direction;
use crate::guide::Patience;
use crate::input::InputError;
use crate::look::Look;
use crate::{Puzzle, Request, Verb};

/// The tiles in reading order, each as its place in the goal's reading order, and then the blank's cell.
///
/// A step sideways leaves the order alone, and a step up or down rotates a stretch of it. So the blank's cell
/// decides how a move rearranges the tiles, as the block store needs.
pub trait Order: Digits + Clone + Eq + Hash + Send + Sync {}

impl<S: Digits + Clone + Eq + Hash + Send + Sync> Order for S {}

pub struct Sliding<'a, S> {
    pub shape: Shape,
    /// One fewer than the cells, and so also where a state has the blank's cell.
    pub tiles: usize,
    pub atlas: &'a Atlas,
    pub patience: Patience,
    /// The number on each tile, in the goal's order.
    numbers: Vec<u16>,
    start: S,
    goal: S,
    is_solvable: bool,
    packing: Fields<S>,
    /// A census ranks the boards that its start reaches, whether or not the goal is among them.
    ranks_from_start: bool,
    /// Whether a search will ask for the estimate of more than the start.
    needs_estimates: bool,
    builds_databases: Once,
}

impl<'a, S: Order> Sliding<'a, S> {
    pub fn new(start: &Board, goal: &Board, atlas: &'a Atlas, request: &Request) -> Result<Self, InputError> {
        let (shape, tiles) = (goal.shape, goal.shape.cells() - 1);
        let numbers = Vec::from_iter(goal.tiles.iter().copied().filter(|&tile| tile != 0));
        let mut labels = vec![0; shape.cells()];
        numbers.iter().enumerate().for_each(|(label, &number)| labels[usize::from(number)] = label);
        let state = |board: &Board| {
            let order = board.tiles.iter().filter(|&&tile| tile != 0).map(|&tile| labels[usize::from(tile)]);
            state(order, board.blank(), tiles)
        };
        let mut rules = Self {
            shape,
            tiles,
            atlas,
            patience: Patience::new(request.time_limit, &request.cancel),
            numbers,
            start: state(start),
            goal: state(goal),
            is_solvable: false,
            packing: Fields::new(vec![tiles as u64; shape.cells()])?,
            ranks_from_start: request.verb == Verb::Census,
            needs_estimates: request.counts || request.method == Method::AStar,
            builds_databases: Once::new(),
        };
        rules.is_solvable = rules.are_joined(&rules.start, &rules.goal);
        Ok(rules)
    }

    #[inline(always)]
    pub fn blank(&self, state: &S) -> usize {
        state.digit(self.tiles) as usize
    }

    /// Whether moves lead from one board to the other.
    pub fn are_joined(&self, one: &S, other: &S) -> bool {
        if self.shape.is_line() {
            return (0..self.tiles).all(|index| one.digit(index) == other.digit(index));
        }
        self.parity(one) == self.parity(other)
    }

    /// No move changes this: a step up or down carries a tile past one fewer others than the width.
    pub fn parity(&self, state: &S) -> bool {
        let (mut met, mut swaps) = (smallvec::SmallVec::<[bool; 32]>::from_elem(false, self.tiles), 0);
        for first in 0..self.tiles {
            let mut at = first;
            while !std::mem::replace(&mut met[at], true) {
                at = state.digit(at) as usize;
                swaps += usize::from(at != first);
            }
        }
        (swaps + (self.shape.width - 1) * (self.blank(state) / self.shape.width)) % 2 == 1
    }

    /// Each tile's cell, with its cell in the goal.
    pub fn cells_and_homes(&self, state: &S) -> impl Iterator<Item = (usize, usize)> + Clone {
        let (blank, home) = (self.blank(state), self.blank(&self.goal));
        let skip = |index: usize, blank: usize| index + usize::from(index >= blank);
        (0..self.tiles).map(move |index| (skip(index, blank), skip(state.digit(index) as usize, home)))
    }

    /// The state with the blank here, and tiles of these homes in the other cells.
    pub fn state_of(&self, homes: impl Iterator<Item = usize>, blank: usize) -> S {
        state(homes.map(|home| home - usize::from(home > self.blank(&self.goal))), blank, self.tiles)
    }

    /// The number in each cell, or 0 for the blank.
    pub fn board(&self, state: &S) -> Vec<u16> {
        let mut board =
            Vec::from_iter((0..self.tiles).map(|index| self.numbers[state.digit(index) as usize]));
        board.insert(self.blank(state), 0);
        board
    }

    pub fn manhattan(&self, state: &S) -> usize {
        self.cells_and_homes(state).map(|(cell, home)| self.shape.distance(cell, home)).sum()
    }

    /// The databases that would pay for themselves in a search from the start.
    fn databases(&self) -> Option<&'a Databases> {
        if !self.needs_estimates {
            return None;
        }
        self.builds_databases.call_once(|| {
            // About what IDA* visits under the Manhattan distance.
            let forecast = 2u64.saturating_pow(self.manhattan(&self.start) as u32 / 10 * 7);
            self.atlas.prepare(forecast, &self.patience);
        });
        self.atlas.strongest()
    }
}

fn state<S: Order>(order: impl Iterator<Item = usize>, blank: usize, tiles: usize) -> S {
    let mut state = S::zeros(tiles + 1);
    order.chain([blank]).enumerate().for_each(|(index, digit)| state.set_digit(index, digit as u64));
    state
}

impl<S: Order> Space for Sliding<'_, S> {
    type State = S;
    type Move = Direction;
    type Cost = u32;
    type Error = Infallible;

    fn costs(&self) -> Costs {
        Costs::Unit
    }

    fn moves(&self, state: &S, next: &mut impl FnMut(Direction, S, u32)) -> Result<(), Infallible> {
        let blank = self.blank(state);
        for direction in Direction::ALL {
            let Some(cell) = self.shape.step(blank, direction) else { continue };
            let (mut after, first, len) = (state.clone(), blank.min(cell), blank.abs_diff(cell));
            let turn = if cell < blank { 1 } else { len - 1 };
            (0..len).for_each(|at| after.set_digit(first + at, state.digit(first + (at + turn) % len)));
            after.set_digit(self.tiles, cell as u64);
            next(direction, after, 1);
        }
        Ok(())
    }

    fn is_goal(&self, state: &S) -> Result<bool, Infallible> {
        Ok(*state == self.goal)
    }

    fn goals(&self) -> Option<Vec<S>> {
        Some(vec![self.goal.clone()])
    }

    fn backward(&self) -> Backward {
        Backward::Reversible
    }

    fn estimate(&self, state: &S) -> Estimate<u32> {
        if !self.is_solvable {
            return Estimate::Hopeless;
        }
        Estimate::AtLeast(match self.databases() {
            Some(databases) => databases.bound(&databases.read(self.cells_and_homes(state))).into(),
            None => self.manhattan(state) as u32,
        })
    }

    fn fingerprint(&self) -> Option<Fingerprint> {
        let sizes = [self.shape.width, self.shape.height, self.blank(&self.goal)].map(|size| size as u64);
        Some(
            Fingerprint::new("sliding tiles")
                .numbers(sizes)
                .numbers(self.numbers.iter().map(|&tile| tile.into())),
        )
    }
}

impl<S: Order> Puzzle for Sliding<'_, S> {
    fn start(&self) -> S {
        self.start.clone()
    }

    fn search(&self) -> Search<'_, Self> {
        let mut search = Search::new(self).packed(self.packing.clone()).prefer(Method::IdaStar);
        if let Some(numbering) =
            Numbering::new(self, if self.ranks_from_start { &self.start } else { &self.goal })
        {
            search = search.ranked(numbering);
        }
        if !self.shape.is_line() {
            search = search.permutation_blocks_with(self.tiles, self.shape.cells() as u64);
        }
        match Slides::new(self) {
            Some(tree) => search.tree(tree),
            None => search,
        }
    }

    fn write_move(&self, direction: &Direction, out: &mut impl Write) -> fmt::Result {
        out.write_char(direction.letter())
    }

    fn write_state(&self, state: &S, out: &mut impl Write) -> fmt::Result {
        let width = self.tiles.max(1).ilog10() as usize + 1;
        self.board(state).iter().enumerate().try_for_each(|(cell, number)| {
            let before = match cell {
                0 => "",
                _ if cell % self.shape.width == 0 => " / ",
                _ => " ",
            };
            write!(out, "{before}{number:>width$}")
        })
    }

    fn look(&self, _: &[S]) -> Option<Look<'_, S>> {
        Some(super::look::look(self, &self.numbers))
    }

    fn title(&self) -> String {
        let mut title = format!("sliding tiles, {}x{}, toward ", self.shape.width, self.shape.height);
        self.write_state(&self.goal, &mut title).expect("a string takes any text");
        title
    }

    fn input_bytes(&self) -> usize {
        self.atlas.bytes()
    }
}
