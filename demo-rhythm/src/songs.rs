//! The songs that are built in, and the player's own.

mod entry;
mod list;
mod load;

use std::path::Path;
use std::sync::Arc;

pub use entry::{Entry, Offer, searchable};
pub use list::{Listed, list};
pub use load::{Load, Loaded};
use wirework_rhythm::{Song, SongError};
use wirework_synth::Preset;

use crate::places::IN_BROWSER;

/// A song that is inside the program.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BuiltIn {
    /// The name of its song file.
    pub name: &'static str,
    /// The text of that file.
    pub charts: &'static str,
    /// The text of its music's patch.
    pub patch: &'static str,
}

/// The songs that are inside the program.
pub fn built_in() -> [BuiltIn; 3] {
    let night_drive = Preset::named("night_drive").expect("it is a preset").text();
    [
        (
            "night-drive.toml",
            include_str!("../songs/night-drive.toml"),
            night_drive,
        ),
        (
            "second-wind.toml",
            include_str!("../songs/second-wind.toml"),
            include_str!("../songs/second-wind.wire"),
        ),
        (
            "undertow.toml",
            include_str!("../songs/undertow.toml"),
            include_str!("../songs/undertow.wire"),
        ),
    ]
    .map(|(name, charts, patch)| BuiltIn {
        name,
        charts,
        patch,
    })
}

impl BuiltIn {
    /// Its charts.
    ///
    /// # Errors
    ///
    /// If its text is no song.
    pub fn song(&self) -> Result<Song, SongError> {
        Song::parse(self.name, self.charts)
    }
}

/// An error, with its file named from the songs folder. In a browser, a drop's folder is left out too.
fn problem(error: &SongError, folder: &Path) -> String {
    let inside = error.file().strip_prefix(folder).ok();
    let file = inside.filter(|file| !file.as_os_str().is_empty());
    let file = match file.unwrap_or(error.file()) {
        file if IN_BROWSER => file.iter().skip(1).collect(),
        file => file.to_owned(),
    };
    format!("{}: {}", file.display(), error.cause())
}

/// Where a song's charts are.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Source {
    BuiltIn(usize),
    File(Arc<Path>),
    /// A song file from a ranking, for a replay of a song that the player lacks.
    Fetched(Arc<[u8]>),
}

impl Source {
    pub fn read(&self) -> Result<Song, SongError> {
        match self {
            Self::BuiltIn(index) => built_in()[*index].song(),
            Self::File(path) => Song::load(path),
            Self::Fetched(file) => Song::from_bytes("ranked.toml", file),
        }
    }
}
