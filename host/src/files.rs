//! Files, for a game's jobs and commands. Nothing here loses what was stored.
//!
//! In a browser they are kept in IndexedDB. A write there is finished later, and the page says if
//! it fails.

use std::io::{self, ErrorKind};
use std::path::{Component, Path, PathBuf};

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};
use wirework::disk;

use crate::platform::store;

/// The largest file that [`update`] reads.
const LARGEST: u64 = 64 << 20;

/// Where a game keeps a file of the player's: in a folder of its own, under the user's data folder.
///
/// If there is none there yet, but one of that name is at [`data_path`] or [`config_path`], that is
/// copied in first. So a game that moves to its own folder loses nothing.
///
/// # Errors
///
/// If the user has no such folder, a name leads out of it, or the copy fails.
pub fn game_path(game: &str, name: &str) -> io::Result<PathBuf> {
    for part in [game, name] {
        let is_plain = Path::new(part)
            .components()
            .all(|part| matches!(part, Component::Normal(_)));
        if part.is_empty() || !is_plain {
            return Err(io::Error::other(format!("{part:?} is not a plain name")));
        }
    }
    let path = home(store::data_dir())?.join(game).join(name);
    let mut shared = [data_path(name), config_path(name)].into_iter().flatten();
    if disk::kind(&path).is_none()
        && let Some(old) = shared.find(|old| disk::kind(old) == Some(disk::Kind::File))
    {
        make_folder(path.parent().unwrap_or(&path))?;
        let _held = store::lock(&with_suffix(&path, ".lock"))?;
        // Not again after a damaged one has been set aside, or if another copy of the game came first.
        if [&path, &with_suffix(&path, ".damaged-1")]
            .iter()
            .all(|path| disk::kind(path).is_none())
        {
            write(&path, &disk::read(old, LARGEST)?)?;
        }
    }
    Ok(path)
}

/// A file in `wirework` under the user's data folder, which all games share. Prefer [`game_path`].
///
/// # Errors
///
/// If the user has no such folder.
pub fn data_path(name: &str) -> io::Result<PathBuf> {
    under(store::data_dir(), name)
}

/// A file in `wirework` under the user's configuration folder, which all games share.
///
/// # Errors
///
/// If the user has no such folder.
pub fn config_path(name: &str) -> io::Result<PathBuf> {
    under(store::config_dir(), name)
}

fn under(folder: Option<PathBuf>, name: &str) -> io::Result<PathBuf> {
    Ok(home(folder)?.join("wirework").join(name))
}

fn home(folder: Option<PathBuf>) -> io::Result<PathBuf> {
    folder.ok_or_else(|| io::Error::other("there is no home folder"))
}

/// Writes a file under another name and renames it, so that a failure leaves the old one whole.
///
/// # Errors
///
/// If the folder is missing, full or not writable.
pub fn write(path: impl AsRef<Path>, bytes: &[u8]) -> io::Result<()> {
    store::write(path.as_ref(), bytes)
}

/// Hands a file to the player. It is [written](write()), in a folder that is made if need be. A browser
/// downloads it instead, under the last part of its path.
///
/// # Errors
///
/// If the place is full or not writable.
pub fn export(path: impl AsRef<Path>, bytes: &[u8]) -> io::Result<()> {
    store::export(path.as_ref(), bytes)
}

/// Removes a file. One that is not there is no error.
///
/// # Errors
///
/// If its folder is not writable.
pub fn remove(path: impl AsRef<Path>) -> io::Result<()> {
    match store::remove(path.as_ref()) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
        other => other,
    }
}

/// Makes a folder, and any that are missing above it.
///
/// # Errors
///
/// If a file is in the way, or the place is not writable.
pub fn make_folder(path: impl AsRef<Path>) -> io::Result<()> {
    store::make_folder(path.as_ref())
}

/// What [`update`] left in a file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Updated<T> {
    /// Its contents.
    pub value: T,
    /// If the file was damaged, a sentence for the player: why, and what it is called now.
    pub damage: Option<String>,
}

/// Reads a struct from a JSON file that has a `version`, and writes it back if `change` changes it.
///
/// The file is locked meanwhile, so two games that are open at once lose none of each other's
/// changes. A missing file is the default. So is a damaged one, which is first renamed to
/// `NAME.damaged-1`. One of a newer version is an error, and is left alone.
///
/// ```
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("visits.json");
/// #[derive(Default, serde::Serialize, serde::Deserialize)]
/// struct Visits { count: u32 }
///
/// let visit = || wirework_host::files::update(&path, 1, |visits: &mut Visits| visits.count += 1);
/// assert_eq!([visit()?.value.count, visit()?.value.count], [1, 2]);
/// # Ok::<(), std::io::Error>(())
/// ```
///
/// # Errors
///
/// If the file cannot be locked, read or written, or is of a newer version, or if the value would
/// not read back.
pub fn update<T: Default + Serialize + DeserializeOwned>(
    path: impl AsRef<Path>,
    version: u32,
    change: impl FnOnce(&mut T),
) -> io::Result<Updated<T>> {
    let path = path.as_ref();
    // The lock is beside the file, which is replaced. Without it, as in a read-only folder, the
    // file can still be read.
    let lock = make_folder(path.parent().unwrap_or(path))
        .and_then(|()| store::lock(&with_suffix(path, ".lock")));
    let (mut value, damage) = match peek(path, version) {
        Ok(value) => (value, None),
        Err(error) if error.kind() == ErrorKind::NotFound => (T::default(), None),
        Err(error)
            if matches!(
                error.kind(),
                ErrorKind::InvalidData | ErrorKind::UnexpectedEof | ErrorKind::FileTooLarge
            ) =>
        {
            let aside = set_aside(path)?;
            let name = aside.file_name().unwrap_or_default().display();
            (
                T::default(),
                Some(format!("A damaged file is kept as {name}: {error}")),
            )
        }
        Err(error) => return Err(error),
    };
    let before = serde_json::to_value(&value)?;
    change(&mut value);
    let mut after = serde_json::to_value(&value)?;
    if after != before {
        let _held = lock?;
        // What would not open again must not replace what does.
        if let Err(error) = T::deserialize(&after) {
            let hint = "JSON has no NaN or infinity";
            return Err(io::Error::other(format!(
                "it would not open again ({error}; {hint})"
            )));
        }
        let fields = after
            .as_object_mut()
            .filter(|fields| !fields.contains_key("version"));
        let fields = fields
            .ok_or_else(|| io::Error::other("it must be a struct with no `version` of its own"))?;
        fields.insert("version".into(), version.into());
        write(path, &serde_json::to_vec_pretty(&after)?)?;
    }
    Ok(Updated { value, damage })
}

/// Reads a file of [`update`]'s, and changes nothing even if it is damaged.
///
/// # Errors
///
/// If the file is missing, damaged, or of a newer version.
pub fn peek<T: DeserializeOwned>(path: impl AsRef<Path>, newest: u32) -> io::Result<T> {
    let bytes = disk::read(path, LARGEST)?;
    let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
    let mut fields: Map<String, Value> = serde_json::from_str(&text).map_err(|error| {
        let line = text.lines().nth(error.line().saturating_sub(1));
        let line = line.unwrap_or_default().trim();
        let message = match wirework::likely_typo(line) {
            Some(typo) => format!("{error}; {typo}"),
            None => format!("{error}: {:?}", format!("{line:.40}")),
        };
        io::Error::new(ErrorKind::InvalidData, message)
    })?;
    let key = fields
        .keys()
        .find(|key| key.eq_ignore_ascii_case("version"))
        .cloned();
    match key.and_then(|key| fields.remove(&key)?.as_u64()) {
        Some(version) if version <= newest.into() => Ok(serde_json::from_value(fields.into())?),
        Some(_) => Err(io::Error::other(
            "the file is from a newer version of the game",
        )),
        None => Err(io::Error::new(
            ErrorKind::InvalidData,
            "it needs a `version`, as a whole number",
        )),
    }
}

fn set_aside(path: &Path) -> io::Result<PathBuf> {
    let mut names = (1..).map(|number| with_suffix(path, &format!(".damaged-{number}")));
    let free = names
        .find(|name| disk::kind(name).is_none())
        .ok_or(ErrorKind::AlreadyExists)?;
    store::rename(path, &free)?;
    Ok(free)
}

fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}
