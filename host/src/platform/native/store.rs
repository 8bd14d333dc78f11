//! Where files are kept.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

pub use dirs::{config_dir, data_dir};

pub fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    wirework::disk::replace(path, |file| file.write_all(bytes))
}

pub fn export(path: &Path, bytes: &[u8]) -> io::Result<()> {
    make_folder(path.parent().unwrap_or(path))?;
    write(path, bytes)
}

pub fn remove(path: &Path) -> io::Result<()> {
    fs::remove_file(path)
}

pub fn make_folder(path: &Path) -> io::Result<()> {
    fs::create_dir_all(path)
}

pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    fs::rename(from, to)
}

/// Waits until no other program holds this file, and holds it until the result is dropped.
pub fn lock(path: &Path) -> io::Result<impl Sized + use<>> {
    wirework::disk::clear_drafts(path.parent().unwrap_or(path));
    let file = File::create(path)?;
    file.lock()?;
    Ok(file)
}
