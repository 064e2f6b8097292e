//! Delayed duplicate detection: one pass over the sorted successors and the sorted states seen before.

use super::folder::{Folder, Name};
use super::stream::{Cursor, Word, Writer};
use crate::error::Abort;
use crate::limits::Monitor;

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
    pub fn push(&mut self, word: Word<'_>, monitor: &mut Monitor) -> Result<(), Abort> {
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
            union.push(Word { bits: word.bits | seen, ..word })?;
        }
        let bits = word.bits & !seen;
        if bits != 0 {
            self.states += u64::from(bits.count_ones());
            self.layer.push(Word { bits, ..word })?;
        }
        monitor.tick(1)
    }

    /// Syncs the files, and counts the layer.
    pub fn finish(mut self, monitor: &mut Monitor) -> Result<u64, Abort> {
        for older in &mut self.older {
            while self.union.is_some() && older.word().is_some() {
                pass(older, &mut self.union, monitor)?;
            }
        }
        self.union.into_iter().chain([self.layer]).try_for_each(|writer| writer.chunks.finish(true))?;
        Ok(self.states)
    }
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
