//! The searches that a task allows, and the choice between them.

mod derived;
mod race;
mod ranked;
mod run;

pub use self::derived::{Derived, Purpose, Unfit};
pub use self::race::Report;
#[cfg(test)]
pub use self::run::Plan;
pub use self::run::{Control, Ending, Run, Settings};
