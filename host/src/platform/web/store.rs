//! The files of a page: those in local storage, and those that the player has dropped on it.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::io::{self, Cursor, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use wasm_bindgen::prelude::*;
use wirework::disk::{Contents, Disk, Kind};

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = localStorage, js_name = getItem, catch)]
    fn get_item(key: &str) -> Result<Option<String>, JsValue>;
    #[wasm_bindgen(js_namespace = localStorage, js_name = setItem, catch)]
    fn set_item(key: &str, value: &str) -> Result<(), JsValue>;
    #[wasm_bindgen(js_namespace = localStorage, js_name = removeItem, catch)]
    fn remove_item(key: &str) -> Result<(), JsValue>;
    #[wasm_bindgen(js_namespace = localStorage, js_name = key, catch)]
    fn key_at(index: u32) -> Result<Option<String>, JsValue>;
}

type Files = BTreeMap<PathBuf, Arc<[u8]>>;

pub fn dropped() -> MutexGuard<'static, Files> {
    static DROPPED: Mutex<Files> = Mutex::new(Files::new());
    DROPPED.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn data_dir() -> Option<PathBuf> {
    Some("/data".into())
}

pub fn config_dir() -> Option<PathBuf> {
    Some("/config".into())
}

fn key(path: &Path) -> String {
    path.components().collect::<PathBuf>().display().to_string()
}

fn refused(_: JsValue) -> io::Error {
    io::Error::other("the browser's storage is full, or is turned off")
}

/// Storage holds text, so each byte is a character.
pub fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let text: String = bytes.iter().copied().map(char::from).collect();
    set_item(&key(path), &text).map_err(refused)
}

fn read(path: &Path) -> io::Result<Arc<[u8]>> {
    let text = get_item(&key(path)).map_err(refused)?;
    Ok(text
        .ok_or(ErrorKind::NotFound)?
        .chars()
        .map(|byte| byte as u8)
        .collect())
}

/// A folder is only the start of its files' names.
pub fn make_folder(_: &Path) -> io::Result<()> {
    Ok(())
}

pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    write(to, &read(from)?)?;
    remove_item(&key(from)).map_err(refused)
}

/// Storage has no lock. A file is read and written back within one turn of the page's loop.
pub fn lock(_: &Path) -> io::Result<impl Sized + use<>> {
    Ok(())
}

fn all_paths() -> Vec<PathBuf> {
    let stored = (0..)
        .map_while(|index| key_at(index).ok()?)
        .map(PathBuf::from);
    dropped().keys().cloned().chain(stored).collect()
}

pub struct Browser;

impl Disk for Browser {
    fn open(&self, path: &Path) -> io::Result<Box<dyn Contents>> {
        let bytes = dropped()
            .get(path)
            .cloned()
            .map_or_else(|| read(path), Ok)?;
        Ok(Box::new(Cursor::new(bytes)))
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<OsString>> {
        let name = |path: PathBuf| Some(path.strip_prefix(folder).ok()?.iter().next()?.to_owned());
        let names: BTreeSet<_> = all_paths().into_iter().filter_map(name).collect();
        Ok(names.into_iter().collect())
    }

    fn resolve(&self, path: &Path) -> io::Result<(PathBuf, Kind)> {
        if dropped().contains_key(path) || read(path).is_ok() {
            Ok((path.into(), Kind::File))
        } else if all_paths().iter().any(|file| file.starts_with(path)) {
            Ok((path.into(), Kind::Folder))
        } else {
            Err(ErrorKind::NotFound.into())
        }
    }
}
