//! A run of a batch, and those of its moves that may improve on the records.

use crate::cost::Cost;
use crate::cpu;
use crate::error::Abort;
use crate::kernel::{ChunkSize, Direction, Edges, Graph, NO_ID};
use crate::limits::{Budget, Buffer};
use crate::store::{Entry, Frontier, Order, Records};

/// How many items ahead a record starts to load.
const LOOKAHEAD: usize = 24;

/// Aligned, so that two share no cache line.
#[repr(align(128))]
pub struct Job<C> {
    /// Its scratch space in the graph.
    lane: usize,
    sources: Buffer<Entry<C>>,
    ids: Buffer<u32>,
    /// How many sources are expanded, and how many moves they have.
    done: usize,
    moves: usize,
    /// Whether the next source is a goal to stop at.
    is_at_goal: bool,
    chunk: ChunkSize,
    edges: Edges<C>,
    /// Scratch space: for each of `edges`, how many sources end just before it.
    boundaries: Buffer<u32>,
    /// Scratch space: the places of the candidates among `edges`, and then the ids of new states.
    numbers: Buffer<u32>,
    candidates: Buffer<Candidate<C>>,
    /// For each candidate, in A\*.
    heuristics: Buffer<Option<C>>,
}

#[derive(Clone, Copy)]
struct Candidate<C> {
    /// A place among the sources.
    source: u32,
    /// [`NO_ID`] until the state is registered.
    target: u32,
    step: C,
}

impl<C: Cost> Job<C> {
    pub fn new(lane: usize, budget: &Budget) -> Self {
        Self {
            lane,
            sources: Buffer::new(budget),
            ids: Buffer::new(budget),
            done: 0,
            moves: 0,
            is_at_goal: false,
            chunk: ChunkSize::FIRST,
            edges: Edges::new(budget),
            boundaries: Buffer::new(budget),
            numbers: Buffer::new(budget),
            candidates: Buffer::new(budget),
            heuristics: Buffer::new(budget),
        }
    }

    pub fn sources(&self) -> &[Entry<C>] {
        &self.sources
    }

    pub fn ids(&self) -> &[u32] {
        &self.ids
    }

    /// The sources that are not expanded.
    pub fn rest(&self) -> &[Entry<C>] {
        &self.sources[self.done..]
    }

    pub fn moves(&self) -> usize {
        self.moves
    }

    pub fn is_at_goal(&self) -> bool {
        self.is_at_goal
    }

    pub fn is_done(&self) -> bool {
        self.is_at_goal || self.rest().is_empty()
    }

    /// Takes those of `entries` that are not stale as its sources.
    #[inline(never)]
    pub fn begin(&mut self, entries: &[Entry<C>], records: &Records<C>) -> Result<(), Abort> {
        (self.done, self.moves, self.is_at_goal) = (0, 0, false);
        self.candidates.clear();
        self.heuristics.clear();
        self.sources.clear();
        self.sources.extend_from_slice(entries)?;
        let (sources, mut kept) = (&mut self.sources[..], 0);
        for (at, &entry) in entries.iter().enumerate() {
            entries.get(at + LOOKAHEAD).inspect(|coming| records.prefetch(coming.id));
            sources[kept] = entry;
            kept += usize::from(records.cost(entry.id) == Some(entry.cost));
        }
        self.sources.truncate(kept);
        self.ids.clear();
        self.ids.extend(self.sources.iter().map(|entry| entry.id))
    }

    /// Adds the candidates of the next chunk of sources.
    #[inline(never)]
    pub fn generate(
        &mut self,
        graph: &dyn Graph<C>,
        frontier: &Frontier<C>,
        stop_at_goal: bool,
    ) -> Result<(), Abort> {
        let ids = &self.ids[self.done..][..self.rest().len().min(self.chunk.get())];
        self.is_at_goal =
            graph.preview(self.lane, ids, Direction::of(frontier.order), stop_at_goal, &mut self.edges)?;
        self.select(&frontier.records)?;
        self.chunk.adapt(&self.edges.ends);
        self.done += self.edges.ends.len();
        self.moves += self.edges.targets.len();
        let heuristics = (frontier.order == Order::CostPlusHeuristic).then_some(&mut self.heuristics);
        graph.keep(self.lane, &self.edges, &self.numbers, heuristics)
    }

    /// Adds the candidates among `edges`. Which they are cannot be predicted, so no branch depends on it.
    fn select(&mut self, records: &Records<C>) -> Result<(), Abort> {
        let Self { sources, done, edges, boundaries, numbers: places, candidates, .. } = self;
        let (moves, known) = (edges.targets.len(), candidates.len());
        boundaries.clear();
        boundaries.extend(std::iter::repeat_n(0, moves + 1))?;
        edges.ends.iter().for_each(|&end| boundaries[end] += 1);
        places.clear();
        places.extend(std::iter::repeat_n(0, moves))?;
        candidates.extend(std::iter::repeat_n(Candidate { source: 0, target: 0, step: C::ZERO }, moves))?;
        let kept = cpu::tuned(
            #[inline(always)]
            || {
                let (places, candidates) = (&mut places[..], &mut candidates[known..][..moves]);
                let (sources, improves) = (&sources[..], records.improvement_test());
                let (mut source, mut kept) = (*done as u32, 0);
                for (place, ((target, step), boundary)) in edges.iter().zip(&boundaries[..]).enumerate() {
                    edges.targets.get(place + LOOKAHEAD).inspect(|&&coming| records.prefetch(coming));
                    source += boundary;
                    (places[kept], candidates[kept]) = (place as u32, Candidate { source, target, step });
                    let cost = sources[source as usize].cost.checked_add(step);
                    kept += usize::from(cost.is_none_or(|cost| improves(target, cost)));
                }
                kept
            },
        );
        places.truncate(kept);
        candidates.truncate(known + kept);
        Ok(())
    }

    /// Gives each candidate's target an id.
    pub fn register(&mut self, graph: &mut dyn Graph<C>) -> Result<(), Abort> {
        self.numbers.clear();
        graph.register_kept(self.lane, &mut self.numbers)?;
        let unknown = self.candidates.iter_mut().filter(|candidate| candidate.target == NO_ID);
        self.numbers.iter().zip(unknown).for_each(|(&id, candidate)| candidate.target = id);
        Ok(())
    }

    /// Relaxes the candidates, and drops them.
    #[inline(never)]
    pub fn relax(&mut self, frontier: &mut Frontier<C>) -> Result<(), Abort> {
        let (sources, candidates, heuristics) =
            (&self.sources[..], &self.candidates[..], &self.heuristics[..]);
        for (at, &Candidate { source, target, step }) in candidates.iter().enumerate() {
            candidates.get(at + LOOKAHEAD).inspect(|coming| frontier.records.prefetch(coming.target));
            frontier.relax(target, (sources[source as usize], step), || heuristics[at])?;
        }
        self.candidates.clear();
        self.heuristics.clear();
        Ok(())
    }
}
