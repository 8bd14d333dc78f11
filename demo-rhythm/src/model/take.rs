use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;

use wirework::Time;
use wirework::input::Device;
use wirework_host::ranking::Rival;
use wirework_host::{Key, Pad};
use wirework_rhythm::{Mode, Recording};

use super::context::Context;
use super::pick::Pick;
use crate::keys::{self, Layout};
use crate::pad;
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
    /// Each button's key, and its button on a pad.
    pub keys: Arc<[Key]>,
    pub pad: Arc<[Pad]>,
}

impl Take {
    pub fn new(pick: Pick, style: Style, loaded: Arc<Loaded>, context: &Context) -> Self {
        let style = loaded
            .replay
            .clone()
            .map_or(style, |replay| Style::Replay(Arc::new(replay)));
        Self {
            keys: context.settings.keys(pick.chart.layout).into(),
            pad: pad::buttons(pick.chart.layout).into(),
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
            f64::from(self.settings.song_offset_ms(self.pick.entry.offset_names())) / 1000.0,
        );
        self.settings.time(Dial::AudioOffsetMs)
            + (own + self.loaded.song.sync).scaled(1.0 / self.rate())
    }

    /// The ruleset's button that an action of the keys or the pad is.
    pub fn button(&self, action: &str) -> Option<u8> {
        let on_pad = match (self.pick.chart.layout, pad::named(action)) {
            (Layout::Catch, Some(Pad::LeftStickLeft)) => Some(Pad::Left),
            (Layout::Catch, Some(Pad::LeftStickRight)) => Some(Pad::Right),
            (_, button) => button,
        };
        let place = match on_pad {
            Some(button) => self.pad.iter().position(|known| *known == button),
            None => self.keys.iter().position(|key| keys::name(*key) == action),
        };
        place.map(|button| button as u8)
    }

    /// What is printed on each button, for the device in use.
    pub fn marks(&self, context: &Context) -> Vec<String> {
        let mark = |key: &Key| match context.memory.mark(*key) {
            Some(mark) => mark.into(),
            None => keys::name(*key).trim_start_matches("Numpad").into(),
        };
        match context.display.device {
            Device::Pad => self
                .pad
                .iter()
                .map(|button| pad::name(*button).into())
                .collect(),
            Device::Touch if self.is_watched() => vec![String::new(); self.keys.len()],
            Device::Touch => vec!["tap".into(); self.keys.len()],
            _ => self.keys.iter().map(mark).collect(),
        }
    }
}
