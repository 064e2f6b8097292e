//! Lower bounds on the cost to go. They are admissible, but need not be consistent.

mod abstraction;
mod builder;
mod database;
mod linear;
mod pattern;
mod potentials;
mod samples;
mod selection;
mod simplex;
mod transition_system;

use std::sync::Arc;

pub use self::builder::Builder;
use self::database::Databases;
use self::potentials::Potentials;
pub use self::samples::Samples;

/// The greater of two bounds, either of which may be missing.
#[derive(Clone, Default)]
pub struct Heuristic {
    databases: Option<Arc<Databases>>,
    potentials: Option<Arc<Potentials>>,
}

impl Heuristic {
    /// `None` if no goal can be reached.
    pub fn estimate(&self, words: &[u64]) -> Option<u64> {
        let tabled = self.databases.as_ref().map_or(Some(0), |databases| databases.estimate(words))?;
        Some(tabled.max(self.potentials.as_ref().map_or(0, |potentials| potentials.estimate(words))))
    }

    /// The work of an estimate.
    pub fn steps(&self) -> u64 {
        self.databases.as_ref().map_or(0, |databases| databases.steps())
            + self.potentials.as_ref().map_or(0, |potentials| potentials.steps())
    }

    pub fn bytes(&self) -> usize {
        self.databases.as_ref().map_or(0, |databases| databases.bytes())
    }

    /// How many pattern databases and how many potentials it has.
    pub fn parts(&self) -> (usize, usize) {
        (
            self.databases.as_ref().map_or(0, |databases| databases.len()),
            self.potentials.as_ref().map_or(0, |potentials| potentials.len()),
        )
    }
}
