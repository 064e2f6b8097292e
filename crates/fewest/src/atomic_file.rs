//! Writes a file beside its place, and moves it there only when it is whole.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, MutexGuard, PoisonError};

/// The most links that are followed, as Linux does.
const MOST_LINKS: usize = 40;

/// No name is used twice, so that no thread can remove another's file.
static FILES: AtomicU64 = AtomicU64::new(0);
/// The temporary files that this process has.
static PARTS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// A temporary file, which is removed unless it is committed.
pub struct AtomicFile {
    /// Where to write.
    pub file: File,
    path: PathBuf,
    destination: PathBuf,
}

impl AtomicFile {
    /// A link is followed, and a device, a folder or a read-only file is not replaced.
    pub fn beside(destination: &Path) -> io::Result<Self> {
        if destination.exists() && !destination.is_file() {
            return Err(io::Error::new(io::ErrorKind::InvalidInput, "this is not a regular file"));
        } else if destination.exists() {
            // A rename would replace a file that is read-only.
            File::options().write(true).open(destination)?;
        }
        let (destination, mut parts) = (links(destination).last().unwrap_or_default(), parts());
        // On WebAssembly there is no process, and asking for its id panics.
        let process = if cfg!(target_family = "wasm") { 0 } else { std::process::id() };
        loop {
            let number = FILES.fetch_add(1, Relaxed);
            let path = destination.with_file_name(format!(".fewest-{process}-{number}.part"));
            match File::create_new(&path) {
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
                file => {
                    let file = file?;
                    // Some file systems have no permissions.
                    let _ =
                        fs::metadata(&destination).and_then(|old| file.set_permissions(old.permissions()));
                    parts.push(path.clone());
                    return Ok(Self { file, path, destination });
                }
            }
        }
    }

    /// Like [`fs::write`], but a failure keeps the old file. A device or a pipe is written in place.
    pub fn write(destination: &Path, bytes: &[u8]) -> io::Result<()> {
        // Such as `/dev/stdout`, which may lead to a file that is open.
        let is_stream =
            links(destination).any(|path| path.starts_with("/dev/fd") || path.starts_with("/proc"));
        if is_stream || destination.exists() && !destination.is_file() {
            return fs::write(destination, bytes);
        }
        let mut new = Self::beside(destination)?;
        new.file.write_all(bytes)?;
        new.commit()
    }

    /// Replaces the destination, and waits until the disk has that.
    pub fn commit(self) -> io::Result<()> {
        self.file.sync_all()?;
        fs::rename(&self.path, &self.destination)?;
        // The file is in place, so a folder that cannot be read or synced is no failure.
        let _ = sync_folder(&self.destination.with_file_name("."));
        Ok(())
    }

    /// Ends the process at once, and leaves no temporary file.
    pub fn exit(code: i32) -> ! {
        let parts = parts();
        parts.iter().for_each(|part| drop(fs::remove_file(part)));
        std::process::exit(code)
    }
}

impl Drop for AtomicFile {
    fn drop(&mut self) {
        // After the rename there is nothing to remove.
        let _ = fs::remove_file(&self.path);
        parts().retain(|part| *part != self.path);
    }
}

/// Makes the names in a folder outlast a power cut, where the system needs that asked for.
pub(crate) fn sync_folder(folder: &Path) -> io::Result<()> {
    if cfg!(unix) { File::open(folder)?.sync_all() } else { Ok(()) }
}

/// `path`, and each that it links to in turn. The last need not exist.
fn links(path: &Path) -> impl Iterator<Item = PathBuf> {
    let target = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    std::iter::successors(Some(path.into()), target).take(MOST_LINKS)
}

fn parts() -> MutexGuard<'static, Vec<PathBuf>> {
    PARTS.lock().unwrap_or_else(PoisonError::into_inner)
}

#[test]
fn threads_that_share_a_folder_keep_their_own_files() {
    let folder = tempfile::tempdir().unwrap();
    std::thread::scope(|scope| {
        for (thread, path) in (0..4).map(|thread| (thread, folder.path().join(thread.to_string()))) {
            scope.spawn(move || {
                for round in 0..50 {
                    AtomicFile::write(&path, &[thread, round]).unwrap();
                    assert_eq!(fs::read(&path).unwrap(), [thread, round]);
                }
            });
        }
    });
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 4);
}
