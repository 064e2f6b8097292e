//! Partial evaluation. Each move is specialised to its arguments: loops are unrolled, constants folded, and
//! checks that cannot fail dropped. All the moves share one expression graph, so common subexpressions are
//! computed once.

mod facts;
mod generic;
mod graph;
mod interval;
mod loops;
mod memo;
mod simplify;
mod symbolic_state;
mod unrolled;
mod unroller;

pub use self::generic::GenericProgram;
pub use self::graph::{Graph, Loop, Node, NodeKind};
pub use self::interval::Interval;
pub use self::unrolled::{UnrolledMove, UnrolledProgram};
pub use self::unroller::Test;
