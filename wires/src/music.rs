//! What passes between a game and whatever plays its music.
//!
//! The game states a [`Transport`] on each step, and its [`Input`](crate::input::Input) brings
//! back a [`Playhead`]. `wirework-rhythm` turns the two into song time.

use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::Time;

/// How a game wants its music played.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Transport {
    /// Names this playing. Another number starts the music afresh, which is how to seek.
    pub take: u64,
    /// Where this take starts. Before zero is silence, for a lead-in.
    pub from: Time,
    /// The speed, which changes the pitch too.
    pub rate: f64,
    /// Whether it stands still.
    pub paused: bool,
}

impl Transport {
    /// Plays from a place, at the usual speed.
    pub fn new(take: u64, from: Time) -> Self {
        Self {
            take,
            from,
            rate: 1.0,
            paused: false,
        }
    }

    /// The same, as another take.
    #[must_use]
    pub fn with_take(self, take: u64) -> Self {
        Self { take, ..self }
    }

    /// The same, starting elsewhere.
    #[must_use]
    pub fn with_from(self, from: Time) -> Self {
        Self { from, ..self }
    }

    /// The same, at another speed.
    #[must_use]
    pub fn with_rate(self, rate: f64) -> Self {
        Self { rate, ..self }
    }

    /// The same, paused or not.
    #[must_use]
    pub fn with_paused(self, paused: bool) -> Self {
        Self { paused, ..self }
    }

    /// The seconds of music in each real second: 0 while paused, and otherwise the rate, limited
    /// to between 1/4 and 4.
    pub fn speed(&self) -> f64 {
        match self.paused || self.rate.is_nan() {
            true => 0.0,
            false => self.rate.clamp(0.25, 4.0),
        }
    }
}

/// The latest buffer that was handed to the sound device, and when it is heard.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Playhead {
    /// When this was read, which in a game is the end of the step. The clock may start anywhere.
    pub now: Time,
    /// When the buffer begins to be heard, on the same clock. It includes the output latency.
    pub heard_at: Time,
    /// The buffer's place in all the sound that the device has been given.
    pub sound: Range<Time>,
    /// The part of the music that it holds. It is empty in a pause, or while the music is late.
    pub music: Range<Time>,
    /// The [`Transport::take`] that it belongs to.
    pub take: u64,
    /// Whether the music has run out. The playhead goes on through the silence.
    pub status: Status,
    /// False while there is no sound device, and the music runs on unheard.
    pub audible: bool,
    /// What is wrong with the music's file, if a part of it had to be played as silence.
    #[serde(skip)]
    pub damage: Option<Arc<str>>,
}

impl Playhead {
    /// A reading of music that is playing and audible, made as its buffer begins to be heard.
    pub fn new(take: u64, heard_at: Time, sound: Range<Time>, music: Range<Time>) -> Self {
        Self {
            now: heard_at,
            heard_at,
            sound,
            music,
            take,
            status: Status::Playing,
            audible: true,
            damage: None,
        }
    }

    /// The reading of a take that the device has not yet begun.
    pub fn waiting(transport: &Transport, now: Time) -> Self {
        Self::new(
            transport.take,
            now,
            Time::ZERO..Time::ZERO,
            transport.from..transport.from,
        )
    }

    /// The same, read at another time.
    #[must_use]
    pub fn with_now(self, now: Time) -> Self {
        Self { now, ..self }
    }

    /// The same, of another take.
    #[must_use]
    pub fn with_take(self, take: u64) -> Self {
        Self { take, ..self }
    }

    /// The same, with another status.
    #[must_use]
    pub fn with_status(self, status: Status) -> Self {
        Self { status, ..self }
    }

    /// The same, heard or not.
    #[must_use]
    pub fn with_audible(self, audible: bool) -> Self {
        Self { audible, ..self }
    }

    /// The same, with what is wrong with the file.
    #[must_use]
    pub fn with_damage(self, damage: Option<Arc<str>>) -> Self {
        Self { damage, ..self }
    }
}

/// Whether there is more of the music.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Status {
    /// There is.
    #[default]
    Playing,
    /// It came to its end.
    Ended,
    /// The rest could not be read.
    Damaged,
}
