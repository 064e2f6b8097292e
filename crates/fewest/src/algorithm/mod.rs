//! The search algorithms. They see a space through a [kernel](crate::kernel), so they are compiled once, or
//! once for each type of cost. Only IDA\* on a tree, and BFS on whole states, work on a space's own types.

mod analysis;
mod batch_expansion;
mod best_first;
mod bfs;
mod bidirectional;
mod bidirectional_bfs;
mod block_bfs;
mod census;
mod dag;
mod idastar;
mod idastar_tree;
mod key_bfs;
mod key_query;
mod layer_expansion;
mod paths;
pub mod retrace;
mod route;

pub use analysis::{Findings, analyse};
pub use best_first::BestFirst;
pub use bfs::{Bfs, LayerSource, LayerStore, Wanted};
pub use bidirectional::bidirectional;
pub use bidirectional_bfs::bidirectional_bfs;
pub use block_bfs::check_moves;
pub use census::{LayerCounts, count_layers};
pub use dag::ShortestPathDag;
pub use idastar::idastar;
pub(crate) use idastar_tree::TreeSearch;
pub use key_query::{KeyQuery, KeySpace};
pub use layer_expansion::LayerExpansion;
pub use paths::PathEnumerator;
pub use route::{Found, Route};
