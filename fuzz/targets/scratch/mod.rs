//! For parsers that read by path.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

static FOLDER: LazyLock<PathBuf> = LazyLock::new(|| {
    let folder = tempfile::Builder::new().prefix("wirework-fuzz-").tempdir();
    folder.unwrap().keep()
});

/// Writes a file in this run's own folder, and gives that folder.
pub fn write(name: &str, bytes: &[u8]) -> &'static Path {
    std::fs::write(FOLDER.join(name), bytes).unwrap();
    &FOLDER
}
