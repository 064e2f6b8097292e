//! Some blocks of a layer, and where the moves take them.

use crate::cpu;
use crate::store::Wiring;

/// A block's number, and its low and high word. A wave lists some in rising order.
pub type Entry = [u64; 3];

/// How many entries make a wave: enough to sweep a shelf at a time, few enough to stay in the cache.
pub const WAVE: usize = 1 << 14;

/// Adds the neighbours of `wave` to `next`: the whole shelves that begin at block `first`.
pub fn absorb(wiring: &Wiring, wave: &[Entry], first: usize, next: &mut [u128], pace: &mut super::Pace<'_>) {
    let (width, threads) =
        (wiring.shelves.width(), if wave.len() < WAVE / 4 { 1 } else { pace.crew.threads() });
    let share = (next.len() / width).div_ceil(threads).max(1) * width;
    let parts = (first..).step_by(share).zip(next.chunks_mut(share));
    let work = |(first, next): (usize, &mut [u128])| {
        cpu::tuned(
            #[inline(always)]
            || absorb_alone(wiring, wave, first, next),
        );
    };
    if threads > 1 { pace.crew.share(parts, work) } else { parts.for_each(work) }
}

#[inline(always)]
fn absorb_alone(wiring: &Wiring, mut wave: &[Entry], first: usize, next: &mut [u128]) {
    let (shelves, width) = (&wiring.shelves, wiring.shelves.width());
    let (mut links, mut blocks, mut shuffled) = (Vec::new(), Vec::new(), Vec::new());
    while let Some(&[block, ..]) = wave.first() {
        let (shelf, entries);
        shelf = block as usize / width;
        let on_shelf =
            wave[..width.min(wave.len())].partition_point(|entry| (entry[0] as usize) < (shelf + 1) * width);
        (entries, wave) = wave.split_at(on_shelf);
        links.clear();
        links.extend(
            wiring.pushes(shelf).filter(|(link, _)| (first..first + next.len()).contains(&link.first)),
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
            shelves.shuffle(alike[0].1).add(&blocks, &mut shuffled);
            for (link, _) in alike {
                let (table, target) = (shelves.table(link.hop), &mut next[link.first - first..][..width]);
                for (entry, bits) in entries.iter().zip(&shuffled) {
                    target[table[entry[0] as usize - shelf * width] as usize] |= bits;
                }
            }
        }
    }
}
