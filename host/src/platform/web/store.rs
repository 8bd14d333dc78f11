//! The files of a page. The loader's `storage.js` holds them, and keeps them in IndexedDB.

use std::ffi::OsString;
use std::io::{self, ErrorKind, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use wasm_bindgen::prelude::*;
use wirework::disk::{self, Contents, Disk, Kind};

#[wasm_bindgen(js_namespace = wireworkFiles)]
extern "C" {
    #[wasm_bindgen(js_name = size, catch)]
    fn size_of_file(path: &str) -> Result<Option<u32>, JsValue>;
    #[wasm_bindgen(js_name = read, catch)]
    fn read_file(path: &str, from: u32, into: &mut [u8]) -> Result<usize, JsValue>;
    #[wasm_bindgen(js_name = list, catch)]
    fn list_folder(folder: &str) -> Result<Vec<String>, JsValue>;
    #[wasm_bindgen(js_name = write, catch)]
    fn write_file(path: &str, bytes: &[u8]) -> Result<(), JsValue>;
    #[wasm_bindgen(js_name = remove, catch)]
    fn remove_file(path: &str) -> Result<(), JsValue>;
    #[wasm_bindgen(js_name = download, catch)]
    fn download_file(name: &str, bytes: &[u8]) -> Result<(), JsValue>;
}

pub fn data_dir() -> Option<PathBuf> {
    Some("/data".into())
}

pub fn config_dir() -> Option<PathBuf> {
    Some("/config".into())
}

/// What the script calls a path.
pub fn key(path: &Path) -> String {
    path.components().collect::<PathBuf>().display().to_string()
}

fn refused(_: JsValue) -> io::Error {
    io::Error::other("the page's loader has no files for it")
}

pub fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    write_file(&key(path), bytes).map_err(refused)
}

pub fn export(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    download_file(&name, bytes).map_err(refused)
}

pub fn remove(path: &Path) -> io::Result<()> {
    remove_file(&key(path)).map_err(refused)
}

/// A folder is only the start of its files' names.
pub fn make_folder(_: &Path) -> io::Result<()> {
    Ok(())
}

pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    write(to, &disk::read(from, u64::MAX)?)?;
    remove(from)
}

/// Storage has no lock. A file is read and written back within one turn of the page's loop.
pub fn lock(_: &Path) -> io::Result<impl Sized + use<>> {
    Ok(())
}

pub struct Browser;

impl Disk for Browser {
    fn open(&self, path: &Path) -> io::Result<Box<dyn Contents>> {
        let key = key(path);
        let len = size_of_file(&key)
            .map_err(refused)?
            .ok_or(ErrorKind::NotFound)?;
        Ok(Box::new(File { key, len, at: 0 }))
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<OsString>> {
        let names = list_folder(&key(folder)).map_err(refused)?;
        Ok(names.into_iter().map(OsString::from).collect())
    }

    fn resolve(&self, path: &Path) -> io::Result<(PathBuf, Kind)> {
        if size_of_file(&key(path)).map_err(refused)?.is_some() {
            Ok((path.into(), Kind::File))
        } else if self.list(path)?.is_empty() {
            Err(ErrorKind::NotFound.into())
        } else {
            Ok((path.into(), Kind::Folder))
        }
    }
}

/// It is read a piece at a time, so that a pack of songs is never in the program's own memory.
struct File {
    key: String,
    len: u32,
    at: u32,
}

impl Read for File {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        let count = read_file(&self.key, self.at, bytes).map_err(refused)?;
        self.at += count as u32;
        Ok(count)
    }
}

impl Seek for File {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let place = match to {
            SeekFrom::Start(place) => Some(place),
            SeekFrom::End(by) => u64::from(self.len).checked_add_signed(by),
            SeekFrom::Current(by) => u64::from(self.at).checked_add_signed(by),
        };
        let place = place.ok_or(ErrorKind::InvalidInput)?;
        self.at = place.min(self.len.into()) as u32;
        Ok(place)
    }
}
