use std::fmt;
use std::ops::{Add, AddAssign, Mul, Neg, Sub, SubAssign};
use std::time::Duration;

/// A length of time, as a whole number of ticks of 1/705,600,000 s.
///
/// The usual frame and sample rates divide that number, so steps add up without drift.
/// Arithmetic saturates, at about 414 years either way.
///
/// ```
/// # use wirework::prelude::*;
/// let sample = Time::from_rate(44_100).unwrap();
/// assert_eq!(sample * 14_700, Time::from_secs(1.0 / 3.0));
/// ```
#[derive(
    Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize,
)]
pub struct Time(i64);

impl Time {
    /// How many ticks make a second.
    pub const TICKS_PER_SECOND: i64 = 705_600_000;
    /// No time.
    pub const ZERO: Self = Self(0);
    /// The longest time.
    pub const MAX: Self = Self(i64::MAX);

    /// The time of so many ticks.
    #[inline]
    pub const fn from_ticks(ticks: i64) -> Self {
        Self(ticks)
    }

    /// The nearest tick to `secs`. Infinity saturates, and NaN is zero.
    #[inline]
    pub fn from_secs(secs: f64) -> Self {
        Self((secs * Self::TICKS_PER_SECOND as f64).round() as i64)
    }

    /// One step at `per_second` steps a second, if that is a whole number of ticks.
    /// For other rates, see [`Time::frames`].
    pub const fn from_rate(per_second: u32) -> Option<Self> {
        let rate = per_second as i64;
        if rate > 0 && Self::TICKS_PER_SECOND % rate == 0 {
            Some(Self(Self::TICKS_PER_SECOND / rate))
        } else {
            None
        }
    }

    /// Endless steps at any rate. They carry the remainder, so each second's add up exactly.
    /// A rate of zero gives no steps.
    ///
    /// ```
    /// # use wirework::prelude::*;
    /// let second = Time::frames(165).take(165).fold(Time::ZERO, |sum, dt| sum + dt);
    /// assert_eq!(second, Time::from_secs(1.0));
    /// ```
    pub fn frames(per_second: u32) -> impl Iterator<Item = Self> + Clone {
        let rate = i128::from(per_second);
        let start_of = move |frame| (frame * i128::from(Self::TICKS_PER_SECOND) / rate) as i64;
        (0..rate)
            .map(move |frame| Self(start_of(frame + 1) - start_of(frame)))
            .cycle()
    }

    /// The number of ticks.
    #[inline]
    pub const fn ticks(self) -> i64 {
        self.0
    }

    /// The time in seconds.
    #[inline]
    pub const fn as_secs(self) -> f64 {
        self.0 as f64 / Self::TICKS_PER_SECOND as f64
    }

    /// The same length, forwards.
    #[must_use]
    pub const fn abs(self) -> Self {
        Self(self.0.saturating_abs())
    }

    /// How many steps of `dt` it takes to use this time up: none if it is zero or less, and
    /// `u64::MAX` if the steps never would.
    #[inline]
    pub const fn steps_of(self, dt: Self) -> u64 {
        match (self.0, dt.0) {
            (..=0, _) => 0,
            (_, ..=0) => u64::MAX,
            (time, dt) => (time as u64).div_ceil(dt as u64),
        }
    }

    /// This time multiplied by `factor`, to the nearest tick.
    #[inline]
    pub fn scaled(self, factor: f64) -> Self {
        Self((self.0 as f64 * factor).round() as i64)
    }
}

impl Add for Time {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl Sub for Time {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

impl Mul<i64> for Time {
    type Output = Self;
    #[inline]
    fn mul(self, count: i64) -> Self {
        Self(self.0.saturating_mul(count))
    }
}

impl Neg for Time {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        Self(self.0.saturating_neg())
    }
}

impl AddAssign for Time {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Time {
    #[inline]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl fmt::Debug for Time {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(&self.as_secs(), f)?;
        f.write_str(" s")
    }
}

impl From<Duration> for Time {
    fn from(duration: Duration) -> Self {
        const NANOS: u128 = 1_000_000_000;
        let ticks = (duration.as_nanos() * Self::TICKS_PER_SECOND as u128 + NANOS / 2) / NANOS;
        Self(i64::try_from(ticks).unwrap_or(i64::MAX))
    }
}

/// A way to write a duration: `f64` seconds, a [`Duration`] or a [`Time`].
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a duration",
    label = "expected `f64` seconds, a `Duration` or a `Time`",
    note = "write `2.0` rather than `2`; an `f32` is refused because its error can add a step"
)]
pub trait IntoTime {
    /// The nearest [`Time`].
    fn into_time(self) -> Time;
}

impl IntoTime for Time {
    #[inline]
    fn into_time(self) -> Time {
        self
    }
}

impl IntoTime for f64 {
    #[inline]
    fn into_time(self) -> Time {
        Time::from_secs(self)
    }
}

impl IntoTime for Duration {
    fn into_time(self) -> Time {
        self.into()
    }
}
