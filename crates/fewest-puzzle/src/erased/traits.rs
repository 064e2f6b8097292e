//! The object-safe traits. Text is appended to a string unescaped: whoever prints it escapes it.

use std::fmt;

use fewest::{Costs, Count, Estimate, Reason, Stats};

use super::analysis::Analysis;
use super::options::{Query, SearchError, SearchOptions};
use super::state::DynState;
use crate::cell::Cell;
use crate::cost::DynCost;
use crate::fact::Fact;
use crate::input::InputError;
use crate::look::{Look, Question};
use crate::notation::Notation;
use crate::reading::Reading;
use crate::request::Request;

/// An instance of any puzzle. Every [`Puzzle`](crate::Puzzle) is one, and documents the methods of the same names.
pub trait DynPuzzle: Sync {
    /// Answers one query.
    fn answer<'a>(
        &'a self,
        query: Query<'_>,
        options: SearchOptions<'a>,
    ) -> Result<(Answer<'a>, Work), SearchError>;

    /// Begins a census that advances on request, or gives `None` if the options do not fit. With `with_cells`,
    /// it also tells where each state is on the map of the puzzle's look.
    fn layers<'a>(&'a self, options: SearchOptions<'a>, with_cells: bool) -> Option<Box<dyn DynLayers + 'a>>;

    /// Where a search under `request` begins. There is at least one.
    fn starts(&self, request: &Request) -> Vec<DynState>;

    /// A path of no moves.
    fn path_from(&self, state: &DynState) -> Box<dyn DynPath + '_>;

    /// The same puzzle in the player's moves, if those are not the search's.
    fn in_single_moves(&self) -> Option<Box<dyn DynPuzzle + '_>>;

    /// Which costs occur.
    fn costs(&self) -> Costs;

    /// Whether the puzzle's cost type can hold `cost`.
    fn holds_cost(&self, cost: DynCost) -> bool;

    /// Writes a cost that it [holds](Self::holds_cost), as a JSON number.
    fn write_cost(&self, cost: DynCost, out: &mut String);

    /// How the names of moves are typed.
    fn notation(&self) -> Notation;

    /// Whether solving means [`Query::Distances`].
    fn has_destinations(&self) -> bool;

    /// How its file was understood.
    fn reading(&self) -> Option<Reading>;

    /// Why the cheapest paths cannot be counted, if so.
    fn count_refusal(&self) -> Option<&'static str>;

    /// A line to print above a column of states.
    fn state_heading(&self) -> Option<String>;

    /// What this instance is and asks.
    fn question(&self) -> Question;

    /// The description stored in a saved table.
    fn title(&self) -> String;

    /// The memory that this instance holds.
    fn input_bytes(&self) -> usize;
}

impl dyn DynPuzzle + '_ {
    /// The first start under `request`, as a path of no moves.
    pub fn empty_path(&self, request: &Request) -> Box<dyn DynPath + '_> {
        self.path_from(&self.starts(request)[0])
    }

    /// What [`write_cost`](DynPuzzle::write_cost) writes.
    pub fn cost_text(&self, cost: DynCost) -> String {
        text(|out| self.write_cost(cost, out))
    }
}

/// A sequence of legal moves. States are numbered from 0, and move `i` leads from state `i` to the next.
pub trait DynPath {
    /// The number of moves, which is also the index of the last state.
    fn moves(&self) -> usize;

    /// Writes the name of a move.
    fn write_move(&self, index: usize, out: &mut String);

    /// Writes a state on one line.
    fn write_state(&self, index: usize, out: &mut String);

    /// A state, to keep or to compare.
    fn state(&self, index: usize) -> DynState;

    /// A state as JSON, if its line as a string will not do.
    fn state_json(&self, index: usize) -> Option<String>;

    /// A state as rows of characters, if the puzzle draws itself so.
    fn drawing(&self, index: usize) -> Option<Vec<String>>;

    /// The least cost from state `index` to the next, found by generating its moves again. `None` if the rules fail.
    fn move_cost(&self, index: usize) -> Option<DynCost>;

    /// For a solution: the letters of the player's moves, if those are not the search's. They may be millions, so
    /// they are generated anew at each call.
    fn spell(&self) -> Option<Box<dyn Iterator<Item = char> + '_>>;

    /// The puzzle's look, which takes each state by its index. Only the states from `first` on will be drawn.
    fn look(&self, first: usize) -> Option<Look<'_, usize>>;

    /// Whether the last state is a goal.
    fn is_goal(&self, request: &Request) -> Result<bool, InputError>;

    /// The heuristic's value at the last state.
    fn estimate(&self) -> Estimate<DynCost>;

    /// The name, the result and the cost of each move that a search makes from the last state.
    fn successors(&self, request: &Request) -> Result<Vec<(String, DynState, DynCost)>, InputError>;

    /// Shows `choose` the name and cost of every legal move from the last state, including those that a search
    /// prunes. Appends the last move that it accepts, and gives that move's cost.
    fn extend(
        &mut self,
        request: &Request,
        choose: &mut dyn FnMut(&str, DynCost) -> bool,
    ) -> Result<Option<DynCost>, InputError>;

    /// A path of no moves that begins at the last state.
    fn branch<'p>(&self) -> Box<dyn DynPath + 'p>
    where
        Self: 'p;
}

impl dyn DynPath + '_ {
    /// What [`write_move`](DynPath::write_move) writes.
    pub fn move_name(&self, index: usize) -> String {
        text(|out| self.write_move(index, out))
    }

    /// What [`write_state`](DynPath::write_state) writes.
    pub fn state_text(&self, index: usize) -> String {
        text(|out| self.write_state(index, out))
    }
}

/// What a query found.
pub enum Answer<'a> {
    /// A cheapest path.
    Solved(Solution<'a>),
    /// It is proved that no goal can be reached.
    Unsolvable,
    /// The search gave up.
    Stopped {
        /// Why.
        reason: Reason,
        /// No solution costs less.
        lower_bound: DynCost,
    },
    /// The layers of a census or a table.
    Census {
        /// Those that were finished.
        layers: Box<dyn DynCensus>,
        /// Why it gave up, if it did.
        stopped: Option<Reason>,
    },
    /// The least cost to each destination.
    Distances(Box<dyn DynDistances + 'a>),
    /// The whole state graph, summed up.
    Analysis(Analysis<'a>),
}

impl Answer<'_> {
    /// Why the search gave up, if it did.
    pub fn stopped(&self) -> Option<Reason> {
        match *self {
            Self::Stopped { reason, .. } => Some(reason),
            Self::Census { stopped, .. } => stopped,
            _ => None,
        }
    }
}

/// How an answer was found.
#[derive(Clone, Debug)]
pub struct Work {
    /// The engine's figures, over all its searches.
    pub stats: Stats,
    /// What was derived from the rules and used, in words.
    pub derived: Vec<String>,
    /// Whether the answer is proved only if the user's own bound is right.
    pub assumes_bound: bool,
}

impl From<Stats> for Work {
    fn from(stats: Stats) -> Self {
        Self { stats, derived: Vec::new(), assumes_bound: false }
    }
}

/// A cheapest path, and what a report says of it.
pub struct Solution<'a> {
    /// In the search's moves.
    pub path: Box<dyn DynPath + 'a>,
    /// Its total.
    pub cost: DynCost,
    /// How many paths are as cheap, if that was asked.
    pub count: Option<Count>,
    /// Those that were to be listed.
    pub list: Vec<Box<dyn DynPath + 'a>>,
    /// What the puzzle adds.
    pub facts: Vec<Fact<'a>>,
}

/// The layers of a census, cheapest first. There may be millions, so they stay in the puzzle's cost type.
pub trait DynCensus {
    /// How many layers there are.
    fn depth(&self) -> usize;

    /// A layer's cost, and its number of states.
    fn layer(&self, index: usize) -> (DynCost, u64);
}

impl dyn DynCensus {
    /// Every [`layer`](DynCensus::layer).
    pub fn iter(&self) -> impl Iterator<Item = (DynCost, u64)> {
        (0..self.depth()).map(|index| self.layer(index))
    }

    /// The number of states in each layer.
    pub fn sizes(&self) -> impl Iterator<Item = u64> {
        self.iter().map(|(_, states)| states)
    }
}

/// The least cost to each of a puzzle's destinations.
pub trait DynDistances {
    /// Gives `each` the name of every destination, and its cost unless it is unreachable.
    fn try_for_each(&self, each: &mut dyn FnMut(&str, Option<DynCost>) -> fmt::Result) -> fmt::Result;
}

/// A census that advances one layer at a time.
pub trait DynLayers {
    /// Finishes a layer, and gives its cost and its number of states. `None` at the end, at a limit or on an error.
    fn next_layer(&mut self) -> Option<(DynCost, u64)>;

    /// Whether every reachable state has been in a layer.
    fn is_complete(&self) -> bool;

    /// The limit that ended it, if one did.
    fn stopped(&self) -> Option<Reason>;

    /// Gives `each` the cell of every state in the last layer, if cells were asked for.
    fn for_each_cell(&self, each: &mut dyn FnMut(Cell));
}

fn text(write: impl FnOnce(&mut String)) -> String {
    let mut text = String::new();
    write(&mut text);
    text
}
