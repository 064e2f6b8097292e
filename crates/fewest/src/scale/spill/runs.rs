//! Successors of any width: sorted in memory a run at a time, and then merged.

use std::cmp::Ordering;
use std::collections::BinaryHeap;
use std::collections::binary_heap::PeekMut;
use std::ops::Range;

use super::deduplicator::Deduplicator;
use super::folder::{Folder, Name};
use super::stream::{Cursor, Item, Writer, each_item};
use crate::error::Abort;
use crate::limits::{Budget, Buffer, Monitor};

/// The most words that a thread sorts at once, as it cannot stop meanwhile.
const LONGEST: usize = 1 << 23;
/// A thread is not started for fewer keys than this.
const SHORTEST: usize = 1 << 14;
/// The most files that are read at once.
pub const FAN_IN: usize = 128;

/// Takes successors, end to end.
pub type SuccessorSink<'a> = dyn FnMut(&[u64], &mut Monitor) -> Result<(), Abort> + 'a;
/// Gives a sink every successor of a layer.
pub type Successors<'a> = dyn FnMut(&mut Monitor, &mut SuccessorSink<'_>) -> Result<(), Abort> + 'a;

pub fn expand(
    folder: &Folder,
    width: usize,
    successors: &mut Successors<'_>,
    dedup: &mut Deduplicator<'_>,
    monitor: &mut Monitor,
) -> Result<(), Abort> {
    // Half of the memory is left for the batches, and for the order of wide keys.
    let room =
        (monitor.budget.spare() / 2 / 8).min(LONGEST.saturating_mul(monitor.pool.threads())).max(width)
            / width
            * width;
    let (mut keys, mut runs, mut has_room) = (Buffer::new(&monitor.budget), 0..0, false);
    successors(monitor, &mut |mut more, monitor| {
        // A thin layer does not wait for the system to map all that room.
        if keys.len() + more.len() > SHORTEST.min(room / 4) && !std::mem::replace(&mut has_room, true) {
            keys.reserve(room - keys.len())?;
        }
        while let Some((fitting, rest)) = more.split_at_checked(room - keys.len()) {
            keys.extend(fitting.iter().copied())?;
            write_runs(folder, width, &mut keys, &mut runs, monitor)?;
            more = rest;
        }
        keys.extend_from_slice(more)
    })?;
    if runs.is_empty() && keys.len() <= SHORTEST * width {
        return in_order(&mut keys, width, &monitor.budget.clone(), |word| dedup.push(word, monitor));
    }
    write_runs(folder, width, &mut keys, &mut runs, monitor)?;
    drop(keys);
    while runs.len() > FAN_IN {
        let (some, mut longer) =
            (runs.start..runs.start + FAN_IN, Writer::create(folder, Name::Scratch(runs.end), width)?);
        runs = some.end..runs.end + 1;
        merge(folder, width, some, |word| longer.push(word).and_then(|()| monitor.tick(1)))?;
        longer.chunks.finish()?;
    }
    merge(folder, width, runs, |word| dedup.push(word, monitor))
}

/// Empties `keys` into a run for each thread.
fn write_runs(
    folder: &Folder,
    width: usize,
    keys: &mut Buffer<u64>,
    runs: &mut Range<usize>,
    monitor: &mut Monitor,
) -> Result<(), Abort> {
    let share = (keys.len() / width).div_ceil(monitor.pool.threads()).max(SHORTEST) * width;
    let (mut results, budget) = (vec![Ok(()); keys.len().div_ceil(share)], monitor.budget.clone());
    let write = |keys: &mut [u64], run| {
        let mut out = Writer::create(folder, Name::Scratch(run), width)?;
        in_order(keys, width, &budget, |word| out.push(word))?;
        out.chunks.finish()
    };
    let (is_shared, jobs) = (results.len() > 1, keys.chunks_mut(share).zip(runs.end..).zip(&mut results));
    let work =
        |((keys, run), result): ((&mut [u64], usize), &mut Result<(), Abort>)| *result = write(keys, run);
    if is_shared {
        monitor.pool.share(jobs, work)
    } else {
        jobs.for_each(work)
    }
    runs.end += results.len();
    keys.clear();
    results.into_iter().collect::<Result<(), _>>()?;
    monitor.poll()
}

/// Shows some keys as words, in rising order.
fn in_order(
    keys: &mut [u64],
    width: usize,
    budget: &Budget,
    each: impl FnMut(Item<'_>) -> Result<(), Abort>,
) -> Result<(), Abort> {
    if width == 1 {
        keys.sort_unstable();
        return each_item(keys.iter().map(std::slice::from_ref), each);
    }
    let (mut order, key) = (Buffer::new(budget), |&at: &u32| &keys[at as usize * width..][..width]);
    order.extend(0..(keys.len() / width) as u32)?;
    order.sort_unstable_by_key(key);
    each_item(order.iter().map(key), each)
}

/// Shows the union of some runs, and removes them.
fn merge(
    folder: &Folder,
    width: usize,
    runs: Range<usize>,
    mut each: impl FnMut(Item<'_>) -> Result<(), Abort>,
) -> Result<(), Abort> {
    let mut heads = BinaryHeap::new();
    for run in runs.clone() {
        let cursor = Box::new(Cursor::open(folder, Name::Scratch(run), width)?);
        heads.extend(cursor.word().map(Head::lead).map(|lead| Head { lead, cursor }));
    }
    let (mut upper, mut index, mut bits) = (vec![0; width - 1], 0, 0);
    while let Some(mut head) = heads.peek_mut() {
        if let Some(word) = head.cursor.word() {
            let held = Item { upper: &upper, index, bits };
            if word.place(held).is_ne() {
                if bits != 0 {
                    each(held)?;
                }
                upper.iter_mut().zip(word.upper).for_each(|(held, &new)| *held = new);
                (index, bits) = (word.index, 0);
            }
            bits |= word.bits;
        }
        head.cursor.advance()?;
        match head.cursor.word().map(Head::lead) {
            Some(lead) => head.lead = lead,
            None => drop(PeekMut::pop(head)),
        }
    }
    runs.for_each(|run| folder.remove(Name::Scratch(run)));
    if bits != 0 { each(Item { upper: &upper, index, bits }) } else { Ok(()) }
}

/// A run in the heap, where the least word is the greatest.
struct Head<'a> {
    /// The first number of its word, which settles most comparisons without a look at the cursor.
    lead: u64,
    cursor: Box<Cursor<'a>>,
}

impl Head<'_> {
    #[inline(always)]
    fn lead(word: Item<'_>) -> u64 {
        word.upper.first().copied().unwrap_or(word.index)
    }
}

impl Ord for Head<'_> {
    #[inline(always)]
    fn cmp(&self, other: &Self) -> Ordering {
        let whole = || {
            other.cursor.word().zip(self.cursor.word()).map_or(Ordering::Equal, |(one, two)| one.place(two))
        };
        other.lead.cmp(&self.lead).then_with(whole)
    }
}

impl PartialOrd for Head<'_> {
    #[inline(always)]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Head<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Head<'_> {}
