use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, from_value};
use wirework::Time;
use wirework_host::Key;

use super::Stored;
use crate::keys::{Layout, can_bind, named};

/// The player's choices.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Map<String, Value>")]
pub struct Settings {
    dials: BTreeMap<Dial, i32>,
    /// By the layout's name.
    keys: BTreeMap<String, Vec<String>>,
    /// By the song's artist and title.
    song_offsets_ms: BTreeMap<String, i32>,
}

/// People edit this file, so names may be in any letter case. Songs' names are kept as they are.
impl TryFrom<Map<String, Value>> for Settings {
    type Error = String;

    fn try_from(fields: Map<String, Value>) -> Result<Self, String> {
        let lowered = |value| {
            let fields: Map<_, _> = from_value(value)?;
            serde_json::Result::Ok(
                fields
                    .into_iter()
                    .map(|(name, value)| (name.to_lowercase(), value))
                    .collect(),
            )
        };
        let mut settings = Self::default();
        for (name, value) in fields {
            let read = match &*name.to_lowercase() {
                "dials" => lowered(value)
                    .and_then(from_value)
                    .map(|dials| settings.dials = dials),
                "keys" => lowered(value)
                    .and_then(from_value)
                    .map(|keys| settings.keys = keys),
                "song_offsets_ms" => {
                    from_value(value).map(|offsets| settings.song_offsets_ms = offsets)
                }
                _ => return Err(format!("there is no setting called `{name}`")),
            };
            read.map_err(|error| format!("in `{name}`: {error}"))?;
        }
        Ok(settings)
    }
}

/// A setting that is a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Dial {
    /// At 100, notes move 500 units a second.
    ScrollSpeedPercent,
    /// 1 for notes that rise.
    ScrollUpward,
    /// How loud the song is.
    MusicPercent,
    /// How loud hits and menus are.
    EffectsPercent,
    /// How late the player taps along a sound.
    AudioOffsetMs,
    /// How late the player taps along a picture.
    PictureOffsetMs,
    /// The sound device's buffer, or 0 for its own choice.
    BufferFrames,
}

impl Dial {
    /// Its usual value, its range, and its step.
    fn scale(self) -> (i32, RangeInclusive<i32>, i32) {
        match self {
            Self::ScrollSpeedPercent => (100, 40..=400, 10),
            Self::ScrollUpward => (0, 0..=1, 1),
            Self::MusicPercent => (80, 0..=100, 5),
            Self::EffectsPercent => (50, 0..=100, 5),
            Self::AudioOffsetMs | Self::PictureOffsetMs => (0, -500..=500, 1),
            Self::BufferFrames => (0, 0..=8192, 256),
        }
    }
}

/// A change to the [`Settings`].
#[derive(Clone, Debug, PartialEq)]
pub enum Setting {
    /// Sets a number.
    Dial(Dial, i32),
    /// Sets the keys of the layout that has this name.
    Keys(String, Vec<String>),
    /// Sets a song's offset, in milliseconds.
    SongOffset(String, i32),
}

impl Settings {
    /// A number, which is in its range even if the file's is not.
    pub fn get(&self, dial: Dial) -> i32 {
        let (usual, range, _) = dial.scale();
        self.dials
            .get(&dial)
            .map_or(usual, |value| *value.clamp(range.start(), range.end()))
    }

    pub(crate) fn turned(&self, dial: Dial, steps: i32) -> Setting {
        let (_, range, step) = dial.scale();
        Setting::Dial(
            dial,
            (self.get(dial) + steps * step).clamp(*range.start(), *range.end()),
        )
    }

    /// A percentage, as a share of 1.
    pub(crate) fn share(&self, dial: Dial) -> f32 {
        self.get(dial) as f32 / 100.0
    }

    /// Milliseconds, as a time.
    pub(crate) fn time(&self, dial: Dial) -> Time {
        Time::from_secs(f64::from(self.get(dial)) / 1000.0)
    }

    /// The player's keys, unless they would leave a lane without one of its own.
    pub(crate) fn keys(&self, layout: Layout) -> Vec<Key> {
        let usual = layout.usual_keys();
        let names = self.keys.get(&layout.name()).into_iter().flatten();
        let chosen: Option<Vec<Key>> = names.map(|name| named(name)).collect();
        let is_whole = |keys: &Vec<Key>| {
            let is_own =
                |(place, key): (usize, &Key)| can_bind(*key) && !keys[..place].contains(key);
            keys.len() == usual.len() && keys.iter().enumerate().all(is_own)
        };
        chosen.filter(is_whole).unwrap_or(usual)
    }

    pub(crate) fn song_offset_ms(&self, song: &str) -> i32 {
        self.song_offsets_ms
            .get(song)
            .map_or(0, |offset| *offset.clamp(&-1000, &1000))
    }
}

impl Stored for Settings {
    const NAME: &str = "Settings";
    const VERSION: u32 = 1;
    type Change = Setting;

    fn apply(&mut self, change: &Setting) {
        match change.clone() {
            Setting::Dial(dial, value) => _ = self.dials.insert(dial, value),
            Setting::Keys(layout, keys) => _ = self.keys.insert(layout, keys),
            Setting::SongOffset(song, offset) => _ = self.song_offsets_ms.insert(song, offset),
        }
    }
}
