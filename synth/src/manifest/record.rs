//! What a folder's sounds were last made from. Losing it only means making them again.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use wirework::disk;
use xxhash_rust::xxh3::Xxh3;

use super::Built;

const NAME: &str = ".built.toml";
const VERSION: u32 = 1;

#[derive(Default, Serialize, Deserialize)]
pub struct Record {
    #[serde(skip)]
    folder: PathBuf,
    /// The files that the sounds had which have been made again.
    #[serde(skip)]
    replaced: Vec<(String, String)>,
    version: u32,
    sounds: BTreeMap<String, Made>,
}

/// Digests are text, since TOML's integers are signed.
#[derive(Serialize, Deserialize)]
struct Made {
    from: String,
    files: BTreeMap<String, String>,
}

impl Record {
    pub fn load(folder: &Path) -> Self {
        let read = disk::read(folder.join(NAME), 64 << 20)
            .ok()
            .and_then(|bytes| toml::from_slice::<Self>(&bytes).ok());
        let sounds = read
            .filter(|record| record.version == VERSION)
            .unwrap_or_default()
            .sounds;
        Self {
            folder: folder.into(),
            replaced: Vec::new(),
            version: VERSION,
            sounds,
        }
    }

    /// A sound's files, if they were made from this and have not been touched since.
    pub fn unchanged(&self, name: &str, from: u64) -> Option<Vec<PathBuf>> {
        let made = self
            .sounds
            .get(name)
            .filter(|made| made.from == from.to_string())?;
        made.files
            .iter()
            .map(|(file, digest)| self.intact(file, digest))
            .collect()
    }

    pub fn note(&mut self, built: &Built, from: u64) {
        let files = built.files.iter().filter_map(|(path, _)| {
            let name = path.file_name()?.to_string_lossy().into_owned();
            Some((name, digest("", [path.as_path()]).ok()?.to_string()))
        });
        let made = Made {
            from: from.to_string(),
            files: files.collect(),
        };
        let old = self.sounds.insert(built.name.clone(), made);
        self.replaced
            .extend(old.into_iter().flat_map(|old| old.files));
    }

    /// Also removes what a sound had and none now has, such as a file of another type, unless that has
    /// been changed.
    pub fn save(&self) -> io::Result<()> {
        let current = self.sounds.values().flat_map(|made| made.files.keys());
        // Letter case does not tell files apart on every disk.
        let current: BTreeSet<_> = current.map(|file| file.to_lowercase()).collect();
        for (file, digest) in &self.replaced {
            if !current.contains(&file.to_lowercase())
                && let Some(outdated) = self.intact(file, digest)
            {
                fs::remove_file(outdated).ok();
            }
        }
        let text = toml::to_string(self).map_err(io::Error::other)?;
        disk::replace(&self.folder.join(NAME), |file| {
            file.write_all(text.as_bytes())
        })
    }

    fn intact(&self, file: &str, expected: &str) -> Option<PathBuf> {
        let path = self.folder.join(Path::new(file).file_name()?);
        (digest("", [path.as_path()]).ok()?.to_string() == expected).then_some(path)
    }
}

/// Of some text and files, and of the version of the code that makes sounds of them.
pub fn digest<'a>(text: &str, files: impl IntoIterator<Item = &'a Path>) -> io::Result<u64> {
    let mut digest = Xxh3::new();
    digest.update(concat!(env!("CARGO_PKG_VERSION"), "\0").as_bytes());
    digest.update(text.as_bytes());
    for path in files {
        let contents = fs::read(path)?;
        digest.update(&contents.len().to_le_bytes());
        digest.update(&contents);
    }
    Ok(digest.digest())
}
