//! Copies what is dropped on the window into the game's inbox.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Sender};
use std::thread;

use walkdir::WalkDir;
use wirework::disk;

use crate::inbox;

/// The limits of one drop.
const MOST_FILES: usize = 50_000;
const MOST_BYTES: u64 = 16 << 30;

/// Starts a thread that takes each drop's paths, and tells `done` how it went.
pub fn copier(
    inbox: PathBuf,
    done: impl Fn(io::Result<()>) + Send + 'static,
) -> Sender<Vec<PathBuf>> {
    let (sender, drops) = mpsc::channel::<Vec<PathBuf>>();
    thread::spawn(move || {
        // The last run may have been killed as it copied.
        let last = WalkDir::new(inbox::latest(&inbox)).into_iter().flatten();
        for folder in last.filter(|entry| entry.file_type().is_dir()) {
            disk::clear_drafts(folder.path());
        }
        for paths in drops {
            done(copy(&paths, &inbox));
        }
    });
    sender
}

fn copy(paths: &[PathBuf], inbox: &Path) -> io::Result<()> {
    fs::create_dir_all(inbox)?;
    let real_inbox = inbox.canonicalize()?;
    let is_inside = |path: &&PathBuf| {
        path.canonicalize()
            .is_ok_and(|path| path.starts_with(&real_inbox))
    };
    let (mut files, mut bytes) = (Vec::new(), 0);
    for path in paths.iter().filter(|path| !is_inside(path)) {
        for entry in WalkDir::new(path).follow_links(true) {
            let entry = entry?;
            if !entry.file_type().is_file() {
                continue;
            }
            bytes += entry.metadata()?.len();
            if files.len() == MOST_FILES || bytes > MOST_BYTES {
                let limit = format!("{MOST_FILES} files and {} GiB", MOST_BYTES >> 30);
                return Err(io::Error::other(format!(
                    "they are over the limit of {limit}"
                )));
            }
            let name = entry.path().strip_prefix(path.parent().unwrap_or(path));
            files.push((
                name.map_err(io::Error::other)?.to_owned(),
                entry.into_path(),
            ));
        }
    }
    let folder = inbox::folder_for(inbox, files.iter().map(|(name, _)| name.as_path()));
    for (name, source) in files {
        let target = folder.join(name);
        fs::create_dir_all(target.parent().unwrap_or(&folder))?;
        disk::replace(&target, |copy| io::copy(&mut File::open(&source)?, copy))?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn drops_are_copied_and_a_song_never_meets_anothers_audio() {
        let root = tempfile::tempdir().unwrap();
        let inbox = root.path().join("songs");
        let drop = |names: &[&str], text: &str| {
            let mut paths = Vec::new();
            for name in names {
                let path = root.path().join(name);
                fs::create_dir_all(path.parent().unwrap()).unwrap();
                fs::write(path, text).unwrap();
                paths.push(root.path().join(name.split('/').next().unwrap()));
            }
            copy(&paths, &inbox).unwrap();
        };
        drop(&["a.osu", "audio.mp3"], "a");
        drop(&["b.OSU"], "b");
        drop(&["audio.mp3", "Pack/Song/c.sm"], "b");
        // Their extensions are new to that folder, but their kinds are not.
        drop(&["d.sm"], "d");
        drop(&["d.ogg"], "d");
        drop(&["e.wav"], "e");
        // It is in the inbox already.
        copy(&[inbox.join("added-1")], &inbox).unwrap();

        let all = WalkDir::new(&inbox)
            .sort_by_file_name()
            .into_iter()
            .flatten();
        let found: Vec<_> = all
            .filter_map(|entry| Some((fs::read_to_string(entry.path()).ok()?, entry.into_path())))
            .collect();
        let expected = [
            ("a", "added-1/a.osu"),
            ("a", "added-1/audio.mp3"),
            ("b", "added-2/Pack/Song/c.sm"),
            ("b", "added-2/audio.mp3"),
            ("b", "added-2/b.OSU"),
            ("d", "added-3/d.ogg"),
            ("d", "added-3/d.sm"),
            ("e", "added-4/e.wav"),
        ];
        assert_eq!(
            found,
            expected.map(|(text, name)| (text.into(), inbox.join(name)))
        );
    }
}
