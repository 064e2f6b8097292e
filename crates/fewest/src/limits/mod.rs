//! Time, memory, cancellation, progress and threads.

mod budget;
mod buffer;
mod deadline;
mod monitor;
mod pool;

pub(crate) use budget::{Budget, Reservation};
pub(crate) use buffer::Buffer;
pub use deadline::{Cancel, Limits};
pub use monitor::Progress;
pub(crate) use monitor::{CostMonitor, Monitor, Settings};
pub(crate) use pool::Pool;
