use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Turns a sample's name into its path, or says why not.
#[derive(Clone)]
pub struct Finder(pub Arc<Find>);

pub type Find = dyn Fn(&str) -> Result<PathBuf, String> + Send + Sync;

impl Finder {
    pub fn beside(patch: &Path) -> Self {
        let folder = patch.parent().unwrap_or(patch).to_owned();
        Self(Arc::new(move |name| Ok(folder.join(name))))
    }
}

impl std::fmt::Debug for Finder {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("Finder")
    }
}
