//! The provably fewest moves, or least cost, through any state space.
//!
//! Measure 6 litres with jugs of 9 and 4:
//!
//! ```
//! let pours = |&(a, b): &(u8, u8)| {
//!     let (into_b, into_a) = (a.min(4 - b), b.min(9 - a));
//!     [(9, b), (a, 4), (0, b), (a, 0), (a - into_b, b + into_b), (a + into_a, b - into_a)]
//! };
//! let outcome = fewest::bfs((0, 0), pours, |&(a, b)| a == 6 || b == 6);
//! assert_eq!(outcome.cost(), Some(8));
//! ```
//!
//! [`bfs`], [`dijkstra`], [`astar`], [`census`] and [`reach`] take closures, and a [`Searcher`] adds limits.
//! [`bfs_search`], [`dijkstra_search`] and [`astar_search`] turn the same closures into a [`Search`], for several
//! starts, distances, all paths, threads and speed. For named moves and the rest, implement [`Space`].
//! Each thing that you tell a search buys something:
//!
//! | Tell it | With | To get |
//! | --- | --- | --- |
//! | nothing | [`Search::new`] | each state stored once, found through 32-bit indices |
//! | how a state fits in words | [`Search::packed`] | a flat table of keys |
//! | how to number the states | [`Search::ranked`] | no table: about three bits a state |
//! | that moves permute positions | [`Search::permutation_blocks`] | 120 states per operation |
//! | that states are cells of a grid | [`Search::grid_tiles`], [`Search::zero_one_tiles`] | 64 states per operation |
//! | its goals and its moves backwards | [`Space::goals`], [`Space::backward`] | bidirectional search |
//! | a lower bound on the cost to go | [`Space::estimate`] | A\* and IDA\* |
//! | which sequences of moves are worth trying | [`Search::tree`] | IDA\* at a few nanoseconds a move |
//!
//! [`Search::save_table`] searches once from the goals, so that [`Search::look_up`] need not search at all.
//! [`Search::spill`] takes a search beyond the machine's memory.
//!
//! All that these docs show keeps working in later releases. What they hide is for the `fewest` command.

#![allow(clippy::type_complexity, reason = "aliases would hide from the docs what a query returns")]

mod algorithm;
mod atomic_file;
mod choice;
mod closures;
mod cost;
mod cpu;
mod digits;
mod distance_field;
mod error;
mod fields;
mod fingerprint;
mod floor;
mod kernel;
mod limits;
mod outcome;
pub mod pack;
mod query;
pub mod rank;
mod real;
mod scale;
mod search;
mod space;
mod store;
mod table;
mod tree;

pub use choice::{Method, Store};
pub use closures::{Searcher, astar, bfs, census, dijkstra, reach};
pub use cost::Cost;
pub use digits::Digits;
pub use error::{Breach, Error, SpillError, TableError, TooLarge};
pub use fingerprint::Fingerprint;
pub use floor::Floor;
pub use limits::{Cancel, Limits, Progress};
pub use outcome::{Algorithm, Census, Layer, Outcome, Path, Reason, Stats, Traffic};
pub use real::Real;
pub use search::{
    Analysis, Count, Distances, Layers, Reach, Search, Solutions, Step, Survey, astar_search, bfs_search,
    dijkstra_search,
};
pub use space::{Backward, Costs, Estimate, Space, SyncSpace};
pub use table::Table;
pub use tree::Tree;

#[doc(hidden)]
pub use {
    atomic_file::AtomicFile,
    cpu::{prefer_huge_pages, prefetch, tuned},
    distance_field::{DenseGraph, DistanceField},
    fields::rank_field,
    scale::Cluster,
};

#[cfg(doctest)]
#[doc = include_str!(concat!("../", env!("CARGO_PKG_README")))]
struct Guide;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/pathfinding.md")]
struct Comparison;
