//! Every arrangement of n labels, 120 to a block, for each of some variants. [`Groups`] has the layout.

use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::groups::Groups;
use super::move_tables::{Link, MoveTables, block_key, split_key};
use super::planes::{Planes, ones};
use super::shuffle::STATES;
use super::{Blocks, scan_blocks};
use crate::error::Abort;
use crate::limits::{Budget, Buffer, Monitor};
use crate::store::visited::Sink;

/// The fewest blocks that are worth handing to a thread.
const JOB: usize = 1 << 11;
/// How many blocks each thread pulls between two polls.
const ROUND: usize = 1 << 21;
/// Moving one state costs about as much as pulling this many blocks.
const PUSH_COST: u64 = 24;

pub struct Arrangements {
    tables: Arc<MoveTables>,
    planes: Planes,
    in_layer: u64,
    unseen: u64,
    /// The blocks of the current layer, if a push made it and they are few. It saves a scan of the planes.
    listed: Option<Buffer<usize>>,
}

impl Arrangements {
    /// The memory needed, if this many labels can be served.
    pub fn bytes(labels: usize, variants: u64, paths: bool) -> Option<u64> {
        // Two planes or four, and the lists of a thin layer.
        (Groups::blocks_for(labels)? * (16 * if paths { 4 } else { 2 } + 2)).checked_mul(variants)
    }

    pub fn new(tables: Arc<MoveTables>, paths: bool, budget: &Budget) -> Result<Self, Abort> {
        let blocks = tables.blocks();
        tables.groups.tabulate(budget)?;
        Ok(Self {
            planes: Planes::new(blocks, paths, budget)?,
            tables,
            in_layer: 0,
            unseen: blocks * STATES as u64,
            listed: None,
        })
    }

    /// The [`mark`](crate::store::mark) of a key's depth, or 0 if it has not been reached. It is kept only if paths
    /// were asked for.
    pub fn mark(&self, key: u64) -> u8 {
        let (block, bit) = split_key(key);
        self.planes.mark(block, bit)
    }

    /// Makes room for a path.
    pub fn keep_only_marks(&mut self) {
        self.planes.seen.release();
        self.planes.earlier.release();
    }

    fn next_layer(&mut self, count: u64) -> u64 {
        self.planes.next_layer();
        (self.in_layer, self.unseen) = (count, self.unseen - count);
        count
    }

    /// Pulls every group, on all threads. Each writes only its own.
    fn pull(&mut self, monitor: &mut Monitor) -> Result<u64, Abort> {
        self.listed = None;
        let tables = &*self.tables;
        let (seen, total) = (&self.planes.seen[..], AtomicU64::new(0));
        let groups = JOB.div_ceil(tables.groups.width());
        let blocks = groups * tables.groups.width();
        let mut jobs = self.planes.earlier.chunks_mut(blocks).enumerate();
        while jobs.len() > 0 {
            monitor.tick(ROUND)?;
            let round = jobs.by_ref().take(ROUND.div_ceil(blocks) * monitor.pool.threads());
            let job = |(job, next): (usize, &mut [u128])| {
                total.fetch_add(tables.pull(seen, job * groups, next), Relaxed);
            };
            // Starting threads takes longer than a small store's whole layer.
            if seen.len() < 1 << 14 { round.for_each(job) } else { monitor.pool.share(round, job) }
        }
        Ok(total.into_inner())
    }

    /// The blocks of the current layer, and its states in each.
    fn thin_layer(&mut self, monitor: &mut Monitor) -> Result<Buffer<(usize, u128)>, Abort> {
        let (planes, mut layer) = (&self.planes, Buffer::new(&monitor.budget));
        layer.reserve(self.in_layer as usize)?;
        if let Some(listed) = self.listed.take() {
            layer.extend(listed.iter().map(|&block| (block, planes.seen[block] ^ planes.earlier[block])))?;
            return Ok(layer);
        }
        for first in (0..planes.seen.len()).step_by(ROUND) {
            monitor.tick(ROUND)?;
            planes
                .layer(first..planes.seen.len().min(first + ROUND))
                .try_for_each(|entry| layer.push(entry))?;
        }
        Ok(layer)
    }

    /// Moves each state of a thin layer in turn.
    fn push(&mut self, monitor: &mut Monitor) -> Result<u64, Abort> {
        let (layer, mut listed) = (self.thin_layer(monitor)?, Buffer::new(&monitor.budget));
        let tables = &*self.tables;
        let (groups, mut count) = (&tables.groups, 0);
        let (Planes { seen, earlier: next, .. }, thin) = (&mut self.planes, tables.blocks() / PUSH_COST);
        layer.iter().for_each(|&(block, bits)| next[block] |= bits);
        for &(block, bits) in layer.iter() {
            monitor.tick(1)?;
            for Link { first, transition } in tables.links(block / groups.width()) {
                let at = first + groups.table(transition)[block % groups.width()] as usize;
                let moved = ones(bits)
                    .fold(0u128, |moved, bit| moved | 1 << groups.shuffle(transition).sources[bit as usize]);
                let new = moved & !next[at];
                count += u64::from(new.count_ones());
                if new != 0 && count < thin && next[at] == seen[at] {
                    listed.push(at)?;
                }
                next[at] |= new;
            }
        }
        self.listed = (count < thin).then_some(listed);
        Ok(count)
    }
}

impl Blocks for Arrangements {
    fn seed(&mut self, starts: &[u64], _: &mut Monitor) -> Result<u64, Abort> {
        let mut count = 0;
        for &start in starts {
            let (block, bit) = split_key(start);
            count += (!self.planes.earlier[block] >> bit & 1) as u64;
            self.planes.earlier[block] |= 1 << bit;
        }
        Ok(self.next_layer(count))
    }

    fn expand(&mut self, monitor: &mut Monitor) -> Result<u64, Abort> {
        if self.unseen == 0 {
            return Ok(0);
        }
        let is_thin = self.in_layer < self.tables.blocks() / PUSH_COST;
        let count = if is_thin { self.push(monitor) } else { self.pull(monitor) }?;
        Ok(self.next_layer(count))
    }

    fn scan(&self, each: &mut Sink<'_>) -> Result<(), Abort> {
        scan_blocks(self.planes.layer(0..self.planes.seen.len()), block_key, each)
    }

    fn is_reached(&self, key: u64) -> bool {
        self.mark(key) != 0
    }

    fn neighbours(&self, key: u64) -> Vec<u64> {
        self.tables.neighbours(key)
    }
}
