//! A graph, with a start and perhaps a goal.

use fewest::Fingerprint;
use fewest_puzzle::input::InputError;
use fewest_puzzle::{Request, Verb};
use smallvec::SmallVec;

use super::adjacency::Adjacency;
use super::read::GraphFile;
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
    /// Whether the request is one that listing the cost to every vertex does not answer.
    pub fn needs_goal(request: &Request) -> bool {
        request.replays() || request.verb == Verb::Analyse
    }

    /// Without `from`, it starts at the first vertex.
    pub fn new(
        GraphFile { mut vertices, mut edges, first, mut summary }: GraphFile,
        (from, to): (Option<&str>, Option<&str>),
        request: &Request,
    ) -> Result<Self, InputError> {
        let (directed, lists_every_vertex) = (summary.directed, request.needs_goal() && to.is_none());
        vertices.finalise_ids(&mut edges, lists_every_vertex, request)?;
        summary.vertices = vertices.count();
        let start = vertices.find(from.unwrap_or(&first), "--from")?;
        let goal = to.map(|name| vertices.find(name, "--to")).transpose()?;

        let spare = Request { memory: request.memory.saturating_sub(vertices.bytes()), ..request.clone() };
        let mut forward = Adjacency::new(&edges, vertices.id_count(), directed, &spare)?;
        if request.counts {
            forward.merge_parallel();
        }
        Ok(Self { vertices, forward, places: edges.places(), directed, summary, start, goal })
    }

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
