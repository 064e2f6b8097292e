//! The moves of the blank.

use std::convert::Infallible;
use std::hash::Hash;
use std::sync::Once;

use fewest::pack::Fields;
use fewest::{Backward, Costs, Digits, Estimate, Fingerprint, Method, Space};
use fewest_puzzle::Direction;
use fewest_puzzle::input::InputError;
use fewest_puzzle::{Request, Verb};

use super::board::{Board, Shape};
use super::heuristic::Heuristic;
use super::pattern_databases::PatternDatabases;

/// The tiles in reading order, each as its place in the goal's reading order, and then the blank's cell.
///
/// A step sideways leaves the order alone, and a step up or down rotates a stretch of it. So the blank's cell
/// decides how a move rearranges the tiles, as the block store needs.
pub trait TileOrder: Digits + Clone + Eq + Hash + Send + Sync + 'static {
    /// Whether any board of this type fits the block store. If none does, its codec is not compiled.
    const SUITS_BLOCKS: bool;
}

impl TileOrder for [u8; 16] {
    const SUITS_BLOCKS: bool = true;
}

impl TileOrder for Vec<u16> {
    const SUITS_BLOCKS: bool = false;
}

pub struct Sliding<'a, S> {
    pub shape: Shape,
    /// The number of tiles, which is also the index of the blank's cell in a state.
    pub tiles: usize,
    pub heuristic: &'a Heuristic,
    /// The number on each tile, in the goal's order.
    pub numbers: Vec<u16>,
    pub start: S,
    pub goal: S,
    is_solvable: bool,
    pub packing: Fields<S>,
    /// A census or an analysis ranks the boards that its start reaches, whether or not the goal is among them.
    pub ranks_from_start: bool,
    /// Whether a search will ask for the estimate of more than the start.
    needs_estimates: bool,
    builds_databases: Once,
}

impl<'a, S: TileOrder> Sliding<'a, S> {
    pub fn new(
        start: &Board,
        goal: &Board,
        heuristic: &'a Heuristic,
        request: &Request,
    ) -> Result<Self, InputError> {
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
            heuristic,
            numbers,
            start: state(start),
            goal: state(goal),
            is_solvable: false,
            packing: Fields::new(vec![tiles as u64; shape.cells()])?,
            ranks_from_start: matches!(request.verb, Verb::Census | Verb::Analyse),
            needs_estimates: request.counts || request.method == Method::AStar,
            builds_databases: Once::new(),
        };
        rules.is_solvable = rules.are_connected(&rules.start, &rules.goal);
        Ok(rules)
    }

    #[inline(always)]
    pub fn blank(&self, state: &S) -> usize {
        state.digit(self.tiles) as usize
    }

    /// Whether moves lead from one board to the other.
    pub fn are_connected(&self, one: &S, other: &S) -> bool {
        if self.shape.is_line() {
            return (0..self.tiles).all(|index| one.digit(index) == other.digit(index));
        }
        self.parity(one) == self.parity(other)
    }

    /// The solvability invariant. A vertical move carries a tile past `width - 1` others, and changes the
    /// blank's row.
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

    /// The databases that are worth building for a search from the start.
    fn databases(&self) -> Option<&'a PatternDatabases> {
        if !self.needs_estimates {
            return None;
        }
        self.builds_databases.call_once(|| {
            // About what IDA* visits under the Manhattan distance.
            let forecast = 2u64.saturating_pow(self.manhattan(&self.start) as u32 / 10 * 7);
            self.heuristic.prepare(forecast);
        });
        self.heuristic.strongest()
    }
}

fn state<S: TileOrder>(order: impl Iterator<Item = usize>, blank: usize, tiles: usize) -> S {
    let mut state = S::zeros(tiles + 1);
    order.chain([blank]).enumerate().for_each(|(index, digit)| state.set_digit(index, digit as u64));
    state
}

impl<S: TileOrder> Space for Sliding<'_, S> {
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
            Some(databases) => databases.bound(&databases.look_up(self.cells_and_homes(state))).into(),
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
