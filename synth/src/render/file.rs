use std::fs::{self, File};
use std::io::{self, Seek};
use std::path::Path;

/// Has `write` fill a temporary file, which takes the place of `path` only if that succeeds.
pub fn replace_file<T, E: From<io::Error>>(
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
    let create = |path: &Path| File::options().write(true).create_new(true).open(path);
    let mut draft = tempfile::Builder::new().make_in(path.parent().unwrap_or(&path), create)?;
    let result = write(draft.as_file_mut())?;
    if let Some(existing) = existing {
        draft.as_file().set_permissions(existing.permissions())?;
    }
    draft.as_file().sync_all()?;
    draft.persist(&path).map_err(|failure| failure.error)?;
    Ok(result)
}
