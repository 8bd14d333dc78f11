//! Songs in a tree of folders.

use std::fs;
use std::path::{Component, Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use crate::song::Format;
use crate::{Song, SongError};

/// Reads each song under a folder, as it is asked for. A file or folder that cannot be read is
/// an error in its place, and the rest still come.
pub fn scan(folder: impl AsRef<Path>) -> impl Iterator<Item = Result<(PathBuf, Song), SongError>> {
    chart_files(folder).map(|path| path.and_then(|path| Ok((path.clone(), Song::load(path)?))))
}

/// The chart files under a folder, in order of their names. It passes over hidden files, and an
/// `.sm` that has an `.ssc` of the same name beside it, which can hold more.
pub fn chart_files(folder: impl AsRef<Path>) -> impl Iterator<Item = Result<PathBuf, SongError>> {
    let root = folder.as_ref().to_owned();
    // An .ssc sorts just before its .sm.
    let order = |entry: &DirEntry| {
        (
            plain_stem(entry.path()),
            Format::of(entry.path()) != Some(Format::Ssc),
            entry.file_name().to_owned(),
        )
    };
    let is_shown = |entry: &DirEntry| {
        entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
    };
    let mut last_ssc = None;
    let entries = WalkDir::new(&root)
        .follow_links(true)
        .sort_by_key(order)
        .into_iter()
        .filter_entry(is_shown);
    entries.filter_map(move |entry| match entry {
        Ok(entry) => {
            let format = Format::of(entry.path()).filter(|_| entry.file_type().is_file())?;
            let name = Some((
                entry.path().parent().map(Path::to_owned),
                plain_stem(entry.path()),
            ));
            match format {
                Format::Sm if name == last_ssc => return None,
                Format::Ssc => last_ssc = name,
                _ => {}
            }
            Some(Ok(entry.into_path()))
        }
        Err(error) => {
            let cause = error.io_error().map_or(
                "it is a link to a folder that it is in".into(),
                ToString::to_string,
            );
            Some(Err(SongError::new(
                error.path().unwrap_or(&root),
                format!("cannot read it: {cause}"),
            )))
        }
    })
}

fn plain_stem(path: &Path) -> String {
    path.file_stem()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase()
}

/// Finds a file that a chart names, such as its [audio](Song::audio).
///
/// As on Windows, letter case does not matter and `\` separates folders. Neither the name nor a
/// link may lead outside the song's pack: the folder above the chart's own, or the chart's own
/// if that is the `library` itself.
pub fn locate(library: &Path, chart_file: &Path, name: &str) -> Result<PathBuf, SongError> {
    let refused = |why: &str| SongError::new(chart_file, format!("{name:?} {why}"));
    let real = |path: &Path| {
        fs::canonicalize(Path::new(".").join(path))
            .map_err(|error| refused(&format!("cannot be found: {error}")))
    };
    let mut path = real(chart_file.parent().unwrap_or(chart_file))?;
    let pack = path
        .parent()
        .filter(|_| real(library).is_ok_and(|library| library != path))
        .unwrap_or(&path)
        .to_owned();
    let outside = || refused("leads outside the song's pack");
    for part in Path::new(&name.replace('\\', "/")).components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir if path != pack => _ = path.pop(),
            Component::Normal(part) if path.join(part).exists() => path.push(part),
            Component::Normal(part) => {
                let wanted = part.to_string_lossy().to_lowercase();
                let names = fs::read_dir(&path)
                    .into_iter()
                    .flatten()
                    .flatten()
                    .map(|entry| entry.file_name());
                path.push(
                    names
                        .filter(|name| name.to_string_lossy().to_lowercase() == wanted)
                        .min()
                        .ok_or_else(|| refused("is missing"))?,
                );
            }
            _ => return Err(outside()),
        }
    }
    match real(&path)? {
        path if !path.starts_with(&pack) => Err(outside()),
        path if !path.is_file() => Err(refused("is not a file")),
        path => Ok(path),
    }
}
