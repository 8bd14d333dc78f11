//! The files that the user has opened, for `use` to find.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::io::{self, Cursor};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use wirework::disk::{self, Contents, Disk, Kind};

static OPENED: Opened = Opened(Mutex::new(BTreeMap::new()));

struct Opened(Mutex<BTreeMap<PathBuf, String>>);

/// Takes a JSON object of names and texts.
pub fn open(json: &str) -> Result<(), String> {
    disk::mount(&OPENED);
    let files = serde_json::from_str(json).map_err(|error| error.to_string())?;
    *OPENED.0.lock().unwrap_or_else(PoisonError::into_inner) = files;
    Ok(())
}

impl Disk for Opened {
    fn open(&self, path: &Path) -> io::Result<Box<dyn Contents>> {
        let files = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let missing =
            || io::Error::other("the playground has only the .wire files that were given to Open");
        Ok(Box::new(Cursor::new(
            files.get(path).ok_or_else(missing)?.clone(),
        )))
    }

    fn list(&self, _: &Path) -> io::Result<Vec<OsString>> {
        Ok(Vec::new())
    }

    fn resolve(&self, path: &Path) -> io::Result<(PathBuf, Kind)> {
        if path.as_os_str().is_empty() {
            return Ok((path.into(), Kind::Folder));
        }
        self.open(path).map(|_| (path.into(), Kind::File))
    }
}
