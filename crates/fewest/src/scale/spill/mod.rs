//! Layers on disk. `docs/scale.md` has the format.
//!
//! A layer is a file of sorted keys. Each way to spread turns it into its successors, also sorted, and a
//! [`Sieve`] takes out those seen before.

mod bitmaps;
mod chunks;
mod error;
mod folder;
mod journal;
mod runs;
mod sieve;
mod stream;

pub use error::SpillError;

use std::path::Path;

use self::folder::{Folder, Name};
use self::journal::Journal;
use self::sieve::Sieve;
use self::stream::Cursor;
use super::expander::Expander;
use super::{Form, Keys, Pace, Quest, Snag, Strata};
use crate::{Fingerprint, Traffic};

pub struct Spilled<'a> {
    quest: &'a Quest<'a>,
    form: Form,
    folder: Folder,
    journal: Journal,
    resumed_from: usize,
    /// How many layers have been counted to the caller.
    given: usize,
}

impl<'a> Spilled<'a> {
    pub fn open(path: &Path, identity: Fingerprint, quest: &'a Quest<'a>, form: Form) -> Result<Self, Snag> {
        let folder = Folder::open(path, identity, form.bounds())?;
        let journal = Journal::open(&folder, identity)?;
        let mut spilled = Self { quest, form, folder, journal, resumed_from: 0, given: 0 };
        // If files are gone, it goes on from the last layer that still has what it needs.
        let present = spilled.folder.names()?;
        let lowest_gap = (0..).find(|&depth| !present.contains(&Name::Layer(depth))).unwrap_or(0);
        let is_whole = |&layers: &usize| {
            let (depths, union) = spilled.kept(layers);
            let has_layers = if depths.start == 0 {
                depths.end <= lowest_gap
            } else {
                depths.map(Name::Layer).all(|name| present.contains(&name))
            };
            has_layers && union.is_none_or(|depth| present.contains(&Name::Seen(depth)))
        };
        let layers = (1..=spilled.journal.layers.len()).rev().find(is_whole).unwrap_or(0);
        spilled.journal.truncate(layers)?;
        spilled.resumed_from = layers - usize::from(spilled.journal.is_finished());
        spilled.tidy()?;
        Ok(spilled)
    }

    /// The depths whose layers a search needs once it has recorded so many, and the one whose union of all.
    fn kept(&self, layers: usize) -> (std::ops::Range<usize>, Option<usize>) {
        let Quest { wants_path, is_reversible, .. } = *self.quest;
        match layers.checked_sub(1).filter(|&last| self.journal.layers[last] > 0) {
            None => (0..0, None),
            Some(last) => {
                let first = if wants_path { 0 } else { last.saturating_sub(is_reversible.into()) };
                (first..layers, (!is_reversible).then_some(last))
            }
        }
    }

    fn needs(&self, name: Name, layers: usize) -> bool {
        let (depths, union) = self.kept(layers);
        match name {
            Name::Layer(depth) => depths.contains(&depth),
            Name::Seen(depth) => union == Some(depth),
            Name::Scratch(_) => false,
        }
    }

    fn tidy(&self) -> Result<(), Snag> {
        let spare =
            self.folder.names()?.into_iter().filter(|&name| !self.needs(name, self.journal.layers.len()));
        spare.for_each(|name| self.folder.remove(name));
        Ok(())
    }

    fn read(&self, name: Name) -> Result<Cursor<'_>, Snag> {
        Cursor::open(&self.folder, name, self.quest.rules.width())
    }

    fn make_layer(&mut self, pace: &mut Pace<'_>) -> Result<(), Snag> {
        let (depth, width) = (self.journal.layers.len(), self.quest.rules.width());
        let older = match self.quest.is_reversible {
            true => Vec::from_iter((depth.saturating_sub(2)..depth).map(Name::Layer)),
            false => Vec::from_iter(depth.checked_sub(1).map(Name::Seen)),
        };
        let cursors = older.iter().map(|&name| self.read(name)).collect::<Result<_, _>>()?;
        let mut sieve = Sieve::new(&self.folder, (depth, width), cursors, !self.quest.is_reversible)?;
        match depth.checked_sub(1) {
            None => stream::each_word(
                Keys::from_iter(self.quest.starts.clone()).iter().map(Vec::as_slice),
                |word| sieve.push(word, pace),
            )?,
            Some(last) => self.spread(last, &mut sieve, pace)?,
        }
        let states = sieve.finish(pace)?;
        self.folder.sync()?;
        self.journal.record(states)?;
        if states == 0 {
            return self.tidy();
        }
        let spare = older.into_iter().chain(depth.checked_sub(1).map(Name::Layer));
        spare.filter(|&name| !self.needs(name, depth + 1)).for_each(|name| self.folder.remove(name));
        Ok(())
    }

    fn spread(&self, depth: usize, sieve: &mut Sieve<'_>, pace: &mut Pace<'_>) -> Result<(), Snag> {
        let layer = || self.read(Name::Layer(depth));
        if let Form::Blocks(wiring) = &self.form {
            return bitmaps::spread_blocks(wiring, &layer, sieve, pace);
        }
        let mut expander = Expander::new(self.quest.rules, &pace.allowance, pace.crew.threads());
        let mut successors = |pace: &mut Pace<'_>, each: &mut Sink<'_>| {
            layer()?.each_key(|key| {
                expander.keys.extend_from_slice(key);
                if expander.is_full() { expander.expand(pace, &mut *each).map(|()| true) } else { Ok(true) }
            })?;
            expander.expand(pace, each)
        };
        if let Form::Ranked(count) = self.form
            && let Some(partitions) = bitmaps::Partitions::plan(count, self.journal.layers[depth], pace)
        {
            return partitions.spread(&self.folder, &mut successors, sieve, pace);
        }
        runs::spread(&self.folder, self.quest.rules.width(), &mut successors, sieve, pace)
    }
}

/// Takes successors, end to end.
type Sink<'a> = dyn FnMut(&[u64], &mut Pace<'_>) -> Result<(), Snag> + 'a;
/// Gives a sink every successor of a layer.
type Successors<'a> = dyn FnMut(&mut Pace<'_>, &mut Sink<'_>) -> Result<(), Snag> + 'a;

impl Strata for Spilled<'_> {
    fn advance(&mut self, pace: &mut Pace<'_>) -> Result<u64, Snag> {
        if self.given == self.journal.layers.len() {
            // What is half made would only fill the disk.
            self.make_layer(pace).inspect_err(|_| drop(self.tidy()))?;
        }
        self.given += 1;
        Ok(self.journal.layers[self.given - 1])
    }

    fn is_past(&self) -> bool {
        self.given < self.journal.layers.len()
    }

    fn scan(&self, depth: usize, each: &mut dyn FnMut(&[u64]) -> Result<bool, Snag>) -> Result<(), Snag> {
        self.read(Name::Layer(depth))?.each_key(each)
    }

    fn among(&self, depth: usize, keys: &Keys, pace: &mut Pace<'_>) -> Result<Keys, Snag> {
        let (mut layer, mut found) = (self.read(Name::Layer(depth))?, Keys::new());
        for key in keys {
            let word = stream::Word::of(key);
            while layer.is_before(word) {
                pace.tick()?;
                layer.advance()?;
            }
            if layer.bits_at(word) & word.bits != 0 {
                found.insert(key.clone());
            }
        }
        Ok(found)
    }

    fn traffic(&self) -> Traffic {
        let [read, written] = self.folder.traffic();
        Traffic { resumed_from: Some(self.resumed_from), read, written, sent: 0 }
    }
}
