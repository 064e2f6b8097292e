//! Where keys are kept. No store knows the rules.
//!
//! | Serves | Through | Stores |
//! | --- | --- | --- |
//! | BFS, a batch of keys at a time | [`Visited`] | [`ArenaLayers`], [`KeyLayers`] |
//! | BFS, a whole layer at a time | [`blocks::Blocks`] | [`blocks::Arrangements`], [`blocks::Tiles`], [`blocks::ZeroOneTiles`] |
//! | every search that keeps a cost per state | ids | [`Interner`], [`Frontier`], [`Records`] |

mod arena_layers;
pub mod blocks;
mod buckets;
mod frontier;
mod heap_charge;
mod id_set;
mod interner;
mod key_layer;
mod key_layers;
mod key_set;
mod layer_log;
mod marks;
mod queue;
mod records;
pub mod sorted_keys;
mod visited;

pub use arena_layers::ArenaLayers;
pub use frontier::{Frontier, Order, Stretch};
pub use heap_charge::HeapCharge;
pub use id_set::IdSet;
pub use interner::{ANY_WIDTH, Intern, Interner, key_interner};
pub use key_layer::KeyLayer;
pub use key_layers::{KeyLayers, PathData};
pub use key_set::KeySet;
pub use layer_log::LayerLog;
pub use marks::{Marks, mark, mark_before};
pub use queue::Entry;
pub use records::Records;
pub use visited::{Batch, SCAN, Sink, Visited};
