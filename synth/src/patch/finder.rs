use std::path::{Path, PathBuf};
use std::sync::Arc;

use wirework::disk;

/// The file that marks a project's folder.
const MANIFEST: &str = "sounds.toml";

/// Turns the name of a file, as seen from a patch's folder, into its path, or says why not.
#[derive(Clone)]
pub enum Finder {
    Beside {
        folder: PathBuf,
        /// If it is not known, it is looked for.
        project: Option<PathBuf>,
    },
    Given(Arc<Find>),
}

type Find = dyn Fn(&str) -> Result<PathBuf, String> + Send + Sync;

impl Finder {
    pub fn beside(patch: &Path, project: Option<&Path>) -> Self {
        Self::Beside {
            folder: patch.parent().unwrap_or(patch).into(),
            project: project.map(Into::into),
        }
    }

    pub fn sample(&self, name: &Path) -> Result<PathBuf, String> {
        match self {
            Self::Beside { folder, .. } => Ok(folder.join(name)),
            Self::Given(find) => find(&name.to_string_lossy()),
        }
    }

    /// The real path of a file that a patch uses, which must be in its project.
    pub fn used(&self, name: &Path) -> Result<PathBuf, String> {
        let path = real(&self.sample(name)?)?;
        if let Self::Beside { folder, project } = self {
            let folder = real(project.as_ref().unwrap_or(folder))?;
            let is_marked =
                |above: &&Path| project.is_none() && disk::kind(above.join(MANIFEST)).is_some();
            let project = folder.ancestors().find(is_marked).unwrap_or(&folder);
            if !path.starts_with(project) {
                return Err(format!(
                    "{name:?} is outside the project's folder, {project:?}; that is the patch's own, or the nearest above it with a {MANIFEST}"
                ));
            }
        }
        match disk::kind(&path) {
            Some(disk::Kind::File) => Ok(path),
            _ => Err(format!("{name:?} is not a file")),
        }
    }
}

pub fn real(path: &Path) -> Result<PathBuf, String> {
    match disk::current().resolve(path) {
        Ok((real, _)) => Ok(real),
        Err(cause) => Err(format!("cannot read {path:?}: {cause}")),
    }
}

impl std::fmt::Debug for Finder {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("Finder")
    }
}
