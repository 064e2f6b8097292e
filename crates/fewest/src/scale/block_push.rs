//! Some blocks of a layer, and where the moves take them.

use crate::cpu;
use crate::limits::Monitor;
use crate::store::blocks::MoveTables;

/// A block's number, and its low and high word. A batch lists some in rising order.
pub type Entry = [u64; 3];

/// How many entries make a batch: enough to sweep a group at a time, few enough to stay in the cache.
pub const BATCH: usize = 1 << 14;

/// Adds the neighbours of `batch` to `next`: the whole groups that begin at block `first`.
pub fn push_blocks(
    tables: &MoveTables,
    batch: &[Entry],
    first: usize,
    next: &mut [u128],
    monitor: &mut Monitor,
) {
    let (width, threads) =
        (tables.groups.width(), if batch.len() < BATCH / 4 { 1 } else { monitor.pool.threads() });
    let share = (next.len() / width).div_ceil(threads).max(1) * width;
    let parts = (first..).step_by(share).zip(next.chunks_mut(share));
    let work = |(first, next): (usize, &mut [u128])| {
        cpu::tuned(
            #[inline(always)]
            || push_blocks_alone(tables, batch, first, next),
        );
    };
    if threads > 1 { monitor.pool.share(parts, work) } else { parts.for_each(work) }
}

#[inline(always)]
fn push_blocks_alone(tables: &MoveTables, mut batch: &[Entry], first: usize, next: &mut [u128]) {
    let (groups, width) = (&tables.groups, tables.groups.width());
    let (mut links, mut blocks, mut shuffled) = (Vec::new(), Vec::new(), Vec::new());
    while let Some(&[block, ..]) = batch.first() {
        let (group, entries);
        group = block as usize / width;
        let in_group = batch[..width.min(batch.len())]
            .partition_point(|entry| (entry[0] as usize) < (group + 1) * width);
        (entries, batch) = batch.split_at(in_group);
        links.clear();
        links.extend(
            tables.pushes(group).filter(|(link, _)| (first..first + next.len()).contains(&link.first)),
        );
        if links.is_empty() {
            continue;
        }
        links.sort_unstable_by_key(|(_, back)| back.shuffle);
        blocks.clear();
        blocks.extend(entries.iter().map(|&[_, low, high]| u128::from(high) << 64 | u128::from(low)));
        for alike in links.chunk_by(|(_, one), (_, other)| one.shuffle == other.shuffle) {
            shuffled.clear();
            shuffled.resize(blocks.len(), 0);
            groups.shuffle(alike[0].1).add(&blocks, &mut shuffled);
            for (link, _) in alike {
                let (table, target) =
                    (groups.table(link.transition), &mut next[link.first - first..][..width]);
                for (entry, bits) in entries.iter().zip(&shuffled) {
                    target[table[entry[0] as usize - group * width] as usize] |= bits;
                }
            }
        }
    }
}
