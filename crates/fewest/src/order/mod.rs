//! The orders of search. Each is written once, for every store.

mod best_first;
mod bidirectional;
mod block_flood;
mod conclude;
mod deepening;
mod descent;
mod flood;
mod front;
mod moves;
mod queue;
mod wave;
mod web;

pub use best_first::{BestFirst, Cheapest};
pub use block_flood::{BlockFlood, check_moves};
pub use conclude::{census, conclude, outcome};
pub use deepening::deepen;
pub use descent::Descent;
pub use flood::{Flood, Flooding};
pub use front::{Front, Heading};
pub use moves::successors;
pub use wave::Wave;
pub use web::Web;

use crate::error::Halt;
use crate::limits::{Buffer, Watch};
use crate::{Layer, Space};

/// The states from a start to a goal, and what the search found them to cost.
pub struct Route<S: Space> {
    pub states: Buffer<S::State>,
    pub cost: S::Cost,
}

/// A cheapest route, or `None` if it is proved that there is none.
pub type Found<S> = Result<Option<Route<S>>, Halt<S>>;

/// Visits every reachable state, a layer of equal cost at a time.
pub trait Sweep<S: Space> {
    /// Finishes the next layer, if there is one.
    fn advance(&mut self, watch: &mut Watch<S::Cost>) -> Result<Option<Layer<S::Cost>>, Halt<S>>;

    /// Shows the states of the layer just finished.
    fn visit(&self, each: &mut dyn FnMut(&S::State));
}
