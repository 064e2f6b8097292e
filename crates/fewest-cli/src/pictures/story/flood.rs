//! A record of how a search spreads.

use fewest_puzzles::grid::Cell;
use fewest_puzzles::look::Map;

use super::chart::{self, Chart};
use super::raster::Blocks;

/// The states that a flood may reach, beyond one for each cell of its map.
const MOST_STATES: u64 = 1_000_000;
const MOST_BEATS: usize = 1000;
/// What is kept of each layer: its size here, and its cost by the caller.
const LAYER_BYTES: usize = 32;

/// Takes the layers of a search as they come.
pub struct Flood {
    /// Whether it has every layer that was wanted.
    pub is_finished: bool,
    layers: Vec<u64>,
    states: u64,
    most_states: u64,
    most_layers: usize,
    /// Whether the order within a layer says something, as it does in 0-1 BFS.
    is_ordered: bool,
    blocks: Option<Blocks>,
    /// For each block, how many states had been reached when it first was, or 0.
    arrivals: Vec<u32>,
    reached: u32,
}

/// When the search came to each part of a map.
pub struct Heat {
    pub blocks: Blocks,
    /// For each block, the number of the beat that reached it, counted from 1, or 0.
    pub arrivals: Vec<u16>,
    /// There is at least one.
    pub beats: Vec<Beat>,
}

/// A moment of the search: the end of a layer, or under 0-1 order, of part of one.
#[derive(serde::Serialize)]
pub struct Beat {
    pub cost: String,
    /// All those reached by then.
    pub states: u64,
    /// Its cost as a share of the last beat's.
    pub warmth: f32,
}

impl Flood {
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

    /// Takes its share of `bytes`, and gives what is left for the search.
    pub fn search_bytes(&mut self, bytes: usize) -> usize {
        self.most_layers = bytes / 4 / LAYER_BYTES;
        bytes - bytes / 4
    }

    /// Whether another layer is wanted, and would fit if it grew as the last did.
    pub fn has_room(&self) -> bool {
        let next = match self.layers[..] {
            // Free moves make layers of any size, and the map bounds them.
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

    pub fn heat(mut self, cost: &dyn Fn(usize) -> String) -> Option<Heat> {
        let (blocks, last) = (self.blocks?, self.layers.len().checked_sub(1)?);
        let totals = &mut self.layers;
        (1..totals.len()).for_each(|layer| totals[layer] += totals[layer - 1]);
        let mut ends = Vec::from_iter(evenly(last as u64).map(|layer| totals[layer as usize]));
        if self.is_ordered {
            ends.extend(evenly(self.states - 1).map(|state| state + 1));
            ends.sort_unstable();
            ends.dedup();
        }
        let dearest = chart::value(&cost(last)).max(f64::MIN_POSITIVE);
        let beat = |&states: &u64| {
            let cost = cost(totals.partition_point(|&total| total < states));
            Beat { warmth: (chart::value(&cost) / dearest) as f32, cost: chart::brief(&cost), states }
        };
        let number = |&arrival: &u32| match arrival {
            0 => 0,
            _ => ends.partition_point(|&end| end < arrival.into()) as u16 + 1,
        };
        Some(Heat {
            blocks,
            arrivals: self.arrivals.iter().map(number).collect(),
            beats: ends.iter().map(beat).collect(),
        })
    }
}

/// `0..=last`, or an even sample of it with both ends.
fn evenly(last: u64) -> impl Iterator<Item = u64> {
    super::replay::sample(last, MOST_BEATS as u64)
}

impl Heat {
    /// The warmth of each of `blocks`, where the search first came to it.
    pub fn warmths(&self, blocks: Blocks) -> Vec<Option<f32>> {
        let mut first = vec![u16::MAX; blocks.count()];
        for (index, &arrival) in self.arrivals.iter().enumerate().filter(|&(_, &arrival)| arrival > 0) {
            let first = &mut first[blocks.index(self.blocks.corner(index))];
            *first = arrival.min(*first);
        }
        first.into_iter().map(|arrival| Some(self.beats.get(usize::from(arrival) - 1)?.warmth)).collect()
    }

    /// The cost of the last layer.
    pub fn dearest(&self) -> &str {
        self.beats.last().map_or("", |beat| &beat.cost)
    }
}
