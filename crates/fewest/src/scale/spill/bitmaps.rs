//! Successors that have ranks: gathered in a bitmap, a partition at a time.

use super::chunks::{ChunkReader, ChunkWriter};
use super::deduplicator::Deduplicator;
use super::folder::{Folder, Name};
use super::runs::{FAN_IN, Successors};
use super::stream::Item;
use crate::cpu;
use crate::error::Abort;
use crate::limits::{Buffer, Monitor};

/// Sorting one state's successors takes about as long as sweeping this many ranks.
const RANKS_PER_STATE: u64 = 4096;
/// How many words of a bitmap are swept between two polls.
pub const SWEEP: usize = 1 << 19;

/// The bytes that a bitmap may take. The rest is for batches.
pub fn room(monitor: &Monitor) -> usize {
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
        buckets.into_iter().try_for_each(|bucket| bucket.finish())?;
        drain(&mut bitmap, 0, dedup, monitor)?;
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
            drain(&mut bitmap, partition as u64 * span, dedup, monitor)?;
        }
        Ok(())
    }
}

/// Empties a bitmap into `dedup`. `first` is the index of its first word.
fn drain(
    bitmap: &mut [u64],
    first: u64,
    dedup: &mut Deduplicator<'_>,
    monitor: &mut Monitor,
) -> Result<(), Abort> {
    for (first, words) in (first..).step_by(SWEEP).zip(bitmap.chunks_mut(SWEEP)) {
        monitor.poll()?;
        cpu::tuned(
            #[inline(always)]
            || {
                for (index, bits) in (first..).zip(words).filter(|(_, bits)| **bits != 0) {
                    dedup.push(Item { upper: &[], index, bits: std::mem::take(bits) }, monitor)?;
                }
                Ok::<_, Abort>(())
            },
        )?;
    }
    Ok(())
}
