//! Delayed duplicate detection: one pass over the sorted successors and the sorted states seen before.

use super::bitmaps::SWEEP;
use super::folder::{Folder, Name};
use super::stream::{Cursor, Item, Writer};
use crate::cpu;
use crate::error::Abort;
use crate::limits::{Job, Monitor};

pub struct Deduplicator<'a> {
    older: Vec<Cursor<'a>>,
    layer: Writer<'a>,
    /// The one older file and the new layer together, if moves cannot be undone.
    union: Option<Writer<'a>>,
    states: u64,
}

impl<'a> Deduplicator<'a> {
    pub fn new(
        folder: &'a Folder,
        (depth, width): (usize, usize),
        older: Vec<Cursor<'a>>,
        unites: bool,
    ) -> Result<Self, Abort> {
        let union = unites.then(|| Writer::create(folder, Name::Seen(depth), width)).transpose()?;
        Ok(Self { older, layer: Writer::create(folder, Name::Layer(depth), width)?, union, states: 0 })
    }

    /// Words must come in rising order.
    #[inline(always)]
    pub fn push(&mut self, word: Item<'_>, monitor: &mut Monitor) -> Result<(), Abort> {
        let mut seen = 0;
        for older in &mut self.older {
            while older.is_before(word) {
                pass(older, &mut self.union, monitor)?;
            }
            let bits = older.bits_at(word);
            if bits != 0 {
                seen |= bits;
                older.advance()?;
            }
        }
        if let Some(union) = &mut self.union {
            union.push(Item { bits: word.bits | seen, ..word })?;
        }
        let bits = word.bits & !seen;
        if bits != 0 {
            self.states += u64::from(bits.count_ones());
            self.layer.push(Item { bits, ..word })?;
        }
        monitor.tick(1)
    }

    /// Like [`push`](Self::push) for each word of a bitmap, which it clears. `first` is the index of its first word.
    /// Moves must be reversible.
    ///
    /// Each file is a stage of a pipeline, one segment of the bitmap behind the last.
    pub fn drain(&mut self, bitmap: &mut [u64], first: u64, monitor: &mut Monitor) -> Result<(), Abort> {
        debug_assert!(self.union.is_none());
        let (Self { older, layer, states, .. }, is_shared) = (self, bitmap.len() > SWEEP);
        let mut segments = (first..).step_by(SWEEP).zip(bitmap.chunks_mut(SWEEP));
        let mut stages = Vec::from_iter((0..=older.len()).map(|_| (None, Ok(()))));
        loop {
            stages.rotate_left(1);
            stages[older.len()].0 = segments.next();
            if stages.iter().all(|(segment, _)| segment.is_none()) {
                return Ok(());
            }
            let ((last, written), earlier) = stages.split_first_mut().expect("the layer is a stage");
            let mut jobs = Vec::<Job<'_>>::new();
            if let Some((first, words)) = last {
                jobs.push(Box::new(|| *written = write(layer, words, *first).map(|count| *states += count)));
            }
            for ((segment, result), older) in earlier.iter_mut().zip(&mut *older) {
                if let Some((first, words)) = segment {
                    jobs.push(Box::new(|| *result = subtract(older, words, *first)));
                }
            }
            monitor.pool.run(jobs, is_shared);
            stages.iter().try_for_each(|(_, result)| result.clone())?;
            monitor.poll()?;
        }
    }

    /// Ends the files, and counts the layer.
    pub fn finish(mut self, monitor: &mut Monitor) -> Result<u64, Abort> {
        for older in &mut self.older {
            while self.union.is_some() && older.word().is_some() {
                pass(older, &mut self.union, monitor)?;
            }
        }
        self.union.into_iter().chain([self.layer]).try_for_each(|writer| writer.chunks.finish())?;
        Ok(self.states)
    }
}

/// Clears the bits that `older` has in some words, which begin at index `first`.
fn subtract(older: &mut Cursor<'_>, words: &mut [u64], first: u64) -> Result<(), Abort> {
    cpu::tuned(
        #[inline(always)]
        || {
            older.scan(|index, bits| {
                words.get_mut(index.wrapping_sub(first) as usize).map(|word| *word &= !bits).is_some()
            })
        },
    )
}

/// Empties some words into `layer`, and counts their bits.
fn write(layer: &mut Writer<'_>, words: &mut [u64], first: u64) -> Result<u64, Abort> {
    cpu::tuned(
        #[inline(always)]
        || {
            // Each piece is cleared while it is in the cache.
            let mut count = 0;
            for (first, words) in (first..).step_by(1024).zip(words.chunks_mut(1024)) {
                let added = layer.push_bitmap(words, first)?;
                if added > 0 {
                    words.fill(0);
                }
                count += added;
            }
            Ok(count)
        },
    )
}

/// Goes past an older word that no successor shares.
#[inline(always)]
fn pass(older: &mut Cursor<'_>, union: &mut Option<Writer<'_>>, monitor: &mut Monitor) -> Result<(), Abort> {
    if let Some((union, word)) = union.as_mut().zip(older.word()) {
        union.push(word)?;
    }
    monitor.tick(1)?;
    older.advance()
}
