//! What a search reports.

use std::fmt;
use std::time::Duration;

use crate::choice::Store;

/// The result of looking for a cheapest path.
#[derive(Clone, Debug)]
#[must_use]
pub enum Outcome<State, Move, C> {
    /// A goal was reached, and nothing cheaper reaches one.
    #[non_exhaustive]
    Solved {
        /// A cheapest path.
        path: Path<State, Move, C>,
        /// The work done.
        stats: Stats,
    },
    /// It is proved that no goal can be reached.
    #[non_exhaustive]
    Unsolvable {
        /// The work done.
        stats: Stats,
    },
    /// The search gave up.
    #[non_exhaustive]
    Stopped {
        /// Why.
        reason: Reason,
        /// No solution costs less than this.
        lower_bound: C,
        /// The work done.
        stats: Stats,
    },
}

impl<State, Move, C: Copy> Outcome<State, Move, C> {
    /// The path, if solved. `None` is no proof that there is none: the search may have stopped.
    pub fn path(&self) -> Option<&Path<State, Move, C>> {
        match self {
            Self::Solved { path, .. } => Some(path),
            _ => None,
        }
    }

    /// Like [`path`](Self::path), by value.
    pub fn into_path(self) -> Option<Path<State, Move, C>> {
        match self {
            Self::Solved { path, .. } => Some(path),
            _ => None,
        }
    }

    /// The least cost, if solved.
    pub fn cost(&self) -> Option<C> {
        self.path().map(|path| path.cost)
    }

    /// The work done.
    pub fn stats(&self) -> &Stats {
        let (Self::Solved { stats, .. } | Self::Unsolvable { stats } | Self::Stopped { stats, .. }) = self;
        stats
    }
}

/// A way from a start to a goal.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Path<State, Move, C> {
    /// The start, then the state after each move.
    pub states: Vec<State>,
    /// `moves[i]` leads from `states[i]` to `states[i + 1]`.
    pub moves: Vec<Move>,
    /// The sum of the moves' costs.
    pub cost: C,
}

/// How many states lie at each cost from the starts.
#[derive(Clone, Debug)]
#[must_use]
#[non_exhaustive]
pub struct Census<C> {
    /// The finished layers, in rising cost, without empty ones.
    pub layers: Vec<Layer<C>>,
    /// Why the census gave up, or `None` if it is complete.
    pub stopped: Option<Reason>,
    /// The work done.
    pub stats: Stats,
}

impl<C> Census<C> {
    /// The number of reachable states, or `None` if the census gave up.
    pub fn total(&self) -> Option<u64> {
        self.stopped.is_none().then(|| self.layers.iter().map(|layer| layer.states).sum())
    }
}

/// All the states at one least cost from the starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Layer<C> {
    /// That cost.
    pub cost: C,
    /// How many states.
    pub states: u64,
}

/// Why a search gave up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Reason {
    /// The time limit passed.
    Time,
    /// The memory limit was reached, an allocation failed, or a store ran out of its 2³² − 1 indices.
    Memory,
    /// [`Cancel::cancel`](crate::Cancel::cancel) was called.
    Cancelled,
    /// Going on needs a total that the cost type cannot hold.
    Overflow,
    /// A move had a negative cost. No bound holds then, and zero is reported.
    NegativeCost,
    /// The disk that holds the [folder](crate::Search::spill) is full.
    Disk,
    /// Another process of a cluster was lost.
    Peer,
    /// Whatever is left costs more than the [cost limit](crate::Search::cost_limit).
    CostLimit,
    /// More states were reached than the [state limit](crate::Search::state_limit) allows.
    StateLimit,
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Time => "out of time",
            Self::Memory => "out of memory",
            Self::Cancelled => "cancelled",
            Self::Overflow => "a total is too large for the cost type",
            Self::NegativeCost => "a move has a negative cost",
            Self::Disk => "the disk is full",
            Self::Peer => "another process was lost",
            Self::CostLimit => "past the cost limit",
            Self::StateLimit => "past the state limit",
        })
    }
}

impl std::error::Error for Reason {}

/// The work a search did, and how.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Stats {
    /// The states reached. IDA\* counts a state each time it visits it.
    pub states: u64,
    /// The time taken.
    pub elapsed: Duration,
    /// The most memory held at once, as the memory limit counts it.
    pub peak_bytes: usize,
    /// The algorithm that ran.
    pub algorithm: Algorithm,
    /// Where the states were kept, or `None` if they were not.
    pub store: Option<Store>,
    /// What a search on disk or on a cluster moved.
    pub traffic: Option<Traffic>,
}

/// The bytes that one process moved in one query.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Traffic {
    /// On disk, how many layers it found finished.
    pub resumed_from: Option<usize>,
    /// From the folder.
    pub read: u64,
    /// To the folder.
    pub written: u64,
    /// To the other processes.
    pub sent: u64,
}

/// A search algorithm. [`Method`](crate::Method) asks for one; this is the one that ran.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Algorithm {
    /// Layer by layer.
    Bfs,
    /// Free moves first, on a deque or in tiles.
    ZeroOneBfs,
    /// Cheapest first, on buckets or a heap.
    Dijkstra,
    /// Cheapest first from both ends.
    Bidirectional,
    /// Least cost plus estimate first.
    AStar,
    /// Depth first, under a rising bound.
    IdaStar,
    /// No search: the path was read from a [`Table`](crate::Table).
    Table,
}

impl fmt::Display for Algorithm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Bfs => "BFS",
            Self::ZeroOneBfs => "0-1 BFS",
            Self::Dijkstra => "Dijkstra",
            Self::Bidirectional => "bidirectional search",
            Self::AStar => "A*",
            Self::IdaStar => "IDA*",
            Self::Table => "table look-up",
        })
    }
}
