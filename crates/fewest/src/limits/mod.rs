//! Time, memory, cancellation and progress.

mod allowance;
mod buffer;
mod crew;
mod watch;

pub use allowance::Cancel;
pub(crate) use allowance::{Allowance, Lease};
pub(crate) use buffer::Buffer;
pub(crate) use crew::Crew;
pub use watch::Progress;
pub(crate) use watch::{Limits, Watch};
