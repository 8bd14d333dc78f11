//! Songs, and the files that they come from.

mod budget;
mod changes;
mod draft;
mod edition;
mod error;
mod file;
mod osu;
mod repair;
mod speeds;
mod step;

use std::path::Path;

pub use error::SongError;
use wirework::Time;
use wirework::disk;
use wirework::replay::Digest;

use self::budget::Budget;
use self::draft::Draft;
use self::edition::Edition;
use self::error::Fault;
use crate::catch::Catch;
use crate::lanes::Lanes;
use crate::{Group, Ruleset};

/// A piece of music, with its charts.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Song {
    /// Its name.
    pub title: String,
    /// What tells this version of it from others, such as `(Slow Mix)`. It may be empty.
    pub subtitle: String,
    /// Who made it.
    pub artist: String,
    /// The name of its audio file or patch, as written. [`locate`](crate::library::locate) finds it.
    pub audio: Option<String>,
    /// The name of its picture.
    pub background: Option<String>,
    /// Where a preview starts.
    pub preview: Option<Time>,
    /// How long the audio is, if the file says.
    pub length: Option<Time>,
    /// How much later the audio is than the notes' times say, as from another MP3 decoder or a
    /// pack's bias. It is not in those times: add it to the player's offset.
    pub sync: Time,
    /// Its charts. One that was read has at least one.
    pub charts: Vec<Difficulty>,
    /// What was repaired or left out when it was read. Each counts the notes that it concerns.
    pub warnings: Vec<String>,
    /// The charts that an earlier release read from the same file, where they differ from these.
    pub superseded: Vec<Superseded>,
}

/// A chart as it was imported before a correction. Scores and replays from then name its digest.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Superseded {
    /// Its notes and rules, as they were.
    pub mode: Mode,
    /// The place among [`Song::charts`] of the chart that it is now, unless that is left out.
    pub successor: Option<usize>,
}

/// One of a song's charts.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Difficulty {
    /// Its name, as written.
    pub name: String,
    /// How hard it says it is.
    pub level: u32,
    /// The name of its own audio file, which replaces [the song's](Song::audio).
    pub audio: Option<String>,
    /// Its notes and rules.
    pub mode: Mode,
}

impl Difficulty {
    /// A chart with its name and level.
    pub fn new(name: impl Into<String>, level: u32, mode: Mode) -> Self {
        Self {
            name: name.into(),
            level,
            audio: None,
            mode,
        }
    }
}

/// A chart for one of the rulesets that files can hold.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Mode {
    /// Lanes.
    Lanes(Lanes),
    /// Catch.
    Catch(Catch),
}

impl Mode {
    /// From its first note's start to its last end.
    pub fn span(&self) -> std::ops::RangeInclusive<Time> {
        match self {
            Self::Lanes(lanes) => lanes.chart().span(),
            Self::Catch(catch) => catch.chart().span(),
        }
    }

    /// How many notes it has, of every kind.
    pub fn note_count(&self) -> usize {
        match self {
            Self::Lanes(lanes) => lanes.chart().len(),
            Self::Catch(catch) => catch.chart().len(),
        }
    }

    /// Its ruleset's [digest](Ruleset::digest).
    pub fn digest(&self) -> Digest {
        match self {
            Self::Lanes(lanes) => lanes.digest(),
            Self::Catch(catch) => catch.digest(),
        }
    }

    /// Its chart's groups. The first one's tempo gives the song its beats.
    pub fn groups(&self) -> &[Group] {
        match self {
            Self::Lanes(lanes) => lanes.chart().groups(),
            Self::Catch(catch) => catch.chart().groups(),
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Format {
    Ours,
    Osu,
    Sm,
    Ssc,
}

impl Format {
    pub fn of(path: &Path) -> Option<Self> {
        let formats = [
            ("toml", Self::Ours),
            ("osu", Self::Osu),
            ("sm", Self::Sm),
            ("ssc", Self::Ssc),
        ];
        let extension = path.extension()?;
        formats
            .into_iter()
            .find(|(name, _)| extension.eq_ignore_ascii_case(name))
            .map(|(_, format)| format)
    }
}

impl Song {
    /// The largest file that is read, in bytes.
    pub const MAX_FILE_SIZE: u64 = 16 << 20;
    /// The most notes in a file.
    pub const MAX_NOTES: usize = 1_000_000;
    /// The most tempo and scroll changes in a file. An eased one counts as 512, and a chart or a
    /// group that changes its timing counts what it inherits again.
    pub const MAX_CHANGES: usize = 1_000_000;
    /// How far from the start of the audio a note may be, either way: a day.
    pub const MAX_TIME: Time = Time::from_ticks(Time::TICKS_PER_SECOND * 86_400);

    /// Reads a `.toml` song file, or imports an `.osu`, `.sm` or `.ssc`. The text is UTF-8 or,
    /// with a byte-order mark, UTF-16.
    ///
    /// # Errors
    ///
    /// If the file cannot be read, is over a limit, or has no chart that can be played. A bad chart
    /// among good ones is only one of the [`warnings`](Self::warnings).
    pub fn load(path: impl AsRef<Path>) -> Result<Self, SongError> {
        let path = path.as_ref();
        let bytes = disk::read(path, Self::MAX_FILE_SIZE)
            .map_err(|error| SongError::new(path, format!("cannot read it: {error}")))?;
        Self::from_bytes(path, &bytes)
    }

    /// As [`load`](Self::load), for a file that is in memory.
    ///
    /// # Errors
    ///
    /// If it is too large, or as for [`parse`](Self::parse).
    pub fn from_bytes(name: impl AsRef<Path>, bytes: &[u8]) -> Result<Self, SongError> {
        let (text, _, is_garbled) = encoding_rs::UTF_8.decode(bytes);
        let mut song = Self::parse(name, &text)?;
        if is_garbled {
            let warning = "it is not UTF-8, so its names are garbled; save it as UTF-8";
            song.warnings.insert(0, warning.into());
        }
        Ok(song)
    }

    /// Reads a file's text. The extension of `name` says which format it is in.
    ///
    /// # Errors
    ///
    /// If the format is unknown, or a mistake leaves no chart to play. Lesser ones are warnings.
    pub fn parse(name: impl AsRef<Path>, text: &str) -> Result<Self, SongError> {
        let name = name.as_ref();
        let text = text
            .trim_start_matches('\u{feff}')
            .replace("\r\n", "\n")
            .replace('\r', "\n");
        let read = |edition: &Edition| match Format::of(name) {
            Some(Format::Ours) => file::read(&text),
            Some(Format::Osu) => osu::read(&text, edition),
            Some(Format::Sm | Format::Ssc) => step::read(&text, edition),
            None => Err(Fault::new(
                "it is not a chart: its name must end in .toml, .osu, .sm or .ssc",
            )),
        };
        let edition = Edition::default();
        let mut draft = read(&edition).map_err(|fault| fault.in_file(name))?;
        if edition.matters()
            && let Ok(released) = read(&Edition::first_release())
        {
            draft.supersede(released);
        }
        let mut song = draft.finish().map_err(|fault| fault.in_file(name))?;
        if song.title.is_empty() {
            song.title = name
                .file_stem()
                .unwrap_or_default()
                .to_string_lossy()
                .into();
        }
        Ok(song)
    }

    /// The text of its song file.
    pub fn to_toml(&self) -> String {
        file::write(self)
    }

    /// Its title, and then any subtitle.
    pub fn full_title(&self) -> String {
        format!("{} {}", self.title, self.subtitle)
            .trim_end()
            .into()
    }
}
