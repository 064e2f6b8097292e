//! Successors that have ranks, or lie in blocks: gathered in a bitmap, a partition at a time.

use super::chunks::{ChunkReader, ChunkWriter};
use super::deduplicator::Deduplicator;
use super::folder::{Folder, Name};
use super::runs::{FAN_IN, Successors};
use super::stream::{Cursor, Word};
use crate::cpu;
use crate::error::Abort;
use crate::limits::{Buffer, Monitor};
use crate::scale::block_push::{BATCH, Entry, push_blocks};
use crate::store::blocks::MoveTables;

/// Sorting one state's successors takes about as long as sweeping this many ranks.
const RANKS_PER_STATE: u64 = 4096;

/// The bytes that a bitmap may take. The rest is for batches.
fn room(monitor: &Monitor) -> usize {
    monitor.budget.spare() / 8 * 7
}

/// The ranks, cut at multiples of a power of two.
pub struct Partitions {
    count: u64,
    shift: u32,
}

impl Partitions {
    /// `None` if a layer of so many states is better sorted, or the partitions would be too many.
    pub fn plan(count: u64, states: u64, monitor: &Monitor) -> Option<Self> {
        let shift = (room(monitor).checked_ilog2()? + 3).clamp(6, u32::BITS);
        (states >= count / RANKS_PER_STATE && count.div_ceil(1 << shift) <= FAN_IN as u64)
            .then_some(Self { count, shift })
    }

    /// The first partition is filled at once. The others wait in a bucket each, as 32-bit offsets.
    pub fn expand(
        self,
        folder: &Folder,
        successors: &mut Successors<'_>,
        dedup: &mut Deduplicator<'_>,
        monitor: &mut Monitor,
    ) -> Result<(), Abort> {
        let Self { count, shift } = self;
        let (later, span) = (1..count.div_ceil(1 << shift) as usize, count.min(1 << shift).div_ceil(64));
        let mut bitmap = Buffer::<u64>::zeroed(&monitor.budget, span)?;
        let buckets = later.clone().map(|partition| ChunkWriter::create(folder, Name::Scratch(partition)));
        let mut buckets = buckets.collect::<Result<Vec<_>, _>>()?;
        successors(monitor, &mut |ranks, _| {
            for &rank in ranks {
                let offset = (rank & ((1 << shift) - 1)) as u32;
                match ((rank >> shift) as usize).checked_sub(1) {
                    None => bitmap[offset as usize / 64] |= 1 << (offset % 64),
                    Some(bucket) => {
                        buckets[bucket].bytes.extend_from_slice(&offset.to_le_bytes());
                        buckets[bucket].pause()?;
                    }
                }
            }
            Ok(())
        })?;
        buckets.into_iter().try_for_each(|bucket| bucket.finish(false))?;
        drain(&mut bitmap, |word| [word], 0, dedup, monitor)?;
        for partition in later {
            let mut bucket = ChunkReader::open(folder, Name::Scratch(partition), 4)?;
            while let len @ 1.. = bucket.next_chunk()? {
                for offset in bucket.bytes[..len].as_chunks().0.iter().map(|&bytes| u32::from_le_bytes(bytes))
                {
                    *bitmap.get_mut(offset as usize / 64).ok_or_else(|| bucket.damaged())? |=
                        1 << (offset % 64);
                }
                monitor.poll()?;
            }
            folder.remove(Name::Scratch(partition));
            drain(&mut bitmap, |word| [word], partition as u64 * span, dedup, monitor)?;
        }
        Ok(())
    }
}

/// Reads the layer once for each partition, as that is less than its successors would be.
pub fn expand_blocks<'a>(
    tables: &MoveTables,
    layer: &dyn Fn() -> Result<Cursor<'a>, Abort>,
    dedup: &mut Deduplicator<'_>,
    monitor: &mut Monitor,
) -> Result<(), Abort> {
    let (width, groups) = (tables.groups.width(), tables.all_groups());
    let fitting = Some(room(monitor) / size_of::<u128>() / width)
        .filter(|&fitting| fitting > 0)
        .ok_or(Abort::MEMORY)?;
    let span = groups.div_ceil(groups.div_ceil(fitting).max(1)).max(1) * width;
    let (mut next, mut batch) = (Buffer::<u128>::zeroed(&monitor.budget, span as u64)?, Vec::<Entry>::new());
    for first in (0..groups * width).step_by(span) {
        let mut layer = layer()?;
        while layer.word().is_some() {
            while let Some(Word { index, bits, .. }) = layer.word().filter(|_| batch.len() < BATCH) {
                if batch.last().is_none_or(|entry| entry[0] != index / 2) {
                    batch.push([index / 2, 0, 0]);
                }
                batch.last_mut().into_iter().for_each(|entry| entry[1 + index as usize % 2] = bits);
                layer.advance()?;
            }
            push_blocks(tables, &batch, first, &mut next, monitor);
            batch.clear();
            monitor.poll()?;
        }
        drain(&mut next, |block| [block as u64, (block >> 64) as u64], 2 * first as u64, dedup, monitor)?;
    }
    Ok(())
}

/// Empties a bitmap into `dedup`. `first` is the index of its first word.
fn drain<T: Copy + Default + Eq, const WORDS: usize>(
    bitmap: &mut [T],
    words: impl Fn(T) -> [u64; WORDS],
    first: u64,
    dedup: &mut Deduplicator<'_>,
    monitor: &mut Monitor,
) -> Result<(), Abort> {
    cpu::tuned(
        #[inline(always)]
        || {
            for (at, item) in bitmap.iter_mut().enumerate() {
                if at % (1 << 20) == 0 {
                    monitor.poll()?;
                }
                if *item != T::default() {
                    for (index, bits) in (first + (at * WORDS) as u64..).zip(words(std::mem::take(item))) {
                        if bits != 0 {
                            dedup.push(Word { upper: &[], index, bits }, monitor)?;
                        }
                    }
                }
            }
            Ok(())
        },
    )
}
