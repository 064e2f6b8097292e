//! One walk to find. A state is a cell.

use std::convert::Infallible;
use std::fmt::{self, Write};

use fewest::rank::Rank;
use fewest::{Backward, Costs, Estimate, Fingerprint, Search, Space, Store};

use super::gait::{Gait, Step};
use super::goals::Goals;
use super::guide::Guide;
use super::squares::Squares;
use crate::grid::{Cell, TextMap};
use crate::look::{Look, Map, Piece};
use crate::{Notation, Puzzle};

pub struct Maze<'a, G: Gait> {
    map: &'a TextMap,
    start: Cell,
    goals: Goals,
    /// Only a query of a scenario has one.
    guide: Option<&'a Guide<'a, G>>,
    /// The memory that the rest of the scenario holds.
    shared_bytes: usize,
}

impl<'a, G: Gait> Maze<'a, G> {
    pub fn new(map: &'a TextMap, start: Cell, goals: Vec<Cell>) -> Self {
        Self { map, start, goals: Goals::new(goals), guide: None, shared_bytes: 0 }
    }

    /// One of many queries on a map, which together hold `shared_bytes`.
    pub fn query(map: &'a TextMap, start: Cell, guide: &'a Guide<'a, G>, shared_bytes: usize) -> Self {
        Self { guide: Some(guide), shared_bytes, ..Self::new(map, start, vec![guide.goal]) }
    }

    /// A search that costs what it explores, however large the map: its records are made as they are touched.
    fn paged_search(&self) -> Search<'_, Self> {
        let squares = Squares::covering(&self.map.floor);
        let search = Search::new(self).ranked(squares);
        if squares.count() < u32::MAX.into() { search.store(Store::Ranked) } else { search }
    }
}

impl<G: Gait> Space for Maze<'_, G> {
    type State = Cell;
    type Move = Step;
    type Cost = G::Cost;
    type Error = Infallible;

    fn costs(&self) -> Costs {
        G::COSTS
    }

    #[inline(always)]
    fn moves(&self, &cell: &Cell, next: &mut impl FnMut(Step, Cell, G::Cost)) -> Result<(), Infallible> {
        // One loop over a mask is easier to predict than a branch for each step.
        let mut allowed = G::allowed(&self.map.floor, cell);
        while allowed != 0 {
            let step = Step::ALL[allowed.trailing_zeros() as usize];
            next(step, step.leads_from(cell), G::cost(step));
            allowed &= allowed - 1;
        }
        Ok(())
    }

    #[inline(always)]
    fn is_goal(&self, cell: &Cell) -> Result<bool, Infallible> {
        Ok(self.goals.contains(cell))
    }

    fn goals(&self) -> Option<Vec<Cell>> {
        Some(self.goals.cells.clone())
    }

    fn backward(&self) -> Backward {
        Backward::Reversible
    }

    #[inline(always)]
    fn estimate(&self, &cell: &Cell) -> Estimate<G::Cost> {
        match self.guide {
            Some(guide) => guide.estimate(cell),
            None => self.goals.span_from::<G>(cell).map_or(Estimate::Unknown, Estimate::AtLeast),
        }
    }

    fn fingerprint(&self) -> Option<Fingerprint> {
        let goals = self.goals.cells.iter().flat_map(|&(x, y)| [x, y].map(u64::from));
        Some(
            Fingerprint::new("maze")
                .numbers([G::STEPS.len() as u64])
                .part(self.map.floor.fingerprint())
                .numbers(goals),
        )
    }
}

impl<G: Gait> Puzzle for Maze<'_, G> {
    fn start(&self) -> Cell {
        self.start
    }

    fn search(&self) -> Search<'_, Self> {
        // Tiles are copied whole for each search, and know only the four straight steps.
        if self.guide.is_some() || G::COSTS != Costs::Unit {
            return self.paged_search();
        }
        Search::new(self).ranked(Squares::covering(&self.map.floor)).grid_tiles(&self.map.floor)
    }

    fn write_move(&self, step: &Step, out: &mut impl Write) -> fmt::Result {
        out.write_str(step.name())
    }

    fn notation(&self) -> Notation {
        if G::COSTS == Costs::Unit { Notation::Directions } else { Notation::Diagonals }
    }

    fn write_state(&self, (x, y): &Cell, out: &mut impl Write) -> fmt::Result {
        write!(out, "{x},{y}")
    }

    fn look(&self, _: &[Cell]) -> Option<Look<'_, Cell>> {
        let goals = self.goals.cells.iter().copied().map(Piece::goal);
        Some(Look::walker(Map::of(&self.map.floor), |&cell| cell).with(goals))
    }

    fn title(&self) -> String {
        let (width, height) = (self.map.floor.width(), self.map.floor.height());
        let goals = match &self.goals.cells[..] {
            [(x, y)] => format!("the goal {x},{y}"),
            cells => format!("{} goals", cells.len()),
        };
        let gait = if G::COSTS == Costs::Unit { "" } else { " and diagonal steps" };
        format!("a maze of {width} by {height} with {goals}{gait}")
    }

    fn input_bytes(&self) -> usize {
        // The search takes a copy of the goals.
        self.map.bytes() + 2 * size_of_val(&self.goals.cells[..]) + self.shared_bytes
    }
}
