use wirework::Time;

/// Samples a second: a number up to [`SampleRate::MAX`] that divides
/// [`Time::TICKS_PER_SECOND`], as all the usual ones do. The default is 48,000.
///
/// ```
/// # use wirework_synth::SampleRate;
/// assert_eq!(SampleRate::new(44_100).unwrap().hz(), 44_100);
/// assert_eq!(SampleRate::new(44_000).unwrap_err().nearest().hz(), 44_100);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SampleRate(u32);

/// A sample rate whose samples are not a whole number of ticks long, or that is too high.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a sample rate of {asked} Hz is not supported; the nearest that works is {}", .nearest.0)]
pub struct RateError {
    asked: u32,
    nearest: SampleRate,
}

impl SampleRate {
    /// The highest rate.
    pub const MAX: Self = Self(705_600);

    /// The rate of `hz` samples a second.
    ///
    /// # Errors
    ///
    /// If the rate is outside the range that the error states.
    pub fn new(hz: u32) -> Result<Self, RateError> {
        let works = |&hz: &u32| hz <= Self::MAX.0 && Time::from_rate(hz).is_some();
        if works(&hz) {
            return Ok(Self(hz));
        }
        let nearest = (1..=Self::MAX.0)
            .filter(works)
            .min_by_key(|rate| rate.abs_diff(hz));
        Err(RateError {
            asked: hz,
            nearest: nearest.map_or(Self::MAX, Self),
        })
    }

    /// Samples a second.
    pub fn hz(self) -> u32 {
        self.0
    }

    /// The length of one sample.
    pub fn step(self) -> Time {
        Time::from_ticks(Time::TICKS_PER_SECOND / i64::from(self.0))
    }
}

impl Default for SampleRate {
    fn default() -> Self {
        Self(48_000)
    }
}

impl RateError {
    /// The nearest rate that works.
    pub fn nearest(&self) -> SampleRate {
        self.nearest
    }
}
