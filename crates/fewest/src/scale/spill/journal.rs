//! The file that says whose folder this is, and which layers are finished.

use std::fs::{File, TryLockError};
use std::io::{Read, Seek, SeekFrom, Write};
use std::path::PathBuf;

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::folder::{Folder, JOURNAL};
use crate::error::{Abort, SpillError, at};
use crate::fingerprint::Fingerprint;

const MAGIC: &[u8; 8] = b"FEWESTSP";
const VERSION: u64 = 1;
const HEADER: usize = 40;
const RECORD: usize = 16;

/// It is locked for as long as this lives.
pub struct Journal {
    file: File,
    path: PathBuf,
    /// The states in each finished layer. An empty one ends the search.
    pub layers: Vec<u64>,
    /// How many of them the file has.
    pub saved: usize,
}

/// `bytes`, and then their checksum.
fn sealed(bytes: &[u8], seed: usize) -> Vec<u8> {
    [bytes, &xxh3_64_with_seed(bytes, seed as u64).to_le_bytes()].concat()
}

fn is_sealed(bytes: &[u8], seed: usize) -> bool {
    sealed(&bytes[..bytes.len() - 8], seed) == bytes
}

impl Journal {
    pub fn open(folder: &Folder, identity: Fingerprint) -> Result<Self, Abort> {
        let path = folder.path.join(JOURNAL);
        let mut file = File::options()
            .read(true)
            .write(true)
            .create(true)
            .truncate(false)
            .open(&path)
            .map_err(at(&path))?;
        file.try_lock().map_err(|error| match error {
            TryLockError::WouldBlock => SpillError::InUse(folder.path.clone()).into(),
            TryLockError::Error(error) => at(&path)(error),
        })?;
        let header = sealed(&[&MAGIC[..], &VERSION.to_le_bytes(), &identity.to_bytes()].concat(), 0);
        let mut found = Vec::new();
        (&file).take(HEADER as u64).read_to_end(&mut found).map_err(at(&path))?;
        // A search that was killed as it began leaves less than a header, and nothing else.
        let is_begun = found.len() == HEADER
            || !found.iter().zip(MAGIC).all(|(one, other)| one == other)
            || !folder.names()?.is_empty();
        if is_begun && found != header {
            return Err(match found.len() == HEADER && is_sealed(&found, 0) && found.starts_with(MAGIC) {
                false => SpillError::DamagedJournal(path),
                true if found[8..16] != header[8..16] => SpillError::Version(folder.path.clone()),
                true => SpillError::OtherSearch(folder.path.clone()),
            }
            .into());
        } else if !is_begun {
            file.rewind()
                .and_then(|()| file.write_all(&header))
                .and_then(|()| file.sync_all())
                .map_err(at(&path))?;
            folder.sync(&[])?;
        }
        let mut records = Vec::new();
        file.read_to_end(&mut records).map_err(at(&path))?;
        let (records, _) = records.as_chunks::<RECORD>();
        let sound = records.iter().zip(1..).take_while(|&(record, number)| is_sealed(record, number));
        let layers = Vec::from_iter(sound.map(|(record, _)| u64::from_le_bytes(record.as_chunks().0[0])));
        // Only the last records can have been torn, and no search counts near 2⁶⁴.
        if records.iter().zip(1..).skip(layers.len()).any(|(record, number)| is_sealed(record, number))
            || layers.iter().try_fold(0, |sum, &more| more.checked_add(sum)).is_none_or(|sum| sum >> 63 != 0)
        {
            return Err(SpillError::DamagedJournal(path).into());
        }
        Ok(Self { file, path, saved: layers.len(), layers })
    }

    pub fn is_finished(&self) -> bool {
        self.layers.last() == Some(&0)
    }

    /// Keeps the first `layers` records.
    pub fn truncate(&mut self, layers: usize) -> Result<(), Abort> {
        self.layers.truncate(layers);
        self.saved = layers;
        let len = (HEADER + RECORD * layers) as u64;
        if self.file.seek(SeekFrom::End(0)).map_err(at(&self.path))? != len {
            self.file.set_len(len).and_then(|()| self.file.sync_all()).map_err(at(&self.path))?;
        }
        Ok(())
    }

    /// Writes the records that the file lacks.
    pub fn save(&mut self) -> Result<(), Abort> {
        let unsaved = self.layers[self.saved..].iter().zip(self.saved + 1..);
        let records =
            Vec::from_iter(unsaved.flat_map(|(states, number)| sealed(&states.to_le_bytes(), number)));
        let end = self.file.seek(SeekFrom::Start((HEADER + RECORD * self.saved) as u64));
        end.and_then(|_| self.file.write_all(&records))
            .and_then(|()| self.file.sync_data())
            .map_err(at(&self.path))?;
        self.saved = self.layers.len();
        Ok(())
    }
}
