//! A record of a search's layers, and of when it reached each part of the map.

use fewest_puzzle::Cell;
use fewest_puzzle::look::Map;

use super::blocks::Blocks;
use super::chart::{self, Chart};

/// The states that a trace may reach, beyond one for each cell of its map.
const MOST_STATES: u64 = 1_000_000;
const MOST_SNAPSHOTS: usize = 1000;
/// What is kept of each layer: its size here, and its cost by the caller.
const LAYER_BYTES: usize = 32;

/// Takes the layers of a search as they come.
pub struct Trace {
    /// Whether it has every layer that was wanted.
    pub is_finished: bool,
    layers: Vec<u64>,
    states: u64,
    most_states: u64,
    most_layers: usize,
    /// Whether the order within a layer is worth showing, as it is in 0-1 BFS.
    is_ordered: bool,
    blocks: Option<Blocks>,
    /// For each block, how many states had been reached when it first was, or 0.
    arrivals: Vec<u32>,
    reached: u32,
}

/// When the search came to each part of a map.
pub struct HeatMap {
    pub blocks: Blocks,
    /// For each block, the number of the snapshot that reached it, counted from 1, or 0.
    pub arrivals: Vec<u16>,
    /// There is at least one.
    pub snapshots: Vec<Snapshot>,
}

/// The search at the end of a layer or, in 0-1 BFS, part of the way through one.
#[derive(serde::Serialize)]
pub struct Snapshot {
    pub cost: String,
    /// All those reached by then.
    pub states: u64,
    /// Its cost as a share of the last snapshot's.
    pub intensity: f32,
}

impl Trace {
    pub fn new(map: Option<&Map<'_>>, is_ordered: bool) -> Self {
        let blocks = map.map(Blocks::fine);
        Self {
            is_finished: false,
            layers: Vec::new(),
            states: 0,
            most_states: MOST_STATES + map.map_or(0, Map::area),
            most_layers: usize::MAX,
            is_ordered,
            blocks,
            arrivals: vec![0; blocks.map_or(0, Blocks::count)],
            reached: 0,
        }
    }

    /// Whether it shows the order within a layer, on a map small enough for single cells to be seen.
    pub fn shows_order(&self) -> bool {
        self.is_ordered && self.blocks.is_some() && self.most_states <= 2 * MOST_STATES
    }

    /// Reserves a quarter of `bytes` for the trace, and gives the rest for the search.
    pub fn search_bytes(&mut self, bytes: usize) -> usize {
        self.most_layers = bytes / 4 / LAYER_BYTES;
        bytes - bytes / 4
    }

    /// Whether another layer is wanted, and would fit if it grew as the last did.
    pub fn has_room(&self) -> bool {
        let next = match self.layers[..] {
            // With moves that cost 0, one layer's size does not predict the next.
            [.., before, last] if !self.is_ordered => last.saturating_mul(last) / before,
            _ => 0,
        };
        !self.is_finished && self.states + next <= self.most_states && self.layers.len() < self.most_layers
    }

    pub fn reach(&mut self, cell: Cell) {
        self.reached = self.reached.saturating_add(1);
        if let Some(blocks) = self.blocks {
            let arrival = &mut self.arrivals[blocks.index(cell)];
            if *arrival == 0 {
                *arrival = self.reached;
            }
        }
    }

    pub fn end_layer(&mut self, states: u64) {
        self.layers.push(states);
        self.states += states;
    }

    /// `cost` writes the cost of a layer.
    pub fn chart(&self, cost: &dyn Fn(usize) -> String) -> Option<Chart> {
        Chart::new(&self.layers, cost, !self.is_finished)
    }

    pub fn heat(mut self, cost: &dyn Fn(usize) -> String) -> Option<HeatMap> {
        let (blocks, last) = (self.blocks?, self.layers.len().checked_sub(1)?);
        let totals = &mut self.layers;
        (1..totals.len()).for_each(|layer| totals[layer] += totals[layer - 1]);
        let mut ends = Vec::from_iter(evenly(last as u64).map(|layer| totals[layer as usize]));
        if self.is_ordered {
            ends.extend(evenly(self.states - 1).map(|state| state + 1));
            ends.sort_unstable();
            ends.dedup();
        }
        let max_cost = chart::value(&cost(last)).max(f64::MIN_POSITIVE);
        let snapshot = |&states: &u64| {
            let cost = cost(totals.partition_point(|&total| total < states));
            Snapshot { intensity: (chart::value(&cost) / max_cost) as f32, cost: chart::brief(&cost), states }
        };
        let number = |&arrival: &u32| match arrival {
            0 => 0,
            _ => ends.partition_point(|&end| end < arrival.into()) as u16 + 1,
        };
        Some(HeatMap {
            blocks,
            arrivals: self.arrivals.iter().map(number).collect(),
            snapshots: ends.iter().map(snapshot).collect(),
        })
    }
}

/// `0..=last`, or an even sample of it with both ends.
fn evenly(last: u64) -> impl Iterator<Item = u64> {
    super::replay::sample(last, MOST_SNAPSHOTS as u64)
}

impl HeatMap {
    /// For each of `blocks`, the intensity of the first snapshot that reached it.
    pub fn intensities(&self, blocks: Blocks) -> Vec<Option<f32>> {
        let mut first = vec![u16::MAX; blocks.count()];
        for (index, &arrival) in self.arrivals.iter().enumerate().filter(|&(_, &arrival)| arrival > 0) {
            let first = &mut first[blocks.index(self.blocks.corner(index))];
            *first = arrival.min(*first);
        }
        first
            .into_iter()
            .map(|arrival| Some(self.snapshots.get(usize::from(arrival) - 1)?.intensity))
            .collect()
    }

    /// The cost of the last layer.
    pub fn max_cost(&self) -> &str {
        self.snapshots.last().map_or("", |snapshot| &snapshot.cost)
    }
}
