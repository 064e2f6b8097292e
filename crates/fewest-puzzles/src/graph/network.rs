//! A graph, with a start and perhaps a goal.

use fewest::Fingerprint;
use smallvec::SmallVec;

use super::adjacency::Adjacency;
use super::summary::Summary;
use super::vertices::Vertices;

pub struct Network {
    pub vertices: Vertices,
    pub forward: Adjacency,
    /// Weights are costs times 10^`places`.
    pub places: u32,
    pub directed: bool,
    pub summary: Summary,
    pub start: u32,
    pub goal: Option<u32>,
}

impl Network {
    pub fn fingerprint(&self) -> Fingerprint {
        let Self { vertices, forward, goal, .. } = self;
        let arcs = (0..vertices.id_count() as u32).flat_map(|tail| {
            let mut arcs = SmallVec::<[u64; 16]>::new();
            forward.for_each_arc(tail, |head, weight| {
                arcs.extend([u64::from(tail) << 32 | u64::from(head), weight as u64])
            });
            arcs
        });
        Fingerprint::new("graph").numbers(arcs).numbers(goal.map(u64::from))
    }
}
