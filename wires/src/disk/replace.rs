//! Writing a file whole, or not at all.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, Seek};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use tempfile::NamedTempFile;

/// A draft's name is these, with random letters between.
const PREFIX: &str = ".wirework-";
const SUFFIX: &str = ".tmp";

/// Has `write` fill a draft, which takes the place of `path` only if that succeeds. It also
/// [clears](clear_drafts) the folder's old drafts.
///
/// # Errors
///
/// If `write` fails, or the file cannot be written. What was at `path` is then as it was.
pub fn replace<T, E: From<io::Error>>(
    path: &Path,
    write: impl FnOnce(&mut File) -> Result<T, E>,
) -> Result<T, E> {
    let existing = fs::metadata(path).ok();
    if existing
        .as_ref()
        .is_some_and(|existing| !existing.is_file())
    {
        // A device or a pipe is written to, since a rename would put a file in its place.
        let mut target = File::options().write(true).open(path)?;
        let mut whole = tempfile::tempfile()?;
        let result = write(&mut whole)?;
        whole.rewind()?;
        io::copy(&mut whole, &mut target)?;
        return Ok(result);
    }

    // A link keeps pointing at its file.
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let folder = path.parent().unwrap_or(&path);
    clear_drafts(folder);
    let mut draft = locked_draft(folder)?;
    let result = write(draft.as_file_mut())?;
    if let Some(existing) = existing {
        draft.as_file().set_permissions(existing.permissions())?;
    }
    draft.as_file().sync_all()?;
    if cfg!(windows) {
        // There, a lock would keep readers out of the finished file.
        draft.as_file().unlock().ok();
    }
    // Unlike tempfile's own rename, this replaces a file that is open on Windows too.
    fs::rename(draft.path(), &path)?;
    draft.disable_cleanup(true);
    Ok(result)
}

/// The lock shows that its writer is alive, as the system lets go of it when a program is killed.
fn locked_draft(folder: &Path) -> io::Result<NamedTempFile> {
    let create = |path: &Path| File::options().write(true).create_new(true).open(path);
    loop {
        let draft = tempfile::Builder::new()
            .prefix(PREFIX)
            .suffix(SUFFIX)
            .make_in(folder, create)?;
        // Where there are no locks, no draft is cleared either.
        draft.as_file().lock().ok();
        // Another program may have cleared it just before it was locked.
        if draft.path().try_exists()? {
            return Ok(draft);
        }
    }
}

/// Removes the drafts that a killed program left in a folder. Those that are being written stay.
/// A program looks in each folder only once.
#[doc(hidden)]
pub fn clear_drafts(folder: &Path) {
    static CLEARED: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
    let mut cleared = CLEARED.lock().unwrap_or_else(PoisonError::into_inner);
    if !cleared.insert(folder.into()) {
        return;
    }
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        if name.starts_with(PREFIX)
            && name.ends_with(SUFFIX)
            && entry.file_type().is_ok_and(|kind| kind.is_file())
            && let Ok(draft) = File::open(entry.path())
            && draft.try_lock().is_ok()
        {
            fs::remove_file(entry.path()).ok();
        }
    }
}
