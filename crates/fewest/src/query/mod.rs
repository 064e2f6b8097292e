//! The queries: which algorithm to run in which store, and what to do when a store runs out of memory.
//!
//! They see the space as a [`Task`], so they are compiled once for each type of cost.

mod distances;
mod look_up;
mod method;
mod plan;
mod remote;
mod run;
mod solve;
mod tabulate;
mod task;
mod traversal;

pub use distances::Horizon;
pub use plan::Layout;
pub use run::{Config, Run};
pub use task::{KeyLayersBuilder, Task};
pub use traversal::Traversal;
