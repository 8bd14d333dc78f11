mod reload;

use std::borrow::Cow;
use std::fmt::{self, Display};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use wirework::disk::{self, Kind};

pub(crate) use self::reload::Seen;
use crate::{Font, Image, Sprite};

/// Builds a folder of the package into the program, as [`Assets`]. A debug build reads the folder
/// itself while that is there, so that a file is reloaded when it is saved.
///
/// Cargo notices a changed file, but not a new one: after adding one, save the file that has this call.
///
/// ```
/// let assets = wirework_host::assets!("tests/data");
/// assert_eq!(assets.get::<wirework_host::Image>("stripes.jpg").unwrap().size().x, 48.0);
/// ```
#[macro_export]
macro_rules! assets {
    ($folder:literal) => {{
        let assets = $crate::Assets::built_in($crate::include_folder!($folder));
        match cfg!(debug_assertions) {
            true => assets.unless_in(concat!(env!("CARGO_MANIFEST_DIR"), "/", $folder)),
            false => assets,
        }
    }};
}

/// A game's files, by their names within a folder. [`assets!`](crate::assets!) builds one in.
#[derive(Clone)]
pub struct Assets {
    pub(crate) built_in: &'static [(&'static str, &'static [u8])],
    pub(crate) folder: Option<Arc<Path>>,
    /// Where to note the files that are read, so that they can be watched.
    seen: Option<Arc<Mutex<Vec<Seen>>>>,
}

/// What can be read from [`Assets`].
pub trait Asset: Sized {
    /// Reads the file with this name, and any that it refers to.
    ///
    /// # Errors
    ///
    /// If one is missing or damaged.
    fn read(assets: &Assets, name: &str) -> Result<Self, AssetError>;
}

/// Which asset could not be read, and why.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}: {reason}", .file.escape_debug())]
pub struct AssetError {
    file: String,
    reason: String,
}

impl AssetError {
    /// An error about a file.
    pub fn new(file: &str, reason: impl Display) -> Self {
        Self {
            file: file.into(),
            reason: reason.to_string(),
        }
    }
}

impl Assets {
    /// The most bytes in a file.
    pub const MAX_BYTES: u64 = 256 << 20;

    /// The files in a folder.
    pub fn folder(folder: impl Into<PathBuf>) -> Self {
        Self {
            folder: Some(folder.into().into()),
            ..Self::built_in(&[])
        }
    }

    /// Files that are in the program, each as its name and its bytes.
    pub const fn built_in(files: &'static [(&'static str, &'static [u8])]) -> Self {
        Self {
            built_in: files,
            folder: None,
            seen: None,
        }
    }

    /// The files in another folder, such as a player's own. Inside [`load`](Self::load), they are
    /// watched along with these.
    #[must_use]
    pub fn in_folder(&self, folder: impl Into<PathBuf>) -> Self {
        Self {
            seen: self.seen.clone(),
            ..Self::folder(folder)
        }
    }

    #[doc(hidden)]
    pub fn unless_in(self, folder: &str) -> Self {
        let folder = Some(Path::new(folder)).filter(|folder| folder.is_dir());
        Self {
            folder: folder.map(Arc::from),
            ..self
        }
    }

    /// Reads an asset, and waits for it. A game calls this inside [`load`](Self::load).
    ///
    /// # Errors
    ///
    /// If it is missing or damaged.
    pub fn get<T: Asset>(&self, name: &str) -> Result<T, AssetError> {
        T::read(self, name)
    }

    /// Reads a file's bytes.
    ///
    /// # Errors
    ///
    /// If it is missing, or too large.
    pub fn bytes(&self, name: &str) -> Result<Cow<'static, [u8]>, AssetError> {
        let missing = || AssetError::new(name, "there is no such file");
        let Some(folder) = &self.folder else {
            let plain = plain_name(name);
            let file = self.built_in.iter().find(|(name, _)| *name == plain);
            return file
                .map(|(_, bytes)| Cow::Borrowed(*bytes))
                .ok_or_else(missing);
        };
        let path = folder.join(name.replace('\\', "/"));
        if let Some(seen) = &self.seen {
            seen.lock()
                .unwrap_or_else(PoisonError::into_inner)
                .push(Seen::now(&path));
        }
        if disk::kind(&path) != Some(Kind::File) {
            return Err(missing());
        }
        let bytes = disk::read(path, Self::MAX_BYTES);
        bytes
            .map(Cow::Owned)
            .map_err(|error| AssetError::new(name, error))
    }
}

/// A name with no `.` or `..` in it, and `/` between its parts.
fn plain_name(name: &str) -> String {
    let mut parts = Vec::new();
    for part in name.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." if parts.last().is_some_and(|last| *last != "..") => _ = parts.pop(),
            _ => parts.push(part),
        }
    }
    parts.join("/")
}

impl fmt::Debug for Assets {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.folder {
            Some(folder) => write!(f, "Assets({folder:?})"),
            None => write!(f, "Assets({} built in)", self.built_in.len()),
        }
    }
}

impl Asset for Image {
    fn read(assets: &Assets, name: &str) -> Result<Self, AssetError> {
        Self::from_bytes(&assets.bytes(name)?).map_err(|error| AssetError::new(name, error))
    }
}

impl Asset for Sprite {
    fn read(assets: &Assets, name: &str) -> Result<Self, AssetError> {
        Ok(Self::new(&assets.get(name)?))
    }
}

impl Asset for Font {
    fn read(assets: &Assets, name: &str) -> Result<Self, AssetError> {
        Self::from_bytes(&assets.bytes(name)?).map_err(|error| AssetError::new(name, error))
    }
}

/// A text file, in UTF-8 or as its byte-order mark says.
impl Asset for String {
    fn read(assets: &Assets, name: &str) -> Result<Self, AssetError> {
        Ok(encoding_rs::UTF_8.decode(&assets.bytes(name)?).0.into())
    }
}
