//! Successors that lie in blocks: gathered in a bitmap, a partition at a time. Threads read, move and write at once.

use super::bitmaps::room;
use super::deduplicator::Deduplicator;
use super::stream::Cursor;
use crate::cpu;
use crate::error::Abort;
use crate::limits::{Buffer, Job, Monitor};
use crate::scale::block_push::{BATCH, Entry, push_blocks};
use crate::store::blocks::MoveTables;

/// Sorting one state's successors takes about as long as sweeping this many blocks.
const BLOCKS_PER_STATE: u64 = 512;
/// The most entries that are read while as many are moved.
const LONGEST_BATCH: usize = 8 * BATCH;

/// Whether a layer of so many states is better swept than sorted.
pub fn is_wide(tables: &MoveTables, states: u64) -> bool {
    states >= tables.blocks() / BLOCKS_PER_STATE
}

/// Room for some whole groups. It is clear between layers, and is kept since the system is slow to give it.
pub struct Partition(Buffer<[u64; 2]>);

impl Partition {
    pub fn new(tables: &MoveTables, monitor: &Monitor) -> Result<Self, Abort> {
        tables.groups.tabulate(&monitor.budget)?;
        let (width, groups) = (tables.groups.width(), tables.all_groups());
        let fitting = Some(room(monitor) / size_of::<u128>() / width).filter(|&fitting| fitting > 0);
        let partitions = groups.div_ceil(fitting.ok_or(Abort::MEMORY)?).max(1);
        Buffer::zeroed(&monitor.budget, (groups.div_ceil(partitions).max(1) * width) as u64).map(Self)
    }

    /// Reads the layer once for each partition, as that is less than its successors would be.
    pub fn expand<'a>(
        mut self,
        tables: &MoveTables,
        layer: &dyn Fn() -> Result<Cursor<'a>, Abort>,
        dedup: &mut Deduplicator<'_>,
        monitor: &mut Monitor,
    ) -> Result<Self, Abort> {
        let len = (monitor.budget.spare() / 4 / size_of::<Entry>())
            .clamp(1, LONGEST_BATCH)
            .min(tables.blocks() as usize);
        let mut batch = Buffer::zeroed(&monitor.budget, len as u64)?;
        let mut coming = Buffer::zeroed(&monitor.budget, len as u64)?;
        for first in (0..tables.blocks() as usize).step_by(self.0.len()) {
            let mut layer = layer()?;
            let mut count = read(&mut layer, &mut batch)?;
            while count > 0 {
                let mut was_read = Ok(0);
                let read_on: Job<'_> = Box::new(|| was_read = read(&mut layer, &mut coming));
                push_blocks(tables, &batch[..count], first, &mut self.0, Some(read_on), &mut monitor.pool);
                (count, batch, coming) = (was_read?, coming, batch);
                monitor.poll()?;
            }
            dedup.drain(self.0.as_flattened_mut(), 2 * first as u64, monitor)?;
        }
        Ok(self)
    }
}

/// Fills some of `batch` with the next blocks, and counts them.
fn read(layer: &mut Cursor<'_>, batch: &mut [Entry]) -> Result<usize, Abort> {
    cpu::tuned(
        #[inline(always)]
        || {
            let (mut count, mut last, mut low) = (0, u64::MAX, 0);
            layer.scan(|index, bits| {
                // Masks in place of branches, since either word of a block may be missing.
                let (is_new, is_high) = (index / 2 != last, (index % 2).wrapping_neg());
                let Some(entry) = batch.get_mut(count + usize::from(is_new) - 1) else { return false };
                low = low & u64::from(!is_new).wrapping_neg() | bits & !is_high;
                (count, last) = (count + usize::from(is_new), index / 2);
                *entry = [last, low, bits & is_high];
                true
            })?;
            Ok(count)
        },
    )
}
