//! Writes a table beside its place, and moves it there only when it is whole.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use super::entries::Entries;
use super::header::Header;

/// A temporary file, which is removed unless it is finished.
pub struct Writer {
    file: File,
    path: PathBuf,
    destination: PathBuf,
}

impl Writer {
    pub fn beside(destination: &Path) -> io::Result<Self> {
        static FILES: AtomicU32 = AtomicU32::new(0);
        // A link is followed, and a device or a folder is not replaced.
        let destination = fs::canonicalize(destination).unwrap_or_else(|_| destination.into());
        if destination.exists() && !destination.is_file() {
            return Err(io::Error::new(io::ErrorKind::InvalidInput, "this is not a regular file"));
        }
        loop {
            // On WebAssembly there is no process, and asking for its id panics.
            let process = if cfg!(target_family = "wasm") { 0 } else { std::process::id() };
            let name = format!(".fewest-{process}-{}.part", FILES.fetch_add(1, Relaxed));
            let path = destination.with_file_name(name);
            match File::create_new(&path) {
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
                file => return Ok(Self { file: file?, path, destination }),
            }
        }
    }

    pub fn finish(self, header: &Header, entries: &Entries) -> io::Result<()> {
        let (mut out, mut bytes) = (BufWriter::with_capacity(1 << 18, &self.file), Vec::new());
        out.write_all(&header.to_bytes())?;
        for (piece, words) in (0..).zip(entries.words.chunks(Header::PIECE)) {
            bytes.clear();
            bytes.extend(words.iter().flat_map(|word| word.to_le_bytes()));
            out.write_all(&bytes)?;
            out.write_all(&header.checksum(piece, &bytes))?;
        }
        out.flush()?;
        self.file.sync_all()?;
        fs::rename(&self.path, &self.destination)
    }
}

impl Drop for Writer {
    fn drop(&mut self) {
        // After the rename there is nothing to remove.
        let _ = fs::remove_file(&self.path);
    }
}
