//! Distances from a set of sources to every node of a densely numbered graph, for heuristic tables.
//!
//! This is BFS. Flat arrays and a loop without unpredictable branches make it several times as fast as
//! [`Search::distances`](crate::Search::distances).

use std::hint::select_unpredictable;

use crate::{Limits, Reason, cpu};

/// The limits are polled once for this many nodes.
const POLL_INTERVAL: usize = 1 << 12;

/// A graph whose nodes are numbered from 0, and whose edges have length 1.
pub trait DenseGraph {
    /// The ends of the edges from `node`.
    ///
    /// An edge to `node` itself has no effect, so it can stand for a missing edge and save a branch.
    fn neighbours(&self, node: u32) -> impl IntoIterator<Item = u32>;
}

/// A distance for each node, and the queue to compute them. It can be filled many times.
pub struct DistanceField {
    labels: Vec<u32>,
    /// It has room for every node and a spare slot, so that a conditional push needs no branch.
    queue: Vec<u32>,
}

impl DistanceField {
    /// The label of a node that was not reached.
    pub const UNREACHED: u32 = u32::MAX;
    /// The memory allocated for each node.
    pub const BYTES_PER_NODE: usize = 2 * size_of::<u32>();

    /// Allocates for a graph of this many nodes.
    pub fn new(nodes: usize) -> Result<Self, Reason> {
        let zeros = |len| bytemuck::try_zeroed_vec(len).map_err(|()| Reason::Memory);
        let labels = zeros(nodes)?;
        cpu::prefer_huge_pages(&labels);
        Ok(Self { labels, queue: zeros(nodes + 1)? })
    }

    /// Labels each node with its distance from the nearest of `sources`.
    ///
    /// # Panics
    ///
    /// If a node is out of range.
    pub fn fill(
        &mut self,
        graph: &impl DenseGraph,
        sources: impl IntoIterator<Item = u32>,
        limits: &Limits,
    ) -> Result<(), Reason> {
        let (labels, queue) = (&mut self.labels[..], &mut self.queue[..]);
        labels.fill(Self::UNREACHED);
        let (mut head, mut tail) = (0, 0);
        for source in sources {
            queue[tail] = source;
            tail += usize::from(std::mem::replace(&mut labels[source as usize], 0) != 0);
        }
        while head < tail {
            if head % POLL_INTERVAL == 0 {
                limits.check()?;
            }
            let node = queue[head];
            let distance = labels[node as usize] + 1;
            head += 1;
            for next in graph.neighbours(node) {
                let label = &mut labels[next as usize];
                let is_new = *label == Self::UNREACHED;
                *label = select_unpredictable(is_new, distance, *label);
                queue[tail] = next;
                tail += usize::from(is_new);
            }
        }
        Ok(())
    }

    /// The labels, by node.
    #[inline]
    pub fn labels(&self) -> &[u32] {
        &self.labels
    }

    /// The labels, without the memory of the queue.
    pub fn into_labels(self) -> Vec<u32> {
        self.labels
    }
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;
    use crate::Cancel;

    struct Lists(Vec<Vec<u32>>);

    impl DenseGraph for Lists {
        fn neighbours(&self, node: u32) -> impl IntoIterator<Item = u32> {
            self.0[node as usize].iter().copied()
        }
    }

    /// Relaxes edges until none improves.
    fn relax(Lists(edges): &Lists, sources: &[u32]) -> Vec<u32> {
        let mut distances = vec![DistanceField::UNREACHED; edges.len()];
        let mut pending = Vec::from_iter(sources.iter().map(|&source| (source as usize, 0)));
        while let Some((node, distance)) = pending.pop() {
            if distance < distances[node] {
                distances[node] = distance;
                pending.extend(edges[node].iter().map(|&next| (next as usize, distance + 1)));
            }
        }
        distances
    }

    /// The graphs have loops and parallel edges, and sources may repeat.
    #[test]
    fn distances_agree_with_relaxation() {
        let rng = &mut Rng::with_seed(1);
        for _ in 0..200 {
            let (nodes, degree) = (rng.u32(1..60), rng.usize(1..=8));
            let mut some_nodes = |most| Vec::from_iter((0..rng.usize(..=most)).map(|_| rng.u32(..nodes)));
            let graph = Lists((0..nodes).map(|_| some_nodes(degree)).collect());
            let mut field = DistanceField::new(nodes as usize).unwrap();
            for sources in [some_nodes(3), some_nodes(3)] {
                field.fill(&graph, sources.clone(), &Limits::default()).unwrap();
                assert_eq!(field.labels(), relax(&graph, &sources));
            }
        }
    }

    #[test]
    fn it_stops_when_cancelled() {
        let (graph, cancel) = (Lists(vec![vec![1], vec![0]]), Cancel::new());
        cancel.cancel();
        let filled = DistanceField::new(2).unwrap().fill(&graph, [0], &Limits::new(None, &cancel));
        assert_eq!(filled, Err(Reason::Cancelled));
    }
}
