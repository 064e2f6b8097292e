//! Specialises each move to its arguments: loops are unrolled, constants folded, and checks that cannot
//! fail dropped. What is left of all the moves is one graph, in which they share what they have in common.

mod bounds;
mod graph;
mod loops;
mod memory;
mod plan;
mod simplify;
mod unroller;

pub use self::bounds::Bounds;
pub use self::graph::{Graph, Kind, Loop, Node};
pub use self::plan::{Outline, Plan};
pub use self::unroller::Test;
