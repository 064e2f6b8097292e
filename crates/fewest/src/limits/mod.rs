//! Time, memory, cancellation and progress.

mod allowance;
mod buffer;
mod watch;

pub use allowance::Cancel;
pub(crate) use allowance::{Allowance, Lease};
pub(crate) use buffer::Buffer;
pub use watch::Progress;
pub(crate) use watch::{Limits, Watch};
