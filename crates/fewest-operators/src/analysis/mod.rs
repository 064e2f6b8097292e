//! What can be proved about a task from its operators alone.

mod arrangement;
mod counts;
mod cover;
mod goals;
mod reachability;
mod regression;
mod symmetry;

pub use self::arrangement::Arrangement;
pub use self::goals::goal_states;
pub use self::reachability::reachable_values;
pub use self::regression::Regression;
pub use self::symmetry::{Class, Symmetry};
