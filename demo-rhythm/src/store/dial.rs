use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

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
    /// Each, with its name in the settings file.
    pub(super) const ALL: [(Self, &str); 7] = [
        (Self::ScrollSpeedPercent, "scroll_speed_percent"),
        (Self::ScrollUpward, "scroll_upward"),
        (Self::MusicPercent, "music_percent"),
        (Self::EffectsPercent, "effects_percent"),
        (Self::AudioOffsetMs, "audio_offset_ms"),
        (Self::PictureOffsetMs, "picture_offset_ms"),
        (Self::BufferFrames, "buffer_frames"),
    ];

    pub(super) fn name(self) -> &'static str {
        Self::ALL[self as usize].1
    }

    /// Its usual value, its range, and its step.
    pub(super) fn scale(self) -> (i32, RangeInclusive<i32>, i32) {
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
