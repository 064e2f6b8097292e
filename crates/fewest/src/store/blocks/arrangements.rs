//! Every arrangement of n labels, 120 to a block, for each of some variants. [`Shelves`] has the layout.

use std::hash::Hash;
use std::ops::ControlFlow;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::Blocks;
use super::catalogue::Catalogue;
use super::planes::{Planes, ones};
use super::shelves::{BLANKS, Shelves};
use super::shuffle::STATES;
use super::variants::to_row;
use super::wiring::Link;
use crate::error::Trouble;
use crate::limits::{Allowance, Buffer, Watch};
use crate::{Cost, Digits};

/// The fewest blocks that are worth handing to a thread.
const JOB: usize = 1 << 11;
/// How many blocks each thread pulls between two looks at the limits.
const ROUND: usize = 1 << 21;
/// Moving one state costs about as much as pulling this many blocks.
const PUSH_COST: u64 = 24;

pub struct Arrangements<V> {
    catalogue: Catalogue<V>,
    planes: Planes,
    in_layer: u64,
    unseen: u64,
}

impl<V: Digits + Clone + Eq + Hash> Arrangements<V> {
    /// The memory needed, if this many labels can be served.
    pub fn bytes(labels: usize, variants: u64, paths: bool) -> Option<u64> {
        // Two planes or four, and the list of a thin layer.
        (Shelves::blocks_for(labels)? * (16 * if paths { 4 } else { 2 } + 2)).checked_mul(variants)
    }

    /// Whether `state` begins with an arrangement of the labels.
    pub fn keeps(state: &V, labels: usize) -> bool {
        V::holds(labels, labels as u64 - 1) && to_row(state, labels).is_some()
    }

    pub fn new(catalogue: Catalogue<V>, paths: bool, allowance: &Allowance) -> Result<Self, Trouble> {
        let blocks = catalogue.blocks();
        Ok(Self {
            planes: Planes::new(blocks, paths, allowance)?,
            catalogue,
            in_layer: 0,
            unseen: blocks * STATES as u64,
        })
    }

    fn turn(&mut self, count: u64) -> u64 {
        self.planes.turn();
        (self.in_layer, self.unseen) = (count, self.unseen - count);
        count
    }

    /// Pulls every shelf, on all threads. Each writes only its own.
    fn pull<C: Cost>(&mut self, watch: &mut Watch<C>) -> Result<u64, Trouble> {
        let wiring = &*self.catalogue.wiring;
        let (seen, total) = (&self.planes.seen[..], AtomicU64::new(0));
        let shelves = JOB.div_ceil(wiring.shelves.width());
        let blocks = shelves * wiring.shelves.width();
        let mut jobs = self.planes.earlier.chunks_mut(blocks).enumerate();
        while jobs.len() > 0 {
            watch.tick(ROUND)?;
            let round = jobs.by_ref().take(ROUND.div_ceil(blocks).saturating_mul(watch.crew.threads()));
            let job = |(job, next): (usize, &mut [u128])| {
                total.fetch_add(wiring.pull(seen, job * shelves, next), Relaxed);
            };
            // Starting threads takes longer than a small store's whole layer.
            if seen.len() < 1 << 14 { round.for_each(job) } else { watch.crew.share(round, job) }
        }
        Ok(total.into_inner())
    }

    /// Moves each state of a thin layer in turn.
    fn push<C: Cost>(&mut self, watch: &mut Watch<C>) -> Result<u64, Trouble> {
        let wiring = &*self.catalogue.wiring;
        let (shelves, mut count) = (&wiring.shelves, 0);
        let (mut layer, blocks) = (Buffer::new(&watch.allowance), self.planes.seen.len());
        layer.reserve(self.in_layer as usize)?;
        for first in (0..blocks).step_by(ROUND) {
            watch.tick(ROUND)?;
            self.planes.layer(first..blocks.min(first + ROUND)).try_for_each(|entry| layer.push(entry))?;
        }
        let next = &mut self.planes.earlier;
        layer.iter().for_each(|&(block, bits)| next[block] |= bits);
        for &(block, bits) in layer.iter() {
            watch.tick(1)?;
            for Link { first, hop } in wiring.links(block / shelves.width()) {
                let at = first + shelves.table(hop)[block % shelves.width()] as usize;
                let moved = ones(bits)
                    .fold(0u128, |moved, bit| moved | 1 << shelves.shuffle(hop).sources[bit as usize]);
                count += u64::from((moved & !next[at]).count_ones());
                next[at] |= moved;
            }
        }
        Ok(count)
    }
}

impl<V: Digits + Clone + Eq + Hash> Blocks for Arrangements<V> {
    type State = V;

    fn plant(&mut self, starts: &[V]) -> Result<u64, Trouble> {
        let mut count = 0;
        for start in starts {
            let (block, bit) = self.catalogue.locate(start).ok_or(Trouble::ENCODING)?;
            count += (!self.planes.earlier[block] >> bit & 1) as u64;
            self.planes.earlier[block] |= 1 << bit;
        }
        Ok(self.turn(count))
    }

    fn spread<C: Cost>(&mut self, watch: &mut Watch<C>) -> Result<u64, Trouble> {
        if self.unseen == 0 {
            return Ok(0);
        }
        let is_thin = self.in_layer * PUSH_COST < self.planes.seen.len() as u64;
        let count = if is_thin { self.push(watch) } else { self.pull(watch) }?;
        Ok(self.turn(count))
    }

    fn visit<B>(&self, mut each: impl FnMut(&V) -> ControlFlow<B>) -> ControlFlow<B> {
        let wiring = &*self.catalogue.wiring;
        let first_blank = self.catalogue.variants.labels - BLANKS;
        for (block, bits) in self.planes.layer(0..self.planes.seen.len()) {
            let mut state = self.catalogue.state(block, 0);
            let positions =
                wiring.shelves.blank_positions(block / wiring.shelves.width() % wiring.shelves.count());
            for bit in ones(bits) {
                for (&position, &label) in positions.iter().zip(wiring.shelves.blank_order(bit)) {
                    state.set_digit(position, (first_blank + usize::from(label)) as u64);
                }
                each(&state)?;
            }
        }
        ControlFlow::Continue(())
    }

    fn mark(&self, state: &V) -> u8 {
        self.catalogue.locate(state).map_or(0, |(block, bit)| self.planes.mark(block, bit))
    }

    fn neighbours(&self, state: &V) -> Vec<V> {
        self.catalogue.neighbours(state)
    }
}
