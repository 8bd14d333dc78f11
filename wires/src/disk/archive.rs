//! One zip archive, as a folder. Nothing is ever unpacked to the disk.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::io::{self, ErrorKind, Read, Seek, SeekFrom};
use std::ops::Bound;
use std::path::{Component, Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use rawzip::{CompressionMethod, ReaderAt, ZipArchive, ZipArchiveEntryWayfinder, ZipLocator};

use super::{Contents, Kind};

const MOST_ENTRIES: usize = 50_000;
/// In bytes.
const LONGEST_NAME: usize = 1024;
/// In bytes, once unpacked. A file is unpacked in memory when it is opened.
const LARGEST_FILE: u64 = 256 << 20;
const LARGEST_TOTAL: u64 = 16 << 30;

pub struct Archive {
    zip: ZipArchive<SharedFile>,
    files: BTreeMap<PathBuf, Entry>,
}

struct Entry {
    place: ZipArchiveEntryWayfinder,
    method: CompressionMethod,
    is_encrypted: bool,
}

/// Several jobs may read from one archive at once.
struct SharedFile(Mutex<Box<dyn Contents>>);

impl ReaderAt for SharedFile {
    fn read_at(&self, bytes: &mut [u8], offset: u64) -> io::Result<usize> {
        let mut file = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        file.seek(SeekFrom::Start(offset))?;
        file.read(bytes)
    }
}

impl Archive {
    pub fn new(mut file: Box<dyn Contents>) -> io::Result<Self> {
        let mut buffer = vec![0; rawzip::RECOMMENDED_BUFFER_SIZE];
        let len = file.seek(SeekFrom::End(0))?;
        let zip = ZipLocator::new()
            .locate_in_reader(SharedFile(Mutex::new(file)), &mut buffer, len)
            .map_err(|(_, error)| damaged(error))?;
        let (mut files, mut count, mut total) = (BTreeMap::new(), 0, 0_u64);
        let mut entries = zip.entries(&mut buffer);
        while let Some(entry) = entries.next_entry().map_err(damaged)? {
            let name = entry.file_path();
            count += 1;
            total = total.saturating_add(entry.uncompressed_size_hint());
            if count > MOST_ENTRIES {
                return Err(over_limit(format!("{MOST_ENTRIES} files in an archive")));
            } else if total > LARGEST_TOTAL {
                return Err(over_limit(format!("{} GiB, unpacked", LARGEST_TOTAL >> 30)));
            } else if name.as_bytes().len() > LONGEST_NAME {
                return Err(over_limit(format!("{LONGEST_NAME} bytes in a name")));
            }
            if !name.as_bytes().ends_with(b"/") && !name.as_bytes().ends_with(b"\\") {
                let file = Entry {
                    place: entry.wayfinder(),
                    method: entry.compression_method(),
                    is_encrypted: entry.flags().is_encrypted(),
                };
                files.insert(inner_path(name.as_bytes()), file);
            }
        }
        Ok(Self { zip, files })
    }

    pub fn kind(&self, path: &Path) -> io::Result<Kind> {
        if self.under(path).next().is_some() {
            Ok(Kind::Folder)
        } else if self.files.contains_key(path) {
            Ok(Kind::File)
        } else {
            Err(ErrorKind::NotFound.into())
        }
    }

    pub fn list(&self, folder: &Path) -> Vec<OsString> {
        let names: BTreeSet<_> = self
            .under(folder)
            .filter_map(|rest| rest.iter().next())
            .collect();
        names.into_iter().map(OsString::from).collect()
    }

    pub fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let entry = self.files.get(path).ok_or(ErrorKind::NotFound)?;
        let size = entry.place.uncompressed_size_hint();
        if size > LARGEST_FILE {
            let limit = format!("{} MiB for a file in an archive", LARGEST_FILE >> 20);
            return Err(over_limit(limit));
        }
        let stored = self.zip.get_entry(entry.place).map_err(damaged)?;
        let unpacker: Box<dyn Read> = match entry.method {
            _ if entry.is_encrypted => return Err(unsupported("has a password")),
            CompressionMethod::STORE => Box::new(stored.reader()),
            CompressionMethod::DEFLATE => {
                Box::new(flate2::read::DeflateDecoder::new(stored.reader()))
            }
            other => {
                return Err(unsupported(&format!(
                    "is packed by {other}, and not by deflate"
                )));
            }
        };
        // An archive may lie about a size, and one byte more is enough to show that.
        let mut checked = stored.verifying_reader(unpacker.take(size + 1));
        let mut bytes = Vec::new();
        checked.read_to_end(&mut bytes).map_err(damaged)?;
        Ok(bytes)
    }

    /// The rest of the path of each file in a folder, at any depth.
    fn under(&self, folder: &Path) -> impl Iterator<Item = &Path> {
        let later = self
            .files
            .range::<Path, _>((Bound::Excluded(folder), Bound::Unbounded));
        later.map_while(move |(path, _)| path.strip_prefix(folder).ok())
    }
}

/// A name without any `..`, root or drive, so that it stays inside.
fn inner_path(name: &[u8]) -> PathBuf {
    // An old archive does not say how its names are encoded. A letter for each byte keeps them apart.
    let name = String::from_utf8(name.into())
        .unwrap_or_else(|_| name.iter().copied().map(char::from).collect())
        .replace('\\', "/");
    let parts = Path::new(&name).components();
    parts
        .filter(|part| matches!(part, Component::Normal(_)))
        .collect()
}

fn damaged(cause: impl std::fmt::Display) -> io::Error {
    let message = format!("the archive is damaged, or is not a zip ({cause})");
    io::Error::new(ErrorKind::InvalidData, message)
}

fn over_limit(limit: String) -> io::Error {
    io::Error::new(
        ErrorKind::FileTooLarge,
        format!("it is over the limit of {limit}"),
    )
}

fn unsupported(why: &str) -> io::Error {
    io::Error::new(
        ErrorKind::Unsupported,
        format!("its archive {why}; unpack it first"),
    )
}
