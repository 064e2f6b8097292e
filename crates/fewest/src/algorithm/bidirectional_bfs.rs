//! Bidirectional search where moves cost 1, in a graph that numbers states as they are met.
//!
//! The sides take whole layers in turn, so each layer is a run of ids, and nothing else is kept for a state.

use std::ops::Range;

use super::route::{Found, Route};
use crate::cost::Cost;
use crate::error::Abort;
use crate::kernel::{ChunkSize, Direction, Edges, Graph};
use crate::limits::{Budget, Buffer, CostMonitor, Monitor};

struct Side<C> {
    direction: Direction,
    /// The layer to expand next, and its depth.
    frontier: Range<u32>,
    depth: C,
    /// The layers before it.
    earlier: Buffer<Range<u32>>,
    /// How many states it has expanded, and how many moves they had.
    expanded: u64,
    moves: u64,
    chunk: ChunkSize,
}

impl<C: Cost> Side<C> {
    fn new(direction: Direction, frontier: Range<u32>, budget: &Budget) -> Self {
        let earlier = Buffer::new(budget);
        Self { direction, frontier, depth: C::ZERO, earlier, expanded: 0, moves: 0, chunk: ChunkSize::FIRST }
    }

    /// About how many moves the frontier has.
    fn work(&self) -> f64 {
        self.frontier.len() as f64 * (self.moves + 1) as f64 / (self.expanded + 1) as f64
    }

    /// Makes the next layer, or leaves off at a move into the other side's frontier and returns its target.
    /// No move leads into that side's earlier layers, as it would have met this side by the same move.
    fn advance(
        &mut self,
        graph: &mut dyn Graph<C>,
        opposite: &Range<u32>,
        edges: &mut Edges<C>,
        monitor: &mut Monitor,
    ) -> Result<Option<u32>, Abort> {
        self.earlier.push(self.frontier.clone())?;
        let (Range { mut start, end }, first) = (self.frontier.clone(), monitor.states as u32);
        while start < end {
            let count = self.chunk.get().min(monitor.stride()).min((end - start) as usize);
            monitor.tick(count)?;
            let expanded = graph.expand_all(start..start + count as u32, self.direction, edges);
            // A meeting outranks a failure that came later, as it would without batches.
            let meeting = position_in(&edges.targets, opposite);
            let reached = &edges.targets[..meeting.unwrap_or(edges.targets.len())];
            monitor.states = monitor.states.max(id_count(reached).into());
            if let Some(place) = meeting {
                return Ok(Some(edges.targets[place]));
            }
            expanded?;
            self.chunk.adapt_to(count, reached.len());
            self.moves += reached.len() as u64;
            start += count as u32;
        }
        self.expanded += self.frontier.len() as u64;
        self.frontier = first..monitor.states as u32;
        if !self.frontier.is_empty() {
            self.depth = self.depth.checked_add(C::ONE).ok_or(Abort::OVERFLOW)?;
        }
        Ok(None)
    }

    /// Cuts each earlier layer down to one state, so that they form a path to `id`.
    fn retrace(
        &mut self,
        graph: &mut dyn Graph<C>,
        mut id: u32,
        edges: &mut Edges<C>,
        monitor: &mut Monitor,
    ) -> Result<(), Abort> {
        for layer in self.earlier.iter_mut().rev() {
            if layer.len() > 1 {
                let parent = parent_in(layer.clone(), id, self.direction, graph, edges, monitor)?;
                *layer = parent..parent + 1;
            }
            id = layer.start;
        }
        Ok(())
    }
}

/// A state of `layer` from which a move in `direction` leads to `child`.
fn parent_in<C: Cost>(
    layer: Range<u32>,
    child: u32,
    direction: Direction,
    graph: &mut dyn Graph<C>,
    edges: &mut Edges<C>,
    monitor: &mut Monitor,
) -> Result<u32, Abort> {
    monitor.tick(1)?;
    if graph.known_moves(child, direction.reversed(), edges).is_ok()
        && let Some(place) = position_in(&edges.targets, &layer)
    {
        return Ok(edges.targets[place]);
    }
    // A space may leave out predecessors, or fail to list those that the search did not need.
    for parent in layer {
        monitor.tick(1)?;
        graph.known_moves(parent, direction, edges)?;
        if edges.targets.contains(&child) {
            return Ok(parent);
        }
    }
    Err(Abort::RETRACE)
}

/// The place of the first of `ids` that is in `layer`.
fn position_in(ids: &[u32], layer: &Range<u32>) -> Option<usize> {
    // One comparison is easy to predict. Each of the two in `contains` is not.
    ids.iter().position(|id| id.wrapping_sub(layer.start) < layer.end - layer.start)
}

/// How many ids there are, up to the largest of these.
fn id_count(ids: &[u32]) -> u32 {
    ids.iter().fold(0, |count, &id| count.max(id + 1))
}

/// The ids from one of `starts` to one of `goals`. The graph must have numbered those, in that order, and no others.
pub fn bidirectional_bfs<C: Cost>(
    graph: &mut dyn Graph<C>,
    (starts, goals): (&[u32], &[u32]),
    monitor: &mut CostMonitor<C>,
) -> Found<u32, C> {
    let (start_count, budget) = (id_count(starts), monitor.budget.clone());
    let count = start_count.max(id_count(goals));
    monitor.states = count.into();
    let mut forward = Side::<C>::new(Direction::Forward, 0..start_count, &budget);
    let mut backward = Side::<C>::new(Direction::Backward, start_count..count, &budget);
    let mut edges = Edges::new(&budget);
    let (mut meeting, mut cost) = (goals.iter().copied().find(|&goal| goal < start_count), Some(C::ZERO));
    let middle = loop {
        if let Some(middle) = meeting {
            break middle;
        } else if forward.frontier.is_empty() || backward.frontier.is_empty() {
            return Ok(None);
        }
        // The sides have no state in common, so every path is longer than their depths together.
        cost = cost.and_then(|cost| cost.checked_add(C::ONE));
        cost.into_iter().for_each(|cost| monitor.raise_bound(cost));
        let (side, other) = if backward.work() < forward.work() {
            (&mut backward, &forward)
        } else {
            (&mut forward, &backward)
        };
        meeting = side.advance(graph, &other.frontier, &mut edges, monitor)?;
    };

    let cost = cost.ok_or(Abort::OVERFLOW)?;
    let _scope = monitor.prove(cost);
    forward.retrace(graph, middle, &mut edges, monitor)?;
    backward.retrace(graph, middle, &mut edges, monitor)?;
    graph.drop_index();
    let mut ids = Buffer::new(&budget);
    ids.reserve(forward.earlier.len() + 1 + backward.earlier.len())?;
    ids.extend(forward.earlier.iter().map(|layer| layer.start))?;
    ids.push(middle)?;
    ids.extend(backward.earlier.iter().rev().map(|layer| layer.start))?;
    Ok(Some(Route { states: ids, cost }))
}
