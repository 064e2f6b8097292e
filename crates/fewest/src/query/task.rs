//! What a query needs of the typed side.

use crate::algorithm::{KeyQuery, KeySpace, LayerSource, LayerStore, Wanted};
use crate::error::Abort;
use crate::fingerprint::Fingerprint;
use crate::kernel::{Graph, Kernel};
use crate::limits::{Buffer, CostMonitor, Monitor};
use crate::space::{Backward, Costs, Estimate};
use crate::store::Sink;

/// Builds the store for a search over keys.
pub type KeyLayersBuilder<'b, 'a> =
    dyn FnMut(KeyQuery<'a>, KeySpace) -> Result<Box<dyn LayerStore + 'a>, Abort> + 'b;

/// A space with its starts and its store backends, which are named by their places in the list of
/// [`Layout`](super::Layout)s. It holds all that has the space's types: the open store, and the route that was found.
pub trait Task<'a, C> {
    fn costs(&self) -> Costs;
    fn backward(&self) -> Backward;
    fn fingerprint(&self) -> Option<Fingerprint>;
    fn lists_goals(&self) -> bool;
    fn has_tree(&self) -> bool;
    /// Goes over to the representatives of a canonical form, and says whether there is one.
    fn reduce(&mut self) -> bool;

    /// Has the stores opened from now on check that moves can be undone, if the space says so and is not trusted.
    fn check_reversal(&mut self);

    fn start_count(&self) -> usize;
    fn estimate_start(&self, start: usize) -> Estimate<C>;
    fn clear_starts(&mut self);
    /// Replaces the starts by the goals, and says whether those are listed.
    fn start_from_goals(&mut self) -> bool;

    fn backend_fingerprint(&self, backend: usize) -> Option<Fingerprint>;
    /// Whether a start comes out of a backend as it went in.
    fn keeps_start(&self, backend: usize, start: usize) -> bool;

    /// Opens a store for BFS. `build` makes it, unless the backend hashes whole states. Its query lists
    /// the goals only `with_goals`.
    fn open_layers(
        &mut self,
        backend: usize,
        wanted: Wanted,
        with_goals: bool,
        build: &mut KeyLayersBuilder<'_, 'a>,
    ) -> Result<(), Abort>;
    fn layers(&mut self) -> &mut dyn LayerSource;

    /// Opens a graph for best-first search, and returns the ids of the starts.
    fn open_graph(&mut self, backend: usize) -> Result<Buffer<u32>, Abort>;
    fn graph(&mut self) -> &mut dyn Graph<C>;
    /// The ids of the goals in the graph.
    fn register_goals(&mut self) -> Result<Buffer<u32>, Abort>;

    /// Frees the open store.
    fn close(&mut self);

    /// Sets the route to the path of the layers, whose goal is at `depth`, and frees them.
    fn route_through_layers(&mut self, depth: usize, monitor: &mut Monitor) -> Result<(), Abort>;
    /// Sets the route to states of the graph, given from the goal back.
    fn route_through_graph(&mut self, ids: &mut dyn Iterator<Item = u32>) -> Result<(), Abort>;
    /// Sets the route by IDA\*, and returns its cost.
    fn idastar(&mut self, monitor: &mut CostMonitor<C>) -> Result<Option<C>, Abort>;

    /// Shows the ranks that a backend gives to the states of the current layer of BFS.
    fn scan_ranks(&self, backend: usize, each: &mut Sink<'_>) -> Result<(), Abort>;
    /// A kernel on the ranks of a backend, and the rank of each start that has one.
    fn ranks(&self, backend: usize) -> Result<(Box<dyn Kernel + 'a>, Vec<Option<u64>>), Abort>;
}
