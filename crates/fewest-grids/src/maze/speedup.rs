//! Decides when the queries of a scenario get a graph of jump points, and when that gets landmarks.
//!
//! Each is built once the searches have done a part of the work that building takes, and are forecast to do all of it.

use fewest::Floor;
use fewest_puzzle::Request;

use super::connectivity::Connectivity;
use super::jump::{JumpGraph, LANDMARKS};
use crate::grid::Cell;

/// Building the graph takes about as long as reaching one state for this many cells of the map.
const CELLS_PER_STATE: u64 = 2;
/// Waiting for this part of the work keeps a single hard query from deciding.
const PATIENCE: u64 = 16;

pub struct Speedup<'a> {
    floor: &'a Floor,
    pub graph: Option<JumpGraph<'a>>,
    /// Whether nothing more will be built.
    pub is_final: bool,
    effort: Effort,
}

/// The work of the searches since the last change, in states.
#[derive(Default)]
struct Effort {
    queries: u64,
    states: u64,
    /// An average that favours the latest queries, since scenarios tend to grow harder.
    per_query: u64,
    /// The work and the start of the hardest query.
    hardest: (u64, Cell),
}

impl<'a> Speedup<'a> {
    /// `is_wanted` says whether the queries could use a graph.
    pub fn new(floor: &'a Floor, is_wanted: bool) -> Self {
        Self { floor, graph: None, is_final: !is_wanted, effort: Effort::default() }
    }

    pub fn bytes(&self) -> usize {
        self.graph.as_ref().map_or(0, JumpGraph::bytes)
    }

    /// Counts a query that reached so many `states`.
    pub fn add(&mut self, start: Cell, states: u64) {
        let effort = &mut self.effort;
        effort.queries += 1;
        let span = effort.queries.min(16);
        effort.per_query = ((span - 1) * effort.per_query + states) / span;
        effort.states += states;
        effort.hardest = effort.hardest.max((states, start));
    }

    /// Builds what should pay for itself over the `remaining` queries.
    pub fn build<C: Connectivity>(&mut self, remaining: usize, request: &Request) {
        let Effort { states, per_query, hardest: (_, seed), .. } = self.effort;
        let cost = match &self.graph {
            None => u64::from(self.floor.width()) * u64::from(self.floor.height()) / CELLS_PER_STATE,
            Some(graph) => (graph.points() * LANDMARKS) as u64,
        };
        if self.is_final || states * PATIENCE <= cost || per_query.saturating_mul(remaining as u64) <= cost {
            return;
        }
        self.effort = Effort::default();
        match &mut self.graph {
            None => {
                self.graph = JumpGraph::new::<C>(self.floor, request);
                self.is_final = self.graph.is_none();
            }
            Some(graph) => {
                graph.add_landmarks(seed, request);
                self.is_final = true;
            }
        }
    }
}
