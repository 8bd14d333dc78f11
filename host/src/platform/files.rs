//! Files, for a game's jobs and commands. Nothing here loses what was stored.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

pub use wirework::task::read_file as read;

/// Where a game keeps a file of the player's: in `wirework` under the user's data folder.
pub fn data_path(name: &str) -> io::Result<PathBuf> {
    let folder = dirs::data_dir()
        .ok_or_else(|| io::Error::other("there is no home folder"))?
        .join("wirework");
    fs::create_dir_all(&folder)?;
    Ok(folder.join(name))
}

/// Writes a file under another name and renames it, so that a failure leaves the old one whole.
pub fn write(path: impl AsRef<Path>, bytes: &[u8]) -> io::Result<()> {
    wirework_synth::replace_file(path.as_ref(), |file| file.write_all(bytes))
}

/// Renames a damaged file to the first free of `NAME.damaged-1`, `-2`…, and gives that path.
pub fn set_aside(path: impl AsRef<Path>) -> io::Result<PathBuf> {
    let names = (1..).map(|number| {
        let mut name = path.as_ref().as_os_str().to_owned();
        name.push(format!(".damaged-{number}"));
        PathBuf::from(name)
    });
    let free = names
        .into_iter()
        .find(|name| !name.exists())
        .ok_or(io::ErrorKind::AlreadyExists)?;
    fs::rename(path, &free)?;
    Ok(free)
}
