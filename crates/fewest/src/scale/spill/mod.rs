//! Layers on disk. `docs/scale.md` has the format.
//!
//! A layer is a file of sorted keys. `runs`, `bitmaps` or `blocks` turns it into its successors, also sorted, and a
//! [`Deduplicator`] takes out those seen before.

mod bitmaps;
mod blocks;
mod chunks;
mod deduplicator;
mod folder;
mod journal;
mod runs;
mod stream;

use std::path::Path;
use std::time::{Duration, Instant};

use self::deduplicator::Deduplicator;
use self::folder::{Bounds, Folder, Name};
use self::journal::Journal;
use self::runs::SuccessorSink;
use self::stream::Cursor;
use super::expander::Expander;
use super::remote::RemoteLayers;
use crate::algorithm::retrace::History;
use crate::algorithm::{KeyQuery, KeySpace};
use crate::error::Abort;
use crate::fingerprint::Fingerprint;
use crate::limits::{Buffer, Monitor};
use crate::outcome::Traffic;
use crate::store::{SCAN, Sink, sorted_keys};

/// Layers are committed together until they have taken this long, or have written this many bytes. In a younger
/// run, the interval starts at zero and doubles.
const COMMIT_AFTER: (Duration, u64) = (Duration::from_millis(100), 4 << 20);

pub struct Spilled<'a> {
    query: KeyQuery<'a>,
    keys: KeySpace,
    folder: Folder,
    journal: Journal,
    resumed_from: usize,
    /// How many layers have been counted to the caller.
    given: usize,
    began: Instant,
    /// The time of the last commit since then, and the bytes written before it.
    committed: (Duration, u64),
    partition: Option<blocks::Partition>,
}

impl<'a> Spilled<'a> {
    pub fn open(
        path: &Path,
        identity: Fingerprint,
        query: KeyQuery<'a>,
        keys: KeySpace,
    ) -> Result<Self, Abort> {
        let folder = Folder::open(path, identity, Bounds::of(&keys))?;
        let journal = Journal::open(&folder, identity)?;
        let (began, committed) = (Instant::now(), (Duration::ZERO, 0));
        let mut spilled = Self {
            query,
            keys,
            folder,
            journal,
            resumed_from: 0,
            given: 0,
            began,
            committed,
            partition: None,
        };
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
        spilled.remove_unneeded()?;
        Ok(spilled)
    }

    /// With `layers` recorded: the depths whose `.layer` files are needed, and that of the `.seen` file, if any.
    fn kept(&self, layers: usize) -> (std::ops::Range<usize>, Option<usize>) {
        let (wants_path, is_reversible) = (self.query.wanted.is_path(), self.query.is_reversible);
        match layers.checked_sub(1).filter(|&last| self.journal.layers[last] > 0) {
            None => (0..0, None),
            Some(last) => {
                let first = if wants_path { 0 } else { last.saturating_sub(is_reversible.into()) };
                (first..layers, (!is_reversible).then_some(last))
            }
        }
    }

    /// Whether this search needs a file, or one that resumed from the last commit would.
    fn needs(&self, name: Name) -> bool {
        let kept = [self.journal.saved, self.journal.layers.len()].map(|layers| self.kept(layers));
        kept.into_iter().any(|(depths, union)| match name {
            Name::Layer(depth) => depths.contains(&depth),
            Name::Seen(depth) => union == Some(depth),
            Name::Scratch(_) => false,
        })
    }

    fn remove_unneeded(&self) -> Result<(), Abort> {
        self.folder
            .names()?
            .into_iter()
            .filter(|&name| !self.needs(name))
            .for_each(|name| self.folder.remove(name));
        Ok(())
    }

    /// Removes the files that were needed with so many layers, and no longer are.
    fn remove_outdated(&self, layers: usize) {
        let (depths, union) = self.kept(layers);
        let names = depths.rev().take(2).map(Name::Layer).chain(union.map(Name::Seen));
        names.filter(|&name| !self.needs(name)).for_each(|name| self.folder.remove(name));
    }

    /// Makes the finished layers outlast a kill or a power cut.
    fn commit(&mut self) -> Result<(), Abort> {
        let (saved, (depths, union)) = (self.journal.saved, self.kept(self.journal.layers.len()));
        if saved == self.journal.layers.len() {
            return Ok(());
        }
        let fresh = (depths.start.max(saved)..depths.end).map(Name::Layer).chain(union.map(Name::Seen));
        self.folder.sync(&Vec::from_iter(fresh))?;
        self.journal.save()?;
        self.remove_outdated(saved);
        self.committed = (self.began.elapsed(), self.folder.traffic()[1]);
        Ok(())
    }

    fn read(&self, name: Name) -> Result<Cursor<'_>, Abort> {
        Cursor::open(&self.folder, name, self.query.kernel.width())
    }

    fn make_layer(&mut self, monitor: &mut Monitor) -> Result<(), Abort> {
        let (depth, width) = (self.journal.layers.len(), self.query.kernel.width());
        let mut partition = self.partition.take();
        let older = match self.query.is_reversible {
            true => Vec::from_iter((depth.saturating_sub(2)..depth).map(Name::Layer)),
            false => Vec::from_iter(depth.checked_sub(1).map(Name::Seen)),
        };
        let cursors = older.iter().map(|&name| self.read(name)).collect::<Result<_, _>>()?;
        let mut dedup = Deduplicator::new(&self.folder, (depth, width), cursors, !self.query.is_reversible)?;
        match depth.checked_sub(1) {
            None => {
                let starts = sorted_keys::in_order(&self.query.starts, width);
                stream::each_item(starts.into_iter(), |word| dedup.push(word, monitor))?
            }
            Some(last) => self.expand(last, &mut partition, &mut dedup, monitor)?,
        }
        let states = dedup.finish(monitor)?;
        self.partition = partition;
        self.journal.layers.push(states);
        if states == 0 {
            return self.commit().and_then(|()| self.remove_unneeded());
        }
        self.remove_outdated(depth);
        let ((time, bytes), (most_time, most_bytes)) = (self.committed, COMMIT_AFTER);
        let is_due = self.began.elapsed() >= time + time.min(most_time)
            || self.folder.traffic()[1] >= bytes + most_bytes;
        if is_due { self.commit() } else { Ok(()) }
    }

    fn expand(
        &self,
        depth: usize,
        partition: &mut Option<blocks::Partition>,
        dedup: &mut Deduplicator<'_>,
        monitor: &mut Monitor,
    ) -> Result<(), Abort> {
        let layer = || self.read(Name::Layer(depth));
        if let KeySpace::Blocks(tables) = &self.keys
            && blocks::is_wide(tables, self.journal.layers[depth])
        {
            let clear = partition.take().map_or_else(|| blocks::Partition::new(tables, monitor), Ok)?;
            return clear.expand(tables, &layer, dedup, monitor).map(|clear| *partition = Some(clear));
        }
        *partition = None;
        let mut expander = Expander::new(&*self.query.kernel, &monitor.budget, monitor.pool.threads());
        let mut successors = |monitor: &mut Monitor, each: &mut SuccessorSink<'_>| {
            layer()?.each_key(|key| {
                expander.keys.extend_from_slice(key);
                if expander.is_full() {
                    expander.expand(monitor, &mut *each).map(|()| true)
                } else {
                    Ok(true)
                }
            })?;
            expander.expand(monitor, each)
        };
        if let KeySpace::Ranked(count) = self.keys
            && let Some(partitions) = bitmaps::Partitions::plan(count, self.journal.layers[depth], monitor)
        {
            return partitions.expand(&self.folder, &mut successors, dedup, monitor);
        }
        runs::expand(&self.folder, self.query.kernel.width(), &mut successors, dedup, monitor)
    }
}

impl Drop for Spilled<'_> {
    /// If this fails, the last few thin layers are made again.
    fn drop(&mut self) {
        let _ = self.commit();
    }
}

impl RemoteLayers for Spilled<'_> {
    fn advance(&mut self, monitor: &mut Monitor) -> Result<u64, Abort> {
        if self.given == self.journal.layers.len() {
            // What is half made would only fill the disk.
            self.make_layer(monitor).inspect_err(|_| drop(self.remove_unneeded()))?;
        }
        self.given += 1;
        Ok(self.journal.layers[self.given - 1])
    }

    fn make_room(&mut self) {
        self.partition = None;
    }

    fn is_replayed(&self) -> bool {
        self.given < self.journal.layers.len()
    }

    fn traffic(&self) -> Traffic {
        let [read, written] = self.folder.traffic();
        Traffic { resumed_from: Some(self.resumed_from), read, written, sent: 0 }
    }
}

impl History for Spilled<'_> {
    fn scan(&self, depth: usize, each: &mut Sink<'_>) -> Result<(), Abort> {
        let mut keys = Vec::new();
        self.read(Name::Layer(depth))?.each_key(|key| {
            keys.extend_from_slice(key);
            if keys.len() < SCAN { Ok(true) } else { each(&keys).inspect(|_| keys.clear()) }
        })?;
        if keys.is_empty() { Ok(()) } else { each(&keys).map(drop) }
    }

    fn among(
        &self,
        depth: usize,
        keys: &[u64],
        width: usize,
        monitor: &mut Monitor,
    ) -> Result<Buffer<u64>, Abort> {
        let (mut layer, mut found) = (self.read(Name::Layer(depth))?, Buffer::new(&monitor.budget));
        for key in keys.chunks_exact(width) {
            let word = stream::Item::of(key);
            while layer.is_before(word) {
                monitor.tick(1)?;
                layer.advance()?;
            }
            if layer.bits_at(word) & word.bits != 0 {
                found.extend_from_slice(key)?;
            }
        }
        Ok(found)
    }
}
