//! Makes the moves of a list of ids, a batch at a time.

use crate::cost::Cost;
use crate::error::Abort;
use crate::kernel::{ChunkSize, Edges, Graph};
use crate::limits::{Budget, Monitor};

pub struct Batches<'g, C> {
    pub graph: &'g mut dyn Graph<C>,
    edges: Edges<C>,
    chunk: ChunkSize,
}

impl<'g, C: Cost> Batches<'g, C> {
    pub fn new(graph: &'g mut dyn Graph<C>, budget: &Budget) -> Self {
        Self { graph, edges: Edges::new(budget), chunk: ChunkSize::FIRST }
    }

    /// Expands the first few of `ids`, of which there must be some, and returns their edges.
    #[inline(never)]
    pub fn expand_first(&mut self, ids: &[u32], monitor: &mut Monitor) -> Result<&Edges<C>, Abort> {
        let count = self.chunk.get().min(monitor.stride()).min(ids.len());
        monitor.tick(count)?;
        self.graph.expand_each(&ids[..count], &mut self.edges)?;
        self.chunk.adapt(&self.edges.ends);
        Ok(&self.edges)
    }

    /// Shows the edges of `ids` in batches, until `each` returns `false`, and then returns that.
    #[inline(never)]
    pub fn all(
        &mut self,
        mut ids: &[u32],
        monitor: &mut Monitor,
        each: &mut dyn FnMut(&[u32], &Edges<C>) -> Result<bool, Abort>,
    ) -> Result<bool, Abort> {
        while !ids.is_empty() {
            let edges = self.expand_first(ids, monitor)?;
            let batch;
            (batch, ids) = ids.split_at(edges.ends.len());
            if !each(batch, edges)? {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
