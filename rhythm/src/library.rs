//! Songs in a tree of folders.

use std::path::{Component, Path, PathBuf};

use wirework::disk::{self, Kind};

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
    // Each path that is yet to be looked at, last first, with how many folders it is in.
    let mut waiting = vec![(folder.as_ref().to_owned(), 0)];
    let (mut above, mut last_ssc) = (Vec::new(), None);
    std::iter::from_fn(move || {
        loop {
            let (path, depth) = waiting.pop()?;
            let unreadable = |cause: &dyn std::fmt::Display| {
                Some(Err(SongError::new(
                    &path,
                    format!("cannot read it: {cause}"),
                )))
            };
            above.truncate(depth);
            match disk::current().resolve(&path) {
                Err(error) => return unreadable(&error),
                Ok((real, Kind::Folder)) if above.contains(&real) => {
                    return unreadable(&"it is a link to a folder that it is in");
                }
                Ok((real, Kind::Folder)) => match shown_in(&path) {
                    Ok(paths) => {
                        above.push(real);
                        waiting.extend(paths.into_iter().rev().map(|path| (path, depth + 1)));
                    }
                    Err(error) => return unreadable(&error),
                },
                Ok((_, Kind::File)) => {
                    let name = Some(path.with_file_name(plain_stem(&path)));
                    match Format::of(&path) {
                        None => continue,
                        Some(Format::Sm) if name == last_ssc => continue,
                        Some(Format::Ssc) => last_ssc = name,
                        Some(_) => {}
                    }
                    return Some(Ok(path));
                }
                Ok(_) => {}
            }
        }
    })
}

/// What is in a folder and not hidden, in order. An `.ssc` comes just before its `.sm`.
fn shown_in(folder: &Path) -> std::io::Result<Vec<PathBuf>> {
    let mut names = disk::current().list(folder)?;
    names.retain(|name| !name.as_encoded_bytes().starts_with(b"."));
    let mut paths: Vec<_> = names.iter().map(|name| folder.join(name)).collect();
    paths.sort_by_cached_key(|path| {
        (
            plain_stem(path),
            Format::of(path) != Some(Format::Ssc),
            path.clone(),
        )
    });
    Ok(paths)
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
        disk::current()
            .resolve(path)
            .map_err(|error| refused(&format!("cannot be found: {error}")))
    };
    let mut path = real(chart_file.parent().unwrap_or(chart_file))?.0;
    let pack = path
        .parent()
        .filter(|_| real(library).is_ok_and(|(library, _)| library != path))
        .unwrap_or(&path)
        .to_owned();
    let outside = || refused("leads outside the song's pack");
    for part in Path::new(&name.replace('\\', "/")).components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir if path != pack => _ = path.pop(),
            Component::Normal(part) if disk::kind(path.join(part)).is_some() => path.push(part),
            Component::Normal(part) => {
                let wanted = part.to_string_lossy().to_lowercase();
                let names = disk::current().list(&path).into_iter().flatten();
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
        (path, _) if !path.starts_with(&pack) => Err(outside()),
        (path, Kind::File) => Ok(path),
        _ => Err(refused("is not a file")),
    }
}
