//! The walk as a space with one move from each state.

use std::convert::Infallible;
use std::fmt::{self, Write};
use std::iter;
use std::sync::{Mutex, PoisonError};

use fewest::rank::{MixedRadix, Rank};
use fewest::{Costs, Fingerprint, Floor, Search, Space};
use fewest_puzzle::input::InputError;
use fewest_puzzle::look::{Look, Map, Piece, Question, Shape};
use fewest_puzzle::{Fact, PathOf, Puzzle, Reading, Request};

use super::walker::{Heading, Walker};
use crate::grid::floor::closed_floor;
use crate::grid::{Cell, Direction, Summary, TextMap};

/// The rules. There is never a choice, so a move may be many steps, and the search stores only their ends.
pub struct RightHand {
    floor: Floor,
    goals: Floor,
    /// The cells of the walks to the goal and back. Marking them again changes nothing, so it is never cleared.
    visited: Mutex<Floor>,
    start: Walker,
    /// The most steps in a move.
    stride: u64,
    bytes: usize,
    summary: Summary,
}

impl RightHand {
    pub fn new(map: TextMap, start: Walker, stride: u64, request: &Request) -> Result<Self, InputError> {
        let bytes = 3 * map.bytes();
        request.afford(bytes)?;
        let blank = || closed_floor(map.floor.width(), map.floor.height());
        let (mut goals, visited) = (blank()?, blank()?.into());
        map.cells_of(b'G').for_each(|cell| goals.open(cell));
        Ok(Self { floor: map.floor, goals, visited, start, stride, bytes, summary: map.summary })
    }

    /// The length and the end of the move from `walker`, unless it is walled in.
    fn stride_from(&self, walker: Walker) -> Option<(u64, Walker)> {
        // A walk that cycles passes the start. Ending a move there makes the moves cycle with it.
        let ends = |cell| self.goals.is_open(cell) || cell == self.start.cell;
        (1..=self.stride).zip(walker.walk(&self.floor, ends)).last()
    }

    fn walk_there(&self) -> impl Iterator<Item = Walker> {
        self.start.walk(&self.floor, |cell| self.goals.is_open(cell))
    }

    /// Whether the walk that ends in `arrival` and the walk back visit every cell that can be reached.
    fn is_covered(&self, arrival: Walker) -> bool {
        let cells = || {
            let turned = Walker { heading: arrival.heading.turned(2), ..arrival };
            let back = turned.walk(&self.floor, |cell| cell == self.start.cell);
            iter::once(self.start).chain(self.walk_there()).chain(back).map(|walker| walker.cell)
        };
        let mut visited = self.visited.lock().unwrap_or_else(PoisonError::into_inner);
        cells().for_each(|cell| visited.open(cell));
        // If any reachable cell was missed, so was one beside the walks.
        let is_missed = |cell: Cell| self.floor.is_open(cell) && !visited.is_open(cell);
        !cells().any(|cell| Direction::ALL.iter().any(|direction| is_missed(direction.step(cell))))
    }
}

impl Space for RightHand {
    type State = Walker;
    /// The direction of its last step.
    type Move = Direction;
    type Cost = u64;
    type Error = Infallible;

    fn costs(&self) -> Costs {
        if self.stride == 1 { Costs::Unit } else { Costs::Any }
    }

    #[inline]
    fn moves(
        &self,
        walker: &Walker,
        next: &mut impl FnMut(Direction, Walker, u64),
    ) -> Result<(), Infallible> {
        if let Some((steps, end)) = self.stride_from(*walker) {
            next(end.heading.direction(), end, steps);
        }
        Ok(())
    }

    #[inline]
    fn is_goal(&self, walker: &Walker) -> Result<bool, Infallible> {
        Ok(self.goals.is_open(walker.cell))
    }

    fn fingerprint(&self) -> Option<Fingerprint> {
        Some(
            Fingerprint::new("right hand")
                .part(self.floor.fingerprint())
                .part(self.goals.fingerprint())
                .numbers([self.stride]),
        )
    }
}

impl Puzzle for RightHand {
    fn start(&self) -> Walker {
        self.start
    }

    fn search(&self) -> Search<'_, Self> {
        let radices = [4, self.floor.width().into(), self.floor.height().into()];
        let rank = MixedRadix::<[u32; 3]>::new(radices).expect("a map has at most 2^31 cells").map(
            |&Walker { cell: (x, y), heading }: &Walker| [heading as u32, x, y],
            |[heading, x, y]| Walker { cell: (x, y), heading: Heading::Up.turned(heading) },
        );
        Search::keyed(self).ranked(rank)
    }

    fn write_move(&self, direction: &Direction, out: &mut impl Write) -> fmt::Result {
        out.write_char(direction.letter())
    }

    fn spell(&self, _: &[Self::State]) -> Option<impl Iterator<Item = char>> {
        (self.stride > 1).then(|| self.walk_there().map(|walker| walker.heading.direction().letter()))
    }

    fn in_single_moves(&self) -> Option<Box<dyn fewest_puzzle::DynPuzzle + '_>> {
        let (floor, goals) = (self.floor.clone(), self.goals.clone());
        let visited = self.visited.lock().unwrap_or_else(PoisonError::into_inner).clone().into();
        Some(Box::new(Self { floor, goals, visited, stride: 1, summary: self.summary.clone(), ..*self }))
    }

    fn facts(&self, path: &PathOf<Self>) -> Vec<Fact<'_>> {
        let arrival = path.states.last().filter(|_| path.states[0] == self.start);
        Vec::from_iter(arrival.map(|&arrival| Fact::flag("covered", self.is_covered(arrival))))
    }

    fn write_state(&self, Walker { cell: (x, y), heading }: &Walker, out: &mut impl Write) -> fmt::Result {
        write!(out, "{x},{y} facing {}", heading.direction().letter())
    }

    fn question(&self) -> Question {
        let mut given = format!("A maze of {} × {}, from ", self.floor.width(), self.floor.height());
        self.write_state(&self.start, &mut given).expect("a string takes any text");
        Question::new(given + ".", "Follow the right wall to a goal.")
    }

    fn look(&self, _: &[Walker]) -> Option<Look<'_, Walker>> {
        let map = Map::of(&self.floor);
        let goals = map.cells().filter(|&cell| self.goals.is_open(cell)).map(Piece::goal);
        let look = Look::new(|&Walker { cell, heading }, scene| {
            scene.add(Piece { shape: Shape::Facing(heading.direction()), ..Piece::walker(cell) });
        });
        Some(look.on(map, |walker| walker.cell).with(goals))
    }

    fn reading(&self) -> Option<Reading> {
        self.summary.reading()
    }

    fn input_bytes(&self) -> usize {
        self.bytes
    }
}
