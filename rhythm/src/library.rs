//! Songs in a tree of folders. With the `zip` feature, an `.osz` or a `.zip` is a folder too.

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
            match resolve(&path) {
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

/// As the disk has it, but that an archive is a folder.
fn resolve(path: &Path) -> std::io::Result<(PathBuf, Kind)> {
    let (real, kind) = disk::current().resolve(path)?;
    if !disk::is_archive(path) {
        return Ok((real, kind));
    }
    // Only its own name shows that a link is to an archive.
    let (folder, _) = disk::current().resolve(path.parent().unwrap_or(path))?;
    Ok((
        folder.join(path.file_name().unwrap_or_default()),
        Kind::Folder,
    ))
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
/// if that is the `library` itself or an archive.
///
/// # Errors
///
/// If the file is missing, or is outside the pack.
pub fn locate(library: &Path, chart_file: &Path, name: &str) -> Result<PathBuf, SongError> {
    let refused = |why: &str| SongError::new(chart_file, format!("{name:?} {why}"));
    let real =
        |path: &Path| resolve(path).map_err(|error| refused(&format!("cannot be found: {error}")));
    let mut path = real(chart_file.parent().unwrap_or(chart_file))?.0;
    let pack = path
        .parent()
        .filter(|_| !disk::is_archive(&path))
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

/// The audio to play for a StepMania chart whose own is missing or not named. As in StepMania, it
/// is a file in the chart's folder that is not an introduction. One that has the `named` file's
/// name or the chart's, but for its extension, comes first. Other formats have no such rule.
pub fn spare_audio(chart_file: &Path, named: Option<&str>) -> Option<String> {
    const AUDIO: [&str; 12] = [
        "aac", "aif", "aiff", "caf", "flac", "m4a", "mka", "mp3", "oga", "ogg", "opus", "wav",
    ];
    Format::of(chart_file).filter(|format| matches!(format, Format::Sm | Format::Ssc))?;
    let is_audio = |path: &PathBuf| {
        let extension = path.extension().unwrap_or_default();
        AUDIO
            .iter()
            .any(|audio| extension.eq_ignore_ascii_case(audio))
    };
    let rank = |path: &PathBuf| {
        let stem = plain_stem(path);
        let is_named = named.is_some_and(|named| plain_stem(named.as_ref()) == stem);
        (
            !is_named,
            stem != plain_stem(chart_file),
            stem.starts_with("intro"),
        )
    };
    let beside = shown_in(Path::new(".").join(chart_file).parent()?).ok()?;
    let best = beside.into_iter().filter(is_audio).min_by_key(rank)?;
    best.file_name()?.to_str().map(String::from)
}
