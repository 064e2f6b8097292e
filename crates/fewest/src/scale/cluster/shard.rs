//! One process's part in a shared search.

use crate::algorithm::retrace::History;
use crate::error::Abort;
use crate::limits::Monitor;

/// One process's share of a search.
pub trait Shard: History {
    /// Puts a start in the next layer, if it is this shard's.
    fn seed(&mut self, key: &[u64], monitor: &mut Monitor) -> Result<(), Abort>;

    /// Adds a batch from the current layer to the message for each process, and says whether there is more.
    fn produce(&mut self, messages: &mut [Vec<u64>], monitor: &mut Monitor) -> Result<bool, Abort>;

    fn consume(&mut self, message: &mut [u64], monitor: &mut Monitor) -> Result<(), Abort>;

    /// Makes the next layer the current one, and counts it.
    fn next_layer(&mut self) -> Result<u64, Abort>;
}

/// Which of how many processes this is.
#[derive(Clone, Copy)]
pub struct Member {
    pub process: usize,
    pub processes: usize,
}
