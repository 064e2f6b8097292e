//! What a search for a goal finds.

use crate::error::Abort;
use crate::limits::Buffer;

/// The states or keys from a start to a goal, and what the search found them to cost.
pub struct Route<T, C> {
    pub states: Buffer<T>,
    pub cost: C,
}

/// A cheapest route, or `None` if it is proved that there is none.
pub type Found<T, C> = Result<Option<Route<T, C>>, Abort>;
