use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;

use wirework::Time;
use wirework_host::Key;
use wirework_host::ranking::Rival;
use wirework_rhythm::{Mode, Recording};

use super::context::Context;
use super::pick::Pick;
use crate::songs::Loaded;
use crate::store::{Dial, Settings};

/// Who plays, and how.
#[derive(Clone, PartialEq)]
pub enum Style {
    /// The player, for a score.
    Live,
    /// The player, on the notes in a span of time, at a rate, and over and over or once.
    Practice {
        span: Range<Time>,
        rate: f64,
        looped: bool,
    },
    /// The computer.
    Auto,
    /// A replay.
    Replay(Arc<Recording>),
    /// One that is in a file.
    Stored(PathBuf),
    /// The replay of a ranked player.
    Watch(Arc<Rival>, Arc<Recording>),
    /// The player, for a score, against such a replay.
    Race(Arc<Rival>, Arc<Recording>),
}

/// All that is settled when a play starts.
#[derive(Clone)]
pub struct Take {
    pub pick: Pick,
    pub style: Style,
    pub loaded: Arc<Loaded>,
    pub settings: Arc<Settings>,
    /// Each button's key.
    pub keys: Arc<[Key]>,
}

impl Take {
    pub fn new(pick: Pick, style: Style, loaded: Arc<Loaded>, context: &Context) -> Self {
        let style = loaded
            .replay
            .clone()
            .map_or(style, |replay| Style::Replay(Arc::new(replay)));
        Self {
            keys: context.settings.keys(pick.chart.layout).into(),
            pick,
            style,
            loaded,
            settings: context.settings.clone(),
        }
    }

    /// The chart that its replay was made on, if a correction has changed that since.
    pub fn superseded<'l>(&self, loaded: &'l Loaded) -> Option<&'l Mode> {
        let Style::Replay(recording) = &self.style else {
            return None;
        };
        let mut modes = loaded.song.superseded.iter().map(|old| &old.mode);
        modes.find(|mode| recording.is_on(mode.digest()))
    }

    pub fn is_watched(&self) -> bool {
        !self.is_scored() && !matches!(self.style, Style::Practice { .. })
    }

    pub fn is_scored(&self) -> bool {
        matches!(self.style, Style::Live | Style::Race(..))
    }

    pub fn rate(&self) -> f64 {
        if let Style::Practice { rate, .. } = self.style {
            rate
        } else {
            1.0
        }
    }

    /// The player's offset is real time, and the song's own are song time.
    pub fn offset(&self) -> Time {
        let own = Time::from_secs(
            f64::from(self.settings.song_offset_ms(&self.pick.entry.key())) / 1000.0,
        );
        self.settings.time(Dial::AudioOffsetMs)
            + (own + self.loaded.song.sync).scaled(1.0 / self.rate())
    }

    pub fn button(&self, key: Key) -> Option<u8> {
        self.keys
            .iter()
            .position(|known| *known == key)
            .map(|button| button as u8)
    }
}
