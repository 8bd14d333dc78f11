//! Songs, and the files that they come from.

mod budget;
mod error;
mod file;
mod osu;
mod speeds;
mod step;

use std::path::Path;

pub use error::SongError;
use wirework::Time;
use wirework::disk;
use wirework::replay::Digest;

use self::budget::Budget;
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
    /// What was repaired or left out when it was imported.
    pub warnings: Vec<String>,
}

/// One of a song's charts.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Difficulty {
    /// Its name, as written.
    pub name: String,
    /// How hard it says it is.
    pub level: u32,
    /// Its notes and rules.
    pub mode: Mode,
}

impl Difficulty {
    /// A chart with its name and level.
    pub fn new(name: impl Into<String>, level: u32, mode: Mode) -> Self {
        Self {
            name: name.into(),
            level,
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
    pub fn load(path: impl AsRef<Path>) -> Result<Self, SongError> {
        let path = path.as_ref();
        let bytes = disk::read(path, Self::MAX_FILE_SIZE)
            .map_err(|error| SongError::new(path, format!("cannot read it: {error}")))?;
        Self::from_bytes(path, &bytes)
    }

    /// As [`load`](Self::load), for a file that is in memory.
    pub fn from_bytes(name: impl AsRef<Path>, bytes: &[u8]) -> Result<Self, SongError> {
        Self::parse(name, &encoding_rs::UTF_8.decode(bytes).0)
    }

    /// Reads a file's text. The extension of `name` says which format it is in.
    pub fn parse(name: impl AsRef<Path>, text: &str) -> Result<Self, SongError> {
        let name = name.as_ref();
        let text = text
            .trim_start_matches('\u{feff}')
            .replace("\r\n", "\n")
            .replace('\r', "\n");
        let song = match Format::of(name) {
            Some(Format::Ours) => file::read(&text),
            Some(Format::Osu) => osu::read(&text),
            Some(Format::Sm | Format::Ssc) => step::read(&text),
            None => Err(Fault::new(
                "it is not a chart: its name must end in .toml, .osu, .sm or .ssc",
            )),
        };
        let mut song = song
            .and_then(Self::checked)
            .map_err(|fault| fault.in_file(name))?;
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

    fn checked(self) -> Result<Self, Fault> {
        for (index, chart) in self.charts.iter().enumerate() {
            let span = chart.mode.span();
            if let Some(far) = [*span.start(), *span.end()]
                .into_iter()
                .find(|time| time.abs() > Self::MAX_TIME)
            {
                let message = format!(
                    "the note at {} is over 24 hours from the start of the audio",
                    crate::Place::Time(far)
                );
                return Err(Fault::new(message).in_chart(index, &chart.name));
            }
        }
        match (self.charts.is_empty(), self.warnings.first()) {
            (true, Some(cause)) => Err(Fault::new(format!(
                "it has no chart that can be played: {cause}"
            ))),
            (true, None) => Err(Fault::new("it has no charts")),
            (false, _) => Ok(self),
        }
    }

    /// Keeps the first few of what may be a great many.
    fn warn(&mut self, message: impl ToString) {
        const MOST: usize = 100;
        match self.warnings.len() {
            ..MOST => self.warnings.push(message.to_string()),
            MOST => self
                .warnings
                .push("there are more warnings than these".into()),
            _ => {}
        }
    }
}
