use std::path::PathBuf;
use std::sync::Arc;

use super::build::Request;
use super::files::{Texts, read};
use super::{Finder, Patch, PatchFileError, Source};

/// Loads a patch file again each time that it, or a file that it uses, changes.
///
/// It compares their text, so it does not matter how an editor saves, and a file that is missing or
/// empty in the middle of a save is passed over.
#[derive(Clone, Debug)]
pub struct PatchWatcher {
    path: PathBuf,
    seen: Arc<str>,
    used: Texts,
}

impl PatchWatcher {
    /// Watches a file, whose first contents count as a change.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self {
            path: path.into(),
            seen: "".into(),
            used: Texts::new(),
        }
    }

    /// The patch or its error, if it has changed since the last call.
    pub fn poll(&mut self) -> Option<Result<Patch, PatchFileError>> {
        let saved = |path: &PathBuf| read(path).ok().filter(|text| !text.is_empty());
        let text = saved(&self.path)?;
        let mut used = self.used.iter();
        if text == self.seen
            && !used.any(|(path, seen)| saved(path).is_some_and(|text| text != *seen))
        {
            return None;
        }
        let mut source = Source::new(
            &self.path.to_string_lossy(),
            text,
            Finder::beside(&self.path, None),
        );
        let patch = Patch::build_for(&mut source, Request::default());
        (self.seen, self.used) = (source.text, source.used);
        Some(patch.map_err(Into::into))
    }
}
