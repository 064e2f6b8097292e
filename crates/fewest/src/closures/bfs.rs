//! Breadth-first search on closures. The arena of states is the queue.

use std::hash::Hash;

use super::growth::{bytes, push};
use super::state_table::StateTable;
use super::stop::Stop;
use crate::outcome::Reason;

/// How many successors wait to be looked up together, so that their cache misses overlap.
const BATCH: usize = 512;
/// How many places ahead in a batch a state is prefetched. Its slot is prefetched twice as far ahead.
const LOOKAHEAD: usize = 16;

pub struct Bfs<T> {
    /// The parent of each state but the start, if a path is wanted.
    parents: Vec<u32>,
    /// Successors, each with its hash and its parent.
    batch: Vec<(T, u64, u32)>,
}

impl<T> Default for Bfs<T> {
    fn default() -> Self {
        Self { parents: Vec::new(), batch: Vec::new() }
    }
}

impl<T: Clone + Eq + Hash> Bfs<T> {
    pub fn bytes(&self) -> usize {
        bytes(&self.parents) + bytes(&self.batch)
    }

    /// The states from the start to the first goal, which is sought only if it wants a `PATH`. `table` must hold
    /// only the start. `each_layer` hears the size of each layer that has no goal.
    pub fn run<const PATH: bool, I: IntoIterator<Item = T>>(
        &mut self,
        table: &mut StateTable<T>,
        (mut successors, mut is_goal): (impl FnMut(&T) -> I, impl FnMut(&T) -> bool),
        mut each_layer: impl FnMut(u64) -> Result<(), Reason>,
        stop: &mut Stop<u64>,
    ) -> Result<Option<Vec<T>>, Reason> {
        let Self { parents, batch } = self;
        parents.clear();
        batch.clear();
        let (mut layer, mut depth) = (0..1, 0);
        let goal = 'search: {
            if is_goal(&table.states[0]) {
                break 'search 0;
            }
            while !layer.is_empty() {
                each_layer(layer.len() as u64)?;
                depth += 1;
                stop.lower_bound = depth;
                let is_last = stop.is_past_cost_limit();
                // Adds a successor, and ends the search if it is a new goal. It is a macro so that it can break out.
                macro_rules! insert {
                    ($state:expr, $hash:expr, $parent:expr) => {
                        if let (id, true) = table.intern($hash, $state)? {
                            if is_last {
                                return Err(Reason::CostLimit);
                            } else if PATH {
                                push(parents, $parent)?;
                                if is_goal(&table.states[id as usize]) {
                                    break 'search id;
                                }
                            }
                        }
                    };
                }
                for id in layer.clone() {
                    let is_batched = table.is_large();
                    for next in successors(&table.states[id]) {
                        let hash = table.hash(&next);
                        if is_batched {
                            push(batch, (next, hash, id as u32))?;
                        } else {
                            insert!(next, hash, id as u32);
                        }
                    }
                    if is_batched && (batch.len() >= BATCH || id + 1 == layer.end) {
                        batch.iter().take(2 * LOOKAHEAD).for_each(|&(_, hash, _)| table.prefetch_slot(hash));
                        let mut waiting = batch.drain(..);
                        while let Some((next, hash, parent)) = waiting.next() {
                            if let Some(&(_, far, _)) = waiting.as_slice().get(2 * LOOKAHEAD) {
                                table.prefetch_slot(far);
                            }
                            if let Some(&(_, near, _)) = waiting.as_slice().get(LOOKAHEAD) {
                                table.prefetch_state(near);
                            }
                            insert!(next, hash, parent);
                        }
                    }
                    stop.check(table.states.len())?;
                }
                layer = layer.end..table.states.len();
            }
            return Ok(None);
        };
        table.path(goal, |id| parents[id as usize - 1]).map(Some)
    }
}
