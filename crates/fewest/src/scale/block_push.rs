//! Some blocks of a layer, and where the moves take them.

use crate::cpu;
use crate::limits::{Job, Pool};
use crate::store::blocks::MoveTables;

/// A block's number, and its low and high word. A batch lists some in rising order.
pub type Entry = [u64; 3];

/// How many entries make a batch that is worth sharing among threads.
pub const BATCH: usize = 1 << 14;
/// How many entries are shuffled together. They stay in the first-level cache.
const RUN: usize = 512;
/// The most parts of the targets for each thread. A batch reaches few of them, so they must be many to even out.
const PARTS: usize = 64;

/// A block from its low and high word.
#[inline(always)]
pub fn join([low, high]: [u64; 2]) -> u128 {
    u128::from(high) << 64 | u128::from(low)
}

/// Adds the neighbours of `batch` to `next`: the whole groups that begin at block `first`. It does `meanwhile` too.
pub fn push_blocks<'a>(
    tables: &'a MoveTables,
    batch: &'a [Entry],
    first: usize,
    next: &'a mut [[u64; 2]],
    meanwhile: Option<Job<'a>>,
    pool: &mut Pool,
) {
    let (width, is_shared) = (tables.groups.width(), batch.len() >= BATCH / 4 && pool.threads() > 1);
    // Each part looks at the moves of every group in the batch, which only wide groups can afford.
    let count = if is_shared { pool.threads() * (width / RUN).clamp(1, PARTS) } else { 1 };
    let share = (next.len() / width).div_ceil(count).max(1) * width;
    let parts = (first..).step_by(share).zip(next.chunks_mut(share)).map(|(first, next)| -> Job<'_> {
        Box::new(move || {
            cpu::tuned(
                #[inline(always)]
                || push_blocks_alone(tables, batch, first, next),
            );
        })
    });
    pool.run(meanwhile.into_iter().chain(parts).collect(), is_shared);
}

#[inline(always)]
fn push_blocks_alone(tables: &MoveTables, mut batch: &[Entry], first: usize, next: &mut [[u64; 2]]) {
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
        for entries in entries.chunks(RUN) {
            blocks.clear();
            blocks.extend(entries.iter().map(|&[_, low, high]| join([low, high])));
            for alike in links.chunk_by(|(_, one), (_, other)| one.shuffle == other.shuffle) {
                shuffled.clear();
                shuffled.resize(blocks.len(), 0);
                groups.shuffle(alike[0].1).add(&blocks, &mut shuffled);
                for (link, _) in alike {
                    let (table, target) =
                        (groups.table(link.transition), &mut next[link.first - first..][..width]);
                    let place = |entry: &Entry| table[entry[0] as usize - group * width] as usize;
                    entries.iter().for_each(|entry| cpu::prefetch(target, place(entry)));
                    for (entry, &bits) in entries.iter().zip(&shuffled) {
                        let [low, high] = &mut target[place(entry)];
                        (*low, *high) = (*low | bits as u64, *high | (bits >> 64) as u64);
                    }
                }
            }
        }
    }
}
