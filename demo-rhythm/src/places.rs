use std::path::PathBuf;

use wirework_host::files;

/// A browser has no folders to show the player, and owns some keys and settings.
pub const IN_BROWSER: bool = cfg!(target_family = "wasm");

/// Where the game's files are.
#[derive(Clone, Debug, PartialEq)]
pub struct Places {
    /// The player's own songs.
    pub songs: PathBuf,
    /// The settings file.
    pub settings: PathBuf,
    /// The scores file. Replays are in a folder beside it.
    pub scores: PathBuf,
}

impl Places {
    /// The platform's usual folders.
    ///
    /// # Errors
    ///
    /// If the user has no such folders.
    pub fn usual() -> std::io::Result<Self> {
        Ok(Self {
            songs: files::data_path("rhythm/songs")?,
            settings: files::config_path("rhythm-settings.json")?,
            scores: files::data_path("rhythm/scores.json")?,
        })
    }
}
