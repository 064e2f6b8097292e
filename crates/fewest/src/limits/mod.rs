//! Time, memory, cancellation, progress and threads.

mod budget;
mod buffer;
mod clock;
mod deadline;
mod monitor;
mod pool;

pub(crate) use budget::{Budget, Reservation};
pub(crate) use buffer::Buffer;
pub(crate) use clock::Instant;
pub use deadline::{Cancel, Limits};
pub use monitor::Progress;
pub(crate) use monitor::{CostMonitor, Monitor, Settings, next_stride};
pub(crate) use pool::{Job, Pool};
