//! What a user may ask a search to use.

use std::fmt;

/// A search algorithm to ask for. All of them find the same cost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Method {
    /// The one likely to be fastest, from what the space offers.
    #[default]
    Auto,
    /// One-sided and cheapest first: BFS, 0-1 BFS or Dijkstra, as the costs need. It fits every space.
    Bfs,
    /// From both ends. Needs [`Space::goals`](crate::Space::goals) and
    /// [`Space::backward`](crate::Space::backward).
    Bidirectional,
    /// A\*. Needs [`Space::estimate`](crate::Space::estimate).
    AStar,
    /// IDA\*, which keeps only the current path. Needs [`Space::estimate`](crate::Space::estimate) or a
    /// [`Tree`](crate::Tree), and is slow where many paths lead to the same state.
    IdaStar,
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Auto => "auto",
            Self::Bfs => "bfs",
            Self::Bidirectional => "bidirectional",
            Self::AStar => "astar",
            Self::IdaStar => "idastar",
        })
    }
}

/// A way to keep the states reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Store {
    /// Whole states, found by their hash. Every space has this.
    Hashed,
    /// Words in a flat table: see [`Search::packed`](crate::Search::packed).
    Packed,
    /// Arrays indexed by rank: see [`Search::ranked`](crate::Search::ranked).
    Ranked,
    /// Many states to a word: see [`Search::permutation_blocks`](crate::Search::permutation_blocks),
    /// [`Search::grid_tiles`](crate::Search::grid_tiles) and [`Search::zero_one_tiles`](crate::Search::zero_one_tiles).
    Blocks,
}

impl fmt::Display for Store {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Hashed => "hashed",
            Self::Packed => "packed",
            Self::Ranked => "ranked",
            Self::Blocks => "blocks",
        })
    }
}
