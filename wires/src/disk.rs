//! Files, for jobs and commands. Every Wirework crate reads through here, so a host that has no
//! file system, as in a browser, can [`mount`] a stand-in.
//!
//! With the `zip` feature, a path may lead through a `.zip` or an `.osz` as through a folder:
//! `pack.zip/Song/song.ogg`. An archive holds up to 50,000 files of up to 256 MiB each, and 16 GiB
//! in all. It may hold other archives, but those may not.

#[cfg(feature = "zip")]
mod archive;
mod extension;
#[cfg(feature = "replace")]
mod replace;
#[cfg(feature = "zip")]
mod zipped;

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Seek};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

pub use extension::check_extension;
#[cfg(feature = "replace")]
pub use replace::{clear_drafts, replace};

static MOUNTED: OnceLock<&dyn Disk> = OnceLock::new();

/// Files and folders.
pub trait Disk: Sync {
    /// Opens a file.
    ///
    /// # Errors
    ///
    /// If there is no such file, or it cannot be read.
    fn open(&self, path: &Path) -> io::Result<Box<dyn Contents>>;
    /// The names in a folder, in any order.
    ///
    /// # Errors
    ///
    /// If there is no such folder, or it cannot be read.
    fn list(&self, folder: &Path) -> io::Result<Vec<OsString>>;
    /// A path with no links in it, and what is there.
    ///
    /// # Errors
    ///
    /// If nothing is there.
    fn resolve(&self, path: &Path) -> io::Result<(PathBuf, Kind)>;
}

/// An open file. Every type with these traits is one.
pub trait Contents: Read + Seek + Send + Sync {}

impl<T: Read + Seek + Send + Sync> Contents for T {}

/// What a path leads to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind {
    /// An ordinary file.
    File,
    /// A folder.
    Folder,
    /// A device, a pipe or the like.
    Other,
}

/// Puts `disk` in the place of the system's, for the rest of the program. Only the first call counts.
pub fn mount(disk: &'static dyn Disk) {
    MOUNTED.get_or_init(|| disk);
}

/// The disk that is mounted, or else the system's.
pub fn current() -> &'static dyn Disk {
    #[cfg(feature = "zip")]
    return &zipped::Zipped;
    #[cfg(not(feature = "zip"))]
    mounted()
}

fn mounted() -> &'static dyn Disk {
    MOUNTED.get().copied().unwrap_or(&System)
}

/// Whether a path is a file that can be [listed](Disk::list) like a folder. Without the `zip`
/// feature, none is.
pub fn is_archive(path: impl AsRef<Path>) -> bool {
    cfg!(feature = "zip") && has_archive_name(path.as_ref()) && kind(path) == Some(Kind::File)
}

fn has_archive_name(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    extension.eq_ignore_ascii_case("zip") || extension.eq_ignore_ascii_case("osz")
}

/// What is at a path, following links.
pub fn kind(path: impl AsRef<Path>) -> Option<Kind> {
    Some(current().resolve(path.as_ref()).ok()?.1)
}

/// Reads a file of up to `limit` bytes. A larger one is an error of the kind `FileTooLarge`.
///
/// # Errors
///
/// If it cannot be read, or is too large.
pub fn read(path: impl AsRef<Path>, limit: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    current()
        .open(path.as_ref())?
        .take(limit.saturating_add(1))
        .read_to_end(&mut bytes)?;
    if bytes.len() as u64 > limit {
        return Err(io::Error::new(
            ErrorKind::FileTooLarge,
            format!("it is over the limit of {limit} bytes"),
        ));
    }
    Ok(bytes)
}

struct System;

impl Disk for System {
    fn open(&self, path: &Path) -> io::Result<Box<dyn Contents>> {
        Ok(Box::new(File::open(path)?))
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<OsString>> {
        fs::read_dir(folder)?
            .map(|entry| Ok(entry?.file_name()))
            .collect()
    }

    fn resolve(&self, path: &Path) -> io::Result<(PathBuf, Kind)> {
        // The parent of a bare name is empty.
        let path = fs::canonicalize(Path::new(".").join(path))?;
        let kind = match fs::metadata(&path)? {
            found if found.is_file() => Kind::File,
            found if found.is_dir() => Kind::Folder,
            _ => Kind::Other,
        };
        Ok((path, kind))
    }
}
