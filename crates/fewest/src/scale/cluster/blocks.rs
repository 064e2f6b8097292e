//! A share of the groups of blocks. A block is sent to the processes that own its neighbours.

use std::sync::Arc;

use super::shard::{Member, Shard};
use crate::algorithm::retrace::History;
use crate::error::Abort;
use crate::limits::{Budget, Buffer, Monitor};
use crate::scale::block_push::{BATCH, join, push_blocks};
use crate::store::blocks::{MoveTables, Planes, block_key, scan_blocks, split_key};
use crate::store::{Sink, mark};

pub struct BlockShard {
    tables: Arc<MoveTables>,
    /// How many blocks each process owns, and the first of this one's.
    span: usize,
    first: usize,
    planes: Planes,
    /// The neighbours of the current layer that have come so far.
    next: Buffer<[u64; 2]>,
    /// How far the current layer has been sent.
    place: usize,
}

impl BlockShard {
    pub fn new(
        tables: Arc<MoveTables>,
        member: Member,
        wants_path: bool,
        budget: &Budget,
    ) -> Result<Self, Abort> {
        let span = tables.all_groups().div_ceil(member.processes) * tables.groups.width();
        tables.groups.tabulate(budget)?;
        let planes = Planes::new(span as u64, wants_path, budget)?;
        Ok(Self {
            tables,
            span,
            first: span * member.process,
            planes,
            next: Buffer::zeroed(budget, span as u64)?,
            place: 0,
        })
    }

    /// The block and the bit of a key that is this shard's.
    fn locate(&self, key: u64) -> Option<(usize, u32)> {
        let (block, bit) = split_key(key);
        Some((block.checked_sub(self.first).filter(|&block| block < self.span)?, bit))
    }
}

impl Shard for BlockShard {
    fn seed(&mut self, key: &[u64], _: &mut Monitor) -> Result<(), Abort> {
        self.locate(key[0])
            .into_iter()
            .for_each(|(block, bit)| self.next[block][bit as usize / 64] |= 1 << (bit % 64));
        Ok(())
    }

    fn produce(&mut self, messages: &mut [Vec<u64>], monitor: &mut Monitor) -> Result<bool, Abort> {
        let (width, mut entries, mut owners) = (self.tables.groups.width(), 0, Vec::new());
        while self.place < self.span && entries < 2 * BATCH {
            monitor.tick(1)?;
            let blocks = self.place..(self.place + 1).next_multiple_of(width).min(self.place + 2 * BATCH);
            let mut layer = self.planes.layer(blocks.clone()).peekable();
            if layer.peek().is_some() {
                owners.clear();
                owners.extend(
                    self.tables.links((self.first + self.place) / width).map(|link| link.first / self.span),
                );
                owners.sort_unstable();
                owners.dedup();
                for (block, bits) in layer {
                    owners.iter().for_each(|&owner| {
                        messages[owner].extend([
                            (self.first + block) as u64,
                            bits as u64,
                            (bits >> 64) as u64,
                        ])
                    });
                    entries += 1;
                }
            }
            self.place = blocks.end;
        }
        monitor.poll()?;
        Ok(self.place < self.span)
    }

    fn consume(&mut self, message: &mut [u64], monitor: &mut Monitor) -> Result<(), Abort> {
        push_blocks(&self.tables, message.as_chunks().0, self.first, &mut self.next, None, &mut monitor.pool);
        Ok(())
    }

    fn next_layer(&mut self) -> Result<u64, Abort> {
        let (Planes { seen, earlier, .. }, mut count) = (&mut self.planes, 0);
        for ((&seen, earlier), next) in seen.iter().zip(earlier.iter_mut()).zip(self.next.iter_mut()) {
            // Pages that are never written stay unmapped.
            if seen != 0 || *next != [0; 2] {
                *earlier = seen | join(std::mem::take(next));
                count += u64::from((seen ^ *earlier).count_ones());
            }
        }
        self.planes.next_layer();
        self.place = 0;
        Ok(count)
    }
}

impl History for BlockShard {
    /// Moves can be undone here, so only the current layer is asked for.
    fn scan(&self, _: usize, each: &mut Sink<'_>) -> Result<(), Abort> {
        scan_blocks(self.planes.layer(0..self.span), |block, bit| block_key(self.first + block, bit), each)
    }

    fn among(
        &self,
        depth: usize,
        keys: &[u64],
        _: usize,
        monitor: &mut Monitor,
    ) -> Result<Buffer<u64>, Abort> {
        let is_there =
            |key| self.locate(key).is_some_and(|(block, bit)| self.planes.mark(block, bit) == mark(depth));
        let mut found = Buffer::new(&monitor.budget);
        keys.iter().filter(|&&key| is_there(key)).try_for_each(|&key| found.push(key)).map(|()| found)
    }
}
