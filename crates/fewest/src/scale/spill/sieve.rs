//! Delayed duplicate detection: one pass over the sorted successors and the sorted states seen before.

use super::folder::{Folder, Name};
use super::stream::{Cursor, Word, Writer};
use crate::scale::{Pace, Snag};

pub struct Sieve<'a> {
    older: Vec<Cursor<'a>>,
    layer: Writer<'a>,
    /// The one older file and the new layer together, if moves cannot be undone.
    union: Option<Writer<'a>>,
    states: u64,
}

impl<'a> Sieve<'a> {
    pub fn new(
        folder: &'a Folder,
        (depth, width): (usize, usize),
        older: Vec<Cursor<'a>>,
        unites: bool,
    ) -> Result<Self, Snag> {
        let union = unites.then(|| Writer::create(folder, Name::Seen(depth), width)).transpose()?;
        Ok(Self { older, layer: Writer::create(folder, Name::Layer(depth), width)?, union, states: 0 })
    }

    /// Words must come in rising order.
    #[inline(always)]
    pub fn push(&mut self, word: Word<'_>, pace: &mut Pace<'_>) -> Result<(), Snag> {
        let mut seen = 0;
        for older in &mut self.older {
            while older.is_before(word) {
                pass(older, &mut self.union, pace)?;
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
        Ok(pace.tick()?)
    }

    /// Syncs the files, and counts the layer.
    pub fn finish(mut self, pace: &mut Pace<'_>) -> Result<u64, Snag> {
        for older in &mut self.older {
            while self.union.is_some() && older.word().is_some() {
                pass(older, &mut self.union, pace)?;
            }
        }
        self.union.into_iter().chain([self.layer]).try_for_each(|writer| writer.chunks.finish(true))?;
        Ok(self.states)
    }
}

/// Goes past an older word that no successor shares.
#[inline(always)]
fn pass(older: &mut Cursor<'_>, union: &mut Option<Writer<'_>>, pace: &mut Pace<'_>) -> Result<(), Snag> {
    if let Some((union, word)) = union.as_mut().zip(older.word()) {
        union.push(word)?;
    }
    pace.tick()?;
    older.advance()
}
