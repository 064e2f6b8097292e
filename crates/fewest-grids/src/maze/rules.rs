//! The rules of a maze. A state is a cell.

use std::convert::Infallible;
use std::fmt::{self, Write};
use std::marker::PhantomData;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use fewest::rank::Rank;
use fewest::{Backward, Costs, Estimate, Fingerprint, Search, Space, Store};
use fewest_puzzle::look::{Look, Map, Piece, Question};
use fewest_puzzle::{Answer, Notation, Puzzle, Query, Reading, SearchError, SearchOptions, Work, query};

use super::connectivity::{Connectivity, GridMove};
use super::goals::Goals;
use super::jump::JumpGraph;
use super::read::Plan;
use super::square_rank::SquareRank;
use super::terrain::Terrain;
use crate::grid::{Cell, TextMap};

pub struct Maze<'a, C: Connectivity> {
    /// The land or the water, whichever the start is in.
    map: &'a TextMap,
    terrain: Option<&'a Terrain>,
    start: Cell,
    goals: Goals,
    /// Only a query of a scenario has one.
    scenario: Option<Shared<'a>>,
    /// The memory that the maps and the rest of any scenario hold.
    shared_bytes: usize,
    connectivity: PhantomData<C>,
}

/// What a query shares with its scenario.
#[derive(Clone, Copy)]
pub struct Shared<'a> {
    /// The jump points of the map that the query is on, once they are built.
    pub graph: Option<&'a JumpGraph<'a>>,
    /// Where the query says how many states it reached.
    pub states: &'a AtomicU64,
}

impl<'a, C: Connectivity> Maze<'a, C> {
    pub fn new(plan: &'a Plan, start: Cell, mut goals: Vec<Cell>) -> Self {
        let (map, terrain) = (plan.map_under(start), plan.terrain.as_ref());
        goals.retain(|&goal| map.floor.is_open(goal));
        Self {
            map,
            terrain,
            start,
            goals: Goals::new(goals),
            scenario: None,
            connectivity: PhantomData,
            shared_bytes: plan.bytes(),
        }
    }

    /// One of many queries on a map, which together hold `shared_bytes`.
    pub fn query(plan: &'a Plan, start: Cell, goal: Cell, scenario: Shared<'a>, shared_bytes: usize) -> Self {
        Self { scenario: Some(scenario), shared_bytes, ..Self::new(plan, start, vec![goal]) }
    }

    #[inline(always)]
    fn terrain(&self) -> Option<&Terrain> {
        self.terrain.filter(|_| C::HAS_TERRAIN)
    }

    #[inline(always)]
    fn least_weight(&self) -> Option<u32> {
        self.terrain()?.least_weight()
    }

    #[inline(always)]
    fn cost_into(&self, cell: Cell, step: GridMove) -> C::Cost {
        C::weigh(C::cost(step), self.terrain().map_or(1, |terrain| terrain.entry(cell)))
    }

    /// A search whose time and memory follow what it explores: the ranked store allocates pages on first use.
    fn paged_search(&self) -> Search<'_, Self> {
        let squares = SquareRank::covering(&self.map.floor);
        let search = Search::keyed(self).ranked(squares);
        if squares.count() < u32::MAX.into() { search.store(Store::Ranked) } else { search }
    }
}

impl<C: Connectivity> Space for Maze<'_, C> {
    type State = Cell;
    type Move = GridMove;
    type Cost = C::Cost;
    type Error = Infallible;

    fn costs(&self) -> Costs {
        if self.least_weight().is_some() { Costs::Any } else { C::COSTS }
    }

    #[inline(always)]
    fn moves(&self, &cell: &Cell, next: &mut impl FnMut(GridMove, Cell, C::Cost)) -> Result<(), Infallible> {
        // One loop over a mask is easier to predict than a branch for each step.
        let mut allowed = C::allowed(&self.map.floor, cell)
            & self.terrain().map_or(u8::MAX, |terrain| terrain.allowed(cell));
        while allowed != 0 {
            let step = GridMove::ALL[allowed.trailing_zeros() as usize];
            let to = step.leads_from(cell);
            next(step, to, self.cost_into(to, step));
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
        if self.least_weight().is_some() { Backward::Predecessors } else { Backward::Reversible }
    }

    fn predecessors(&self, &cell: &Cell, previous: &mut impl FnMut(Cell, C::Cost)) -> Result<(), Infallible> {
        self.moves(&cell, &mut |step, from, _| previous(from, self.cost_into(cell, step)))
    }

    #[inline(always)]
    fn estimate(&self, &cell: &Cell) -> Estimate<C::Cost> {
        self.goals.open_distance_from::<C>(cell).map_or(Estimate::Unknown, |distance| {
            Estimate::AtLeast(C::weigh(distance, self.least_weight().unwrap_or(1)))
        })
    }

    fn fingerprint(&self) -> Option<Fingerprint> {
        let goals = self.goals.cells.iter().flat_map(|&(x, y)| [x, y].map(u64::from));
        let plain = Fingerprint::new("maze")
            .numbers([C::MOVES.len() as u64])
            .part(self.map.floor.fingerprint())
            .numbers(goals);
        Some(self.terrain.map(Terrain::fingerprint).into_iter().fold(plain, Fingerprint::part))
    }
}

impl<C: Connectivity> Puzzle for Maze<'_, C> {
    fn start(&self) -> Cell {
        self.start
    }

    fn search(&self) -> Search<'_, Self> {
        // The tile store copies the whole map for each search, and has only the four straight moves.
        if self.scenario.is_some() || self.terrain.is_some() || C::COSTS != Costs::Unit {
            return self.paged_search();
        }
        Search::keyed(self).ranked(SquareRank::covering(&self.map.floor)).grid_tiles(&self.map.floor)
    }

    fn answer<'a>(
        &'a self,
        query: Query<'_>,
        options: SearchOptions<'a>,
    ) -> Result<(Answer<'a>, Work), SearchError> {
        let (answer, work) =
            match (self.scenario.and_then(|scenario| scenario.graph), query, &self.goals.cells[..]) {
                (Some(graph), Query::Solve, &[goal]) => graph.solve(self, goal, options),
                _ => query::answer(self, query, options),
            }?;
        self.scenario.inspect(|scenario| scenario.states.store(work.stats.states, Relaxed));
        Ok((answer, work))
    }

    fn write_move(&self, step: &GridMove, out: &mut impl Write) -> fmt::Result {
        out.write_str(step.name())
    }

    fn notation(&self) -> Notation {
        if C::COSTS == Costs::Unit { Notation::Directions } else { Notation::Diagonals }
    }

    fn write_state(&self, (x, y): &Cell, out: &mut impl Write) -> fmt::Result {
        write!(out, "{x},{y}")
    }

    fn question(&self) -> Question {
        let (width, height, (x, y)) = (self.map.floor.width(), self.map.floor.height(), self.start);
        let weights = if matches!(self.terrain, Some(Terrain::Weights { .. })) { " weighted" } else { "" };
        let diagonals = if C::COSTS == Costs::Unit { "" } else { " with diagonal steps" };
        let goal = match &self.goals.cells[..] {
            [] => String::new(),
            [(x, y)] => format!("Reach {x},{y}."),
            cells => format!("Reach any of {} goals.", cells.len()),
        };
        Question::new(format!("A{weights} maze of {width} × {height}{diagonals}, from {x},{y}."), goal)
    }

    fn look(&self, _: &[Cell]) -> Option<Look<'_, Cell>> {
        let goals = self.goals.cells.iter().copied();
        Some(match self.terrain {
            Some(Terrain::Lines(drawing)) => Look::walker(Map::of(drawing), |&cell| Terrain::drawn(cell))
                .with(goals.map(Terrain::drawn).map(Piece::goal)),
            _ => Look::walker(Map::of(&self.map.floor), |&cell| cell).with(goals.map(Piece::goal)),
        })
    }

    fn reading(&self) -> Option<Reading> {
        self.map.summary.reading()
    }

    fn count_refusal(&self) -> Option<&'static str> {
        (self.least_weight() == Some(0)).then_some("a move can cost 0")
    }

    fn title(&self) -> String {
        let (width, height) = (self.map.floor.width(), self.map.floor.height());
        let goals = match &self.goals.cells[..] {
            [(x, y)] => format!("the goal {x},{y}"),
            cells => format!("{} goals", cells.len()),
        };
        let diagonals = if C::COSTS == Costs::Unit { "" } else { " and diagonal steps" };
        format!("a maze of {width} by {height} with {goals}{diagonals}")
    }

    fn input_bytes(&self) -> usize {
        // The search takes a copy of the goals.
        2 * size_of_val(&self.goals.cells[..]) + self.shared_bytes
    }
}
