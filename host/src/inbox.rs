//! Where the files go that a player drops on a game.

use std::path::{Path, PathBuf};

use wirework::disk;

/// The folder of the latest files that were added.
pub fn latest(inbox: &Path) -> PathBuf {
    numbered(inbox, latest_number(inbox))
}

/// The folder for files with these names. A chart and its audio may come in two drops, so it is
/// the latest, unless that has a file of one of their kinds. So no file is ever replaced, and a
/// second song does not find the first one's audio.
pub fn folder_for<'n>(inbox: &Path, names: impl IntoIterator<Item = &'n Path>) -> PathBuf {
    let there = disk::current().list(&latest(inbox)).unwrap_or_default();
    let kinds: Vec<_> = there.iter().map(|name| kind(name.as_ref())).collect();
    let is_taken = names.into_iter().any(|name| {
        let first = name.iter().next().unwrap_or_default();
        kinds.contains(&kind(name)) || there.iter().any(|old| old.eq_ignore_ascii_case(first))
    });
    numbered(inbox, latest_number(inbox) + u64::from(is_taken))
}

/// Sound, a picture, or anything else such as a chart. A folder or an archive holds all that it
/// needs, so it is a kind of its own.
fn kind(name: &Path) -> String {
    const SOUND: &str = "aac aif aiff caf flac m4a mka mp3 oga ogg opus wav wire";
    let first = Path::new(name.iter().next().unwrap_or_default());
    let extension = first.extension().unwrap_or_default();
    let is_among = |list: &str| {
        list.split(' ')
            .any(|one| extension.eq_ignore_ascii_case(one))
    };
    if extension.is_empty() || name != first || is_among("osz zip") {
        first.to_string_lossy().to_lowercase()
    } else if is_among(SOUND) {
        "/sound".into()
    } else if is_among("bmp gif jpeg jpg png") {
        "/picture".into()
    } else {
        "/other".into()
    }
}

fn latest_number(inbox: &Path) -> u64 {
    let names = disk::current().list(inbox).unwrap_or_default();
    let number =
        |name: &std::ffi::OsString| name.to_str()?.strip_prefix("added-")?.parse::<u32>().ok();
    names.iter().filter_map(number).max().unwrap_or(1).into()
}

fn numbered(inbox: &Path, number: u64) -> PathBuf {
    inbox.join(format!("added-{number}"))
}
