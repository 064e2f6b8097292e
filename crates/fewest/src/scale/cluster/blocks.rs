//! A share of the shelves of blocks. A block is sent to the processes that own its neighbours.

use std::sync::Arc;

use super::{Seat, Shard};
use crate::error::Trouble;
use crate::limits::{Allowance, Buffer};
use crate::scale::wave::{WAVE, absorb};
use crate::scale::{Keys, Pace, Snag};
use crate::store::{Planes, Wiring, mark, ones};

pub struct BlockShard {
    wiring: Arc<Wiring>,
    /// How many blocks each process owns, and the first of this one's.
    span: usize,
    first: usize,
    planes: Planes,
    /// The neighbours of the current layer that have come so far.
    next: Buffer<u128>,
    /// How far the current layer has been sent.
    place: usize,
}

impl BlockShard {
    pub fn new(
        wiring: Arc<Wiring>,
        seat: Seat,
        wants_path: bool,
        allowance: &Allowance,
    ) -> Result<Self, Trouble> {
        let span = wiring.all_shelves().div_ceil(seat.processes) * wiring.shelves.width();
        let planes = Planes::new(span as u64, wants_path, allowance)?;
        Ok(Self {
            wiring,
            span,
            first: span * seat.process,
            planes,
            next: Buffer::zeroed(allowance, span as u64)?,
            place: 0,
        })
    }

    /// The block and the bit of a key that is this shard's.
    fn locate(&self, key: &[u64]) -> Option<(usize, u32)> {
        let block = ((key[0] / 128) as usize).checked_sub(self.first).filter(|&block| block < self.span)?;
        Some((block, key[0] as u32 % 128))
    }
}

impl Shard for BlockShard {
    fn plant(&mut self, key: &[u64], _: &mut Pace<'_>) -> Result<(), Snag> {
        self.locate(key).into_iter().for_each(|(block, bit)| self.next[block] |= 1 << bit);
        Ok(())
    }

    fn produce(&mut self, parcels: &mut [Vec<u64>], pace: &mut Pace<'_>) -> Result<bool, Snag> {
        let (width, mut entries, mut owners) = (self.wiring.shelves.width(), 0, Vec::new());
        while self.place < self.span && entries < 2 * WAVE {
            pace.tick()?;
            let blocks = self.place..(self.place + 1).next_multiple_of(width).min(self.place + 2 * WAVE);
            let mut layer = self.planes.layer(blocks.clone()).peekable();
            if layer.peek().is_some() {
                owners.clear();
                owners.extend(
                    self.wiring.links((self.first + self.place) / width).map(|link| link.first / self.span),
                );
                owners.sort_unstable();
                owners.dedup();
                for (block, bits) in layer {
                    owners.iter().for_each(|&owner| {
                        parcels[owner].extend([(self.first + block) as u64, bits as u64, (bits >> 64) as u64])
                    });
                    entries += 1;
                }
            }
            self.place = blocks.end;
        }
        pace.poll()?;
        Ok(self.place < self.span)
    }

    fn consume(&mut self, parcel: &mut [u64], pace: &mut Pace<'_>) -> Result<(), Snag> {
        absorb(&self.wiring, parcel.as_chunks().0, self.first, &mut self.next, pace);
        Ok(())
    }

    fn turn(&mut self) -> Result<u64, Snag> {
        let (Planes { seen, earlier, .. }, mut count) = (&mut self.planes, 0);
        for ((&seen, earlier), next) in seen.iter().zip(earlier.iter_mut()).zip(self.next.iter_mut()) {
            // Pages that are never written stay unmapped.
            if seen | *next != 0 {
                *earlier = seen | std::mem::take(next);
                count += u64::from((seen ^ *earlier).count_ones());
            }
        }
        self.planes.turn();
        self.place = 0;
        Ok(count)
    }

    /// Moves can be undone here, so only the current layer is asked for.
    fn scan(&self, _: usize, each: &mut dyn FnMut(&[u64]) -> Result<bool, Snag>) -> Result<(), Snag> {
        for (block, bits) in self.planes.layer(0..self.span) {
            for bit in ones(bits) {
                if !each(&[(self.first + block) as u64 * 128 + u64::from(bit)])? {
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    fn among(&self, depth: usize, keys: &Keys, _: &mut Pace<'_>) -> Result<Keys, Snag> {
        let is_there = |key: &&Vec<u64>| {
            self.locate(key).is_some_and(|(block, bit)| self.planes.mark(block, bit) == mark(depth))
        };
        Ok(keys.iter().filter(is_there).cloned().collect())
    }
}
