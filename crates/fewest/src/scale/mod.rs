//! Breadth-first search beyond one memory: on disk, or on a cluster.
//!
//! All of it works on keys of a few words and reaches the space through [`Rules`], so it is compiled once.

mod cluster;
mod expander;
mod pace;
mod scheme;
mod spill;
mod strata;
mod venue;
mod wave;

pub use cluster::Cluster;
pub(crate) use pace::Pace;
pub(crate) use scheme::{Bounds, Codec, Form, Keyed, Packing, Rules, Scheme};
pub use spill::SpillError;
pub(crate) use strata::{Keys, Quest, Strata};
pub(crate) use venue::Venue;

use crate::error::Trouble;

/// What ends a search early.
#[derive(Clone, Debug)]
pub(crate) enum Snag {
    Trouble(Trouble),
    /// The rules failed on the state with this key. They fail alike when asked again, in any process.
    Rules(Vec<u64>),
    Spill(Box<SpillError>),
    /// The process with this number has another search.
    Stranger(usize),
}

impl From<Trouble> for Snag {
    fn from(trouble: Trouble) -> Self {
        Self::Trouble(trouble)
    }
}

impl From<SpillError> for Snag {
    fn from(error: SpillError) -> Self {
        Self::Spill(error.into())
    }
}
