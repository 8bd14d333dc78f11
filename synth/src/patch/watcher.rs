use std::path::PathBuf;

use super::{Finder, Patch, PatchFileError, read};

/// Loads a patch file again each time that it changes.
///
/// It compares the file's bytes, so it does not matter how an editor saves, and a file that is
/// missing or empty in the middle of a save is passed over.
#[derive(Clone, Debug)]
pub struct PatchWatcher {
    path: PathBuf,
    seen: Vec<u8>,
}

impl PatchWatcher {
    /// Watches a file, whose first contents count as a change.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self {
            path: path.into(),
            seen: Vec::new(),
        }
    }

    /// The patch or its error, if the file has changed since the last call.
    pub fn poll(&mut self) -> Option<Result<Patch, PatchFileError>> {
        self.seen = read(&self.path)
            .ok()
            .filter(|bytes| !bytes.is_empty() && *bytes != self.seen)?;
        Some(Patch::from_file(
            &self.path,
            &self.seen,
            Finder::beside(&self.path),
        ))
    }
}
