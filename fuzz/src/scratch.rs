//! Files for the readers to open.

use std::fs;
use std::path::PathBuf;
use std::sync::LazyLock;

use tempfile::TempDir;

static FOLDER: LazyLock<TempDir> = LazyLock::new(|| TempDir::new().unwrap());

pub fn path(name: &str) -> PathBuf {
    FOLDER.path().join(name)
}

pub fn save(name: &str, bytes: &[u8]) -> PathBuf {
    fs::write(path(name), bytes).unwrap();
    path(name)
}
