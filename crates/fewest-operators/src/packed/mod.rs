//! A task compiled for states that are packed in words.

mod canonical;
mod goal;
mod layout;
mod matcher;
mod rank;
mod space;
mod successors;

pub use self::canonical::Canonical;
pub use self::goal::GoalTest;
pub use self::layout::{Field, Layout};
pub use self::matcher::Matcher;
pub use self::rank::WordRank;
pub use self::space::{Backwards, Estimator, Failure, MOST_WORDS, Rules, State, TaskSpace};
pub use self::successors::Successors;
