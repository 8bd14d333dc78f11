//! A disk on which a path may lead through a zip archive.

use std::ffi::OsString;
use std::io::{self, Cursor, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use super::archive::Archive;
use super::{Contents, Disk, Kind, has_archive_name, mounted};

/// How many archives are kept open. A walk through one asks about it for each of its files.
const KEPT: usize = 3;

pub struct Zipped;

impl Zipped {
    /// Splits a path after the last archive on it, not counting its last `skip` parts.
    fn split<'p>(&self, path: &'p Path, skip: usize) -> Option<(&'p Path, &'p Path)> {
        let named = || {
            path.ancestors()
                .skip(skip)
                .filter(|part| has_archive_name(part))
        };
        let outer = named().find(|part| matches!(mounted().resolve(part), Ok((_, Kind::File))))?;
        // A pack of songs may hold an archive for each song, but those may hold no more.
        let is_held = |part: &&Path| {
            let kind = |inner| self.archive(outer)?.kind(inner);
            part.strip_prefix(outer)
                .is_ok_and(|inner| matches!(kind(inner), Ok(Kind::File)))
        };
        let archive = named()
            .take_while(|part| *part != outer)
            .find(is_held)
            .unwrap_or(outer);
        Some((archive, path.strip_prefix(archive).ok()?))
    }

    fn archive(&self, path: &Path) -> io::Result<Arc<Archive>> {
        type Key = (PathBuf, Vec<u8>);
        static OPEN: Mutex<Vec<(Key, Arc<Archive>)>> = Mutex::new(Vec::new());
        let open = || OPEN.lock().unwrap_or_else(PoisonError::into_inner);

        let on_disk = self.split(path, 1).map_or(path, |(outer, _)| outer);
        let key = (path.to_owned(), ending(on_disk)?);
        let known = open().extract_if(.., |(other, _)| *other == key).next();
        let archive = match known {
            Some((_, archive)) => archive,
            None => Arc::new(Archive::new(self.open(path)?)?),
        };
        let mut open = open();
        open.insert(0, (key, archive.clone()));
        open.truncate(KEPT);
        Ok(archive)
    }
}

/// An archive ends with its index, so its last bytes change when it is replaced.
fn ending(path: &Path) -> io::Result<Vec<u8>> {
    let (mut file, mut bytes) = (mounted().open(path)?, Vec::new());
    let len = file.seek(SeekFrom::End(0))?;
    file.seek(SeekFrom::Start(len.saturating_sub(4096)))?;
    file.read_to_end(&mut bytes)?;
    Ok(bytes)
}

impl Disk for Zipped {
    fn open(&self, path: &Path) -> io::Result<Box<dyn Contents>> {
        match self.split(path, 1) {
            Some((archive, inner)) => {
                Ok(Box::new(Cursor::new(self.archive(archive)?.read(inner)?)))
            }
            None => mounted().open(path),
        }
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<OsString>> {
        let Some((archive, inner)) = self.split(folder, 0) else {
            return mounted().list(folder);
        };
        let archive = self.archive(archive)?;
        if !inner.as_os_str().is_empty() && archive.kind(inner)? != Kind::Folder {
            let message = "it is not a folder, or is an archive inside two others";
            return Err(io::Error::new(io::ErrorKind::NotADirectory, message));
        }
        Ok(archive.list(inner))
    }

    fn resolve(&self, path: &Path) -> io::Result<(PathBuf, Kind)> {
        let Some((archive, inner)) = self.split(path, 1) else {
            return mounted().resolve(path);
        };
        let kind = self.archive(archive)?.kind(inner)?;
        // A link's own name is kept, since that is what shows it to be an archive.
        let (folder, _) = self.resolve(archive.parent().unwrap_or(archive))?;
        Ok((
            folder
                .join(archive.file_name().unwrap_or_default())
                .join(inner),
            kind,
        ))
    }
}
