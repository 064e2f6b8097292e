//! Files of checksummed chunks, written and read from start to end. An empty chunk ends one.

use std::fs::File;
use std::io::{Read, Write};
use std::path::PathBuf;
use std::sync::atomic::Ordering::Relaxed;

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::folder::{Folder, Name};
use crate::error::{Abort, SpillError, at};

/// A chunk ends once it has this many bytes.
const CHUNK: usize = 32 << 10;
/// Its length and its checksum.
const HEAD: usize = 12;
/// The disk is told to take a file in pieces of this many bytes, so that little is left to wait for at its sync.
const WRITE_BACK: usize = 16 << 20;

struct Open<'a> {
    folder: &'a Folder,
    path: PathBuf,
    file: File,
    /// That of the next chunk.
    seed: u64,
}

impl<'a> Open<'a> {
    fn new(
        folder: &'a Folder,
        name: Name,
        open: fn(PathBuf) -> std::io::Result<File>,
    ) -> Result<Self, Abort> {
        let path = folder.path_of(name);
        let file = open(path.clone()).map_err(at(&path))?;
        Ok(Self { folder, file, path, seed: folder.seed(name) })
    }

    fn head(&mut self, chunk: &[u8]) -> Vec<u8> {
        let checksum = xxh3_64_with_seed(chunk, self.seed);
        self.seed = self.seed.wrapping_add(1);
        [&(chunk.len() as u32).to_le_bytes()[..], &checksum.to_le_bytes()].concat()
    }
}

pub struct ChunkWriter<'a> {
    open: Open<'a>,
    /// Room for the head, and then the chunk so far.
    pub bytes: Vec<u8>,
    /// The bytes since the disk was last told to take them, if the file is to last.
    unsent: Option<usize>,
}

impl<'a> ChunkWriter<'a> {
    pub fn create(folder: &'a Folder, name: Name) -> Result<Self, Abort> {
        let unsent = (!matches!(name, Name::Scratch(_))).then_some(0);
        Ok(Self { open: Open::new(folder, name, File::create)?, bytes: vec![0; HEAD], unsent })
    }

    /// Says that the chunk may end here.
    #[inline(always)]
    pub fn pause(&mut self) -> Result<(), Abort> {
        if self.bytes.len() >= HEAD + CHUNK { self.flush() } else { Ok(()) }
    }

    /// Adds some bytes, within which a chunk may not end.
    #[inline(always)]
    pub fn add_whole(&mut self, bytes: &[u8]) -> Result<(), Abort> {
        if self.bytes.len() + bytes.len() >= HEAD + CHUNK {
            self.flush()?;
        }
        self.bytes.extend_from_slice(bytes);
        Ok(())
    }

    #[inline(never)]
    fn flush(&mut self) -> Result<(), Abort> {
        let head = self.open.head(&self.bytes[HEAD..]);
        self.bytes[..HEAD].copy_from_slice(&head);
        self.open.file.write_all(&self.bytes).map_err(at(&self.open.path))?;
        self.open.folder.written.fetch_add(self.bytes.len() as u64, Relaxed);
        self.unsent = self.unsent.map(|unsent| unsent + self.bytes.len());
        if self.unsent >= Some(WRITE_BACK) {
            self.unsent = Some(0);
            start_write_back(&self.open.file);
        }
        self.bytes.truncate(HEAD);
        Ok(())
    }

    pub fn finish(mut self) -> Result<(), Abort> {
        if self.bytes.len() > HEAD {
            self.flush()?;
        }
        self.flush()
    }
}

/// It does not wait, and a failure shows at the sync.
fn start_write_back(file: &File) {
    #[cfg(target_os = "linux")]
    // SAFETY: the descriptor is open, and the call touches no memory of this process.
    unsafe {
        libc::sync_file_range(std::os::fd::AsRawFd::as_raw_fd(file), 0, 0, libc::SYNC_FILE_RANGE_WRITE);
    }
    let _ = file;
}

pub struct ChunkReader<'a> {
    open: Open<'a>,
    longest: usize,
    /// The current chunk, and then at least [`HEAD`] more bytes, so that a word can be loaded anywhere in it.
    pub bytes: Vec<u8>,
    /// The head of the next chunk, which is read with the one before.
    next: [u8; HEAD],
}

impl<'a> ChunkReader<'a> {
    /// `longest_item` is the most that was written between two pauses.
    pub fn open(folder: &'a Folder, name: Name, longest_item: usize) -> Result<Self, Abort> {
        let (mut open, mut next) = (Open::new(folder, name, File::open)?, [0; HEAD]);
        open.file.read_exact(&mut next).map_err(at(&open.path))?;
        Ok(Self { open, longest: CHUNK + longest_item, bytes: Vec::new(), next })
    }

    /// Reads the next chunk, and returns its length: 0 at the end.
    pub fn next_chunk(&mut self) -> Result<usize, Abort> {
        let len =
            Some(u32::from_le_bytes(self.next.as_chunks().0[0]) as usize).filter(|&len| len <= self.longest);
        let len = len.ok_or_else(|| self.damaged())?;
        self.bytes.resize(len + HEAD, 0);
        if len > 0 {
            self.open.file.read_exact(&mut self.bytes).map_err(at(&self.open.path))?;
        }
        if self.open.head(&self.bytes[..len]) != self.next {
            return Err(self.damaged());
        }
        self.next.copy_from_slice(&self.bytes[len..]);
        self.open.folder.read.fetch_add(self.bytes.len() as u64, Relaxed);
        Ok(len)
    }

    #[cold]
    pub fn damaged(&self) -> Abort {
        SpillError::Damaged(self.open.path.clone()).into()
    }
}
