//! Beats, scroll positions and tempos. Clock time is [`Time`].

use std::cmp::Ordering;
use std::fmt;
use std::ops::{Add, Sub};

use wirework::Time;

macro_rules! unit {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(pub(crate) Time);

        impl $name {
            /// Zero.
            pub const ZERO: Self = Self(Time::ZERO);

            /// The nearest 1/705,600,000. Infinity saturates, and NaN is zero.
            #[inline]
            pub fn new(value: f64) -> Self {
                Self(Time::from_secs(value))
            }

            /// Its value.
            #[inline]
            pub fn get(self) -> f64 {
                self.0.as_secs()
            }
        }

        impl Add for $name {
            type Output = Self;
            #[inline]
            fn add(self, other: Self) -> Self {
                Self(self.0 + other.0)
            }
        }

        impl Sub for $name {
            type Output = Self;
            #[inline]
            fn sub(self, other: Self) -> Self {
                Self(self.0 - other.0)
            }
        }

        impl fmt::Debug for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(f, "{}({})", stringify!($name), self.get())
            }
        }
    };
}

unit! {
    /// A place or a length in beats. Like [`Time`] it is an integer, so thirds, fifths and
    /// sevenths add up exactly.
    Beat
}

unit! {
    /// A place or a length along the track that notes scroll on. At speed 1, a second is 1 long.
    Scroll
}

impl Beat {
    /// The whole beat at or before it.
    pub fn floor(self) -> i64 {
        self.0.ticks().div_euclid(Time::TICKS_PER_SECOND)
    }

    pub(crate) fn whole(count: i64) -> Self {
        Self(Time::from_ticks(Time::TICKS_PER_SECOND) * count)
    }
}

/// Beats a minute: a finite number above zero.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bpm(f64);

impl Bpm {
    /// The tempo, unless it is zero, negative, infinite or NaN.
    pub const fn new(per_minute: f64) -> Option<Self> {
        if per_minute > 0.0 && per_minute.is_finite() {
            Some(Self(per_minute))
        } else {
            None
        }
    }

    /// Its value.
    pub const fn get(self) -> f64 {
        self.0
    }
}

/// 120.
impl Default for Bpm {
    fn default() -> Self {
        Self(120.0)
    }
}

impl Eq for Bpm {}

impl Ord for Bpm {
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.total_cmp(&other.0)
    }
}

impl PartialOrd for Bpm {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// Where something is in a song.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    /// On a beat, so it moves when the tempo does.
    Beat(Beat),
    /// At a time from the start of the audio.
    Time(Time),
}

impl From<Beat> for Place {
    fn from(beat: Beat) -> Self {
        Self::Beat(beat)
    }
}

impl From<Time> for Place {
    fn from(time: Time) -> Self {
        Self::Time(time)
    }
}

/// As `beat 1.5` or `2.25 s`.
impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let short = |value: f64| (value * 1e6).round() / 1e6;
        match self {
            Self::Beat(beat) => write!(f, "beat {}", short(beat.get())),
            Self::Time(time) => write!(f, "{} s", short(time.as_secs())),
        }
    }
}

pub(crate) const fn millis(count: i64) -> Time {
    Time::from_ticks(Time::TICKS_PER_SECOND / 1000 * count)
}

/// The shortest time.
pub(crate) const TICK: Time = Time::from_ticks(1);
