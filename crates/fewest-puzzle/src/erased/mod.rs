//! A puzzle with its state, move and cost types erased.

mod adaptor;
mod analysis;
mod options;
mod path;
pub mod query;
mod state;
mod traits;

pub use analysis::Analysis;
pub use options::{Location, Progress, Query, SearchError, SearchErrorKind, SearchOptions};
pub use state::DynState;
pub use traits::{Answer, DynCensus, DynDistances, DynLayers, DynPath, DynPuzzle, Solution, Work};
