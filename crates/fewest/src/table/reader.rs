//! Reads the pieces of a table that a query needs.

use std::cmp::Ordering;
use std::fmt;
use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use super::header::Header;
use crate::error::TableError;

/// How many pieces a query keeps.
const KEPT: usize = 61;

/// A file that [`Search::save_table`](crate::Search::save_table) wrote, open for
/// [`Search::look_up`](crate::Search::look_up). Threads can share it.
pub struct Table {
    pub(crate) header: Header,
    file: Mutex<File>,
}

impl Table {
    /// Checks the file's header and length. The rest is checked a piece at a time, as it is read.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, TableError> {
        // Opening a pipe would wait for its writer.
        if !path.as_ref().metadata()?.is_file() {
            return Err(TableError::NotATable);
        }
        let (file, mut bytes) = (File::open(path)?, Vec::new());
        (&file).take(Header::BYTES as u64).read_to_end(&mut bytes)?;
        let header = Header::parse(&bytes)?;
        match file.metadata()?.len().cmp(&header.file_len().ok_or(TableError::Damaged)?) {
            Ordering::Less => Err(TableError::CutShort),
            Ordering::Greater => Err(TableError::Damaged),
            Ordering::Equal => Ok(Self { header, file: Mutex::new(file) }),
        }
    }

    /// The title that it was saved with.
    pub fn title(&self) -> &str {
        &self.header.title
    }

    fn read(&self, piece: u64) -> Result<Vec<u8>, TableError> {
        let words = (self.header.words() - piece * Header::PIECE as u64).min(Header::PIECE as u64) as usize;
        let (mut bytes, mut file) =
            (vec![0; 8 * words + 8], self.file.lock().unwrap_or_else(PoisonError::into_inner));
        file.seek(SeekFrom::Start(Header::piece_start(piece)))?;
        file.read_exact(&mut bytes)?;
        let (entries, checksum) = bytes.split_at(8 * words);
        if self.header.checksum(piece, entries) == checksum { Ok(bytes) } else { Err(TableError::Damaged) }
    }
}

impl fmt::Debug for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Table").field("title", &self.title()).finish_non_exhaustive()
    }
}

/// One query's view of a table.
pub struct Reader<'a> {
    table: &'a Table,
    /// Pieces with their numbers, each at its number's remainder.
    kept: Vec<Option<(u64, Vec<u8>)>>,
}

impl<'a> Reader<'a> {
    pub fn new(table: &'a Table) -> Self {
        Self { table, kept: vec![None; KEPT] }
    }

    /// The entry of a rank that the table has.
    pub fn entry(&mut self, rank: u64) -> Result<u64, TableError> {
        let bits = self.table.header.bits;
        let per_word = u64::from(64 / bits);
        let (piece, word) = (rank / per_word / Header::PIECE as u64, rank / per_word % Header::PIECE as u64);
        let (_, bytes) = match &mut self.kept[(piece % KEPT as u64) as usize] {
            Some(kept) if kept.0 == piece => kept,
            slot => slot.insert((piece, self.table.read(piece)?)),
        };
        let word = u64::from_le_bytes(bytes.as_chunks().0[word as usize]);
        Ok(word >> (rank % per_word * u64::from(bits)) & ((1 << bits) - 1))
    }
}
