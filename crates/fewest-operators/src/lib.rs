//! An expert's search, derived from a puzzle's rules. The rules come as a [`Task`] of cells and operators, so this
//! crate knows no syntax. It is internal to the `fewest` command, and may change in any release.
//!
//! | Module | Job |
//! | --- | --- |
//! | `task` | Cells, conditions and operators |
//! | `analysis` | What can be proved of them: reachable values, symmetry, regression, goal states, arrangements |
//! | `packed` | The task compiled for the engine |
//! | `heuristic` | Pattern databases and potentials |
//! | `solver` | Puts those together, and chooses between the searches |

mod analysis;
mod effort;
mod heuristic;
mod packed;
mod solver;
mod task;
#[cfg(test)]
mod tests;

pub use effort::{Effort, Exhausted};
pub use solver::{Control, Derived, Ending, Purpose, Report, Run, Settings, Unfit};
pub use task::{Array, Cell, Condition, Formula, Operator, Source, Task, Value, Values};
