//! The layout of a table's file: a header, and then pieces that each end in a checksum.

use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::entries::Meaning;
use crate::error::TableError;

const MAGIC: &[u8; 8] = b"FEWESTDT";
const VERSION: u32 = 1;
const TITLE: usize = 200;

pub struct Header {
    pub meaning: Meaning,
    pub bits: u32,
    pub fingerprint: [u8; 16],
    pub ranks: u64,
    /// How many entries are not 0. No path is longer.
    pub states: u64,
    pub title: String,
}

impl Header {
    pub const BYTES: usize = 256;
    /// The words of entries in each piece but the last.
    pub const PIECE: usize = 512;

    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = MAGIC.to_vec();
        bytes.extend(VERSION.to_le_bytes());
        bytes.extend([u8::from(self.meaning == Meaning::Moves), self.bits as u8, 0, 0]);
        bytes.extend(self.fingerprint);
        bytes.extend([self.ranks, self.states].into_iter().flat_map(u64::to_le_bytes));
        bytes.extend(self.title[..self.title.floor_char_boundary(TITLE)].bytes());
        bytes.resize(Self::BYTES - 8, 0);
        bytes.extend(xxh3_64(&bytes).to_le_bytes());
        bytes
    }

    /// Reads as much of a header as the file has.
    pub fn parse(bytes: &[u8]) -> Result<Self, TableError> {
        if !bytes.starts_with(MAGIC) {
            return Err(TableError::NotATable);
        }
        let bytes: &[u8; Self::BYTES] = bytes.try_into().map_err(|_| TableError::CutShort)?;
        let word = |at: usize| u64::from_le_bytes(bytes.as_chunks().0[at / 8]);
        if word(Self::BYTES - 8) != xxh3_64(&bytes[..Self::BYTES - 8]) {
            return Err(TableError::Damaged);
        }
        if word(8) as u32 != VERSION {
            return Err(TableError::Version(word(8) as u32));
        }
        let meaning = [Meaning::Marks, Meaning::Moves].get(usize::from(bytes[12])).copied();
        let bits = bytes[13].into();
        Ok(Self {
            meaning: meaning.filter(|meaning| meaning.widths().contains(&bits)).ok_or(TableError::Damaged)?,
            bits,
            fingerprint: bytes.as_chunks().0[1],
            ranks: word(32),
            states: word(40),
            title: String::from_utf8_lossy(&bytes[48..][..TITLE]).trim_end_matches('\0').into(),
        })
    }

    /// The words of entries in the whole file.
    pub fn words(&self) -> u64 {
        self.ranks.div_ceil((64 / self.bits).into())
    }

    pub fn file_len(&self) -> Option<u64> {
        let checksums = self.words().div_ceil(Self::PIECE as u64);
        (self.words() + checksums).checked_mul(8)?.checked_add(Self::BYTES as u64)
    }

    pub fn piece_start(piece: u64) -> u64 {
        Self::BYTES as u64 + piece * 8 * (Self::PIECE as u64 + 1)
    }

    /// It depends on the puzzle and the place too, so a piece from anywhere else is caught.
    pub fn checksum(&self, piece: u64, bytes: &[u8]) -> [u8; 8] {
        let puzzle = u64::from_le_bytes(self.fingerprint.as_chunks().0[0]);
        xxh3_64_with_seed(bytes, puzzle.wrapping_add(piece)).to_le_bytes()
    }
}
