//! The files of a search, by name.

use std::collections::BTreeSet;
use std::fmt;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use crate::algorithm::KeySpace;
use crate::atomic_file::sync_folder;
use crate::error::{Abort, SpillError, at};
use crate::fingerprint::Fingerprint;

pub const JOURNAL: &str = "fewest.journal";
/// What systems leave in a folder unasked, beside hidden files.
const SYSTEM_FILES: [&str; 7] = [
    "lost+found",
    "Thumbs.db",
    "desktop.ini",
    "System Volume Information",
    "$RECYCLE.BIN",
    "Icon\r",
    "@eaDir",
];
/// For more files than this, it is quicker to sync their whole file system.
#[cfg(target_os = "linux")]
const MANY_FILES: usize = 32;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Name {
    Layer(usize),
    /// The union of the layers up to this one.
    Seen(usize),
    /// A run or a bucket, which lasts only while a layer is made.
    Scratch(usize),
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Layer(number) => write!(f, "{number}.layer"),
            Self::Seen(number) => write!(f, "{number}.seen"),
            Self::Scratch(number) => write!(f, "{number}.scratch"),
        }
    }
}

impl Name {
    fn parse(text: &str) -> Option<Self> {
        let number = text.split_once('.')?.0.parse().ok()?;
        [Self::Layer, Self::Seen, Self::Scratch]
            .map(|kind| kind(number))
            .into_iter()
            .find(|name| name.to_string() == text)
    }
}

/// Which last words the keys in a folder can have.
#[derive(Clone, Copy)]
pub struct Bounds {
    pub last: u64,
    /// In every second run of 64 keys, those that stand for no state.
    pub unused: u64,
}

impl Bounds {
    pub fn of(keys: &KeySpace) -> Self {
        let (last, unused) = match keys {
            KeySpace::Packed => (u64::MAX, 0),
            KeySpace::Ranked(count) => (count.saturating_sub(1), 0),
            KeySpace::Blocks(tables) => ((tables.blocks() * 128).saturating_sub(1), !(u64::MAX >> 8)),
        };
        Self { last, unused }
    }
}

pub struct Folder {
    pub path: PathBuf,
    identity: Fingerprint,
    pub bounds: Bounds,
    pub read: AtomicU64,
    pub written: AtomicU64,
}

impl Folder {
    /// Creates it if it is missing, and refuses it if it holds what no search wrote.
    pub fn open(path: &Path, identity: Fingerprint, bounds: Bounds) -> Result<Self, Abort> {
        fs::create_dir_all(path).map_err(at(path))?;
        let folder = Self { path: path.into(), identity, bounds, read: 0.into(), written: 0.into() };
        let has_journal = path.join(JOURNAL).exists();
        let is_ours = |name: &str| {
            let is_stray =
                name.starts_with('.') || SYSTEM_FILES.iter().any(|stray| stray.eq_ignore_ascii_case(name));
            is_stray || name == JOURNAL || has_journal && Name::parse(name).is_some()
        };
        match folder.list()?.into_iter().find(|name| !is_ours(name)) {
            Some(name) => Err(SpillError::Foreign(path.join(name)).into()),
            None => Ok(folder),
        }
    }

    fn list(&self) -> Result<Vec<String>, Abort> {
        let names = |entries: fs::ReadDir| {
            entries.map(|entry| Ok(entry?.file_name().to_string_lossy().into())).collect()
        };
        fs::read_dir(&self.path).and_then(names).map_err(at(&self.path))
    }

    pub fn names(&self) -> Result<BTreeSet<Name>, Abort> {
        Ok(self.list()?.iter().filter_map(|name| Name::parse(name)).collect())
    }

    pub fn path_of(&self, name: Name) -> PathBuf {
        self.path.join(name.to_string())
    }

    /// What a file's checksums start from, so that no other file can stand in for it.
    pub fn seed(&self, name: Name) -> u64 {
        xxhash_rust::xxh3::xxh3_64(&[&self.identity.to_bytes(), name.to_string().as_bytes()].concat())
    }

    /// A failure is ignored: the file only takes room, and is tried again when the folder is next opened.
    pub fn remove(&self, name: Name) {
        let _ = fs::remove_file(self.path_of(name));
    }

    /// Makes some files, and the names of all, outlast a power cut.
    pub fn sync(&self, names: &[Name]) -> Result<(), Abort> {
        #[cfg(target_os = "linux")]
        if names.len() > MANY_FILES {
            let folder = File::open(&self.path).map_err(at(&self.path))?;
            // SAFETY: the descriptor is open, and the call touches no memory of this process.
            if unsafe { libc::syncfs(std::os::fd::AsRawFd::as_raw_fd(&folder)) } == 0 {
                return Ok(());
            }
        }
        for path in names.iter().map(|&name| self.path_of(name)) {
            File::options().write(true).open(&path).and_then(|file| file.sync_data()).map_err(at(&path))?;
        }
        sync_folder(&self.path).map_err(at(&self.path))
    }

    pub fn traffic(&self) -> [u64; 2] {
        [self.read.load(Relaxed), self.written.load(Relaxed)]
    }
}
