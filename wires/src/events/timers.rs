use super::event::{Event, Rule, event};
use crate::outline::Outline;
use crate::{Block, Description, IntoTime, Time, Wire};

/// Inhibits until `duration` has passed, and then produces for good.
///
/// It looks at its timer before taking the step off, so it starts exactly where
/// [`lasting`] ends. With no duration, it produces at once.
///
/// ```
/// # use wirework::prelude::*;
/// assert_eq!(after(0.5).trace(0.25, [1, 2, 3, 4]), [None, None, Some(3), Some(4)]);
/// ```
#[cfg_attr(feature = "inspect", track_caller)]
pub fn after<T>(duration: impl IntoTime) -> Wire<Event<After, T>> {
    event(After(Countdown(duration.into_time())))
}

/// Produces until `duration` has passed, and then inhibits for good.
///
/// The duration is rounded up to whole steps. With none, it never produces.
///
/// ```
/// # use wirework::prelude::*;
/// assert_eq!(lasting(0.5).trace(0.25, [1, 2, 3]), [Some(1), Some(2), None]);
/// ```
#[doc(alias = "for")]
#[cfg_attr(feature = "inspect", track_caller)]
pub fn lasting<T>(duration: impl IntoTime) -> Wire<Event<Lasting, T>> {
    event(Lasting(Countdown(duration.into_time())))
}

/// Produces in each step where another `period` has passed, that step included.
///
/// After a long step it catches up, once a step. With no period, it always produces.
///
/// ```
/// # use wirework::prelude::*;
/// assert_eq!(periodically(0.5).trace(0.25, [1, 2, 3, 4]), [None, Some(2), None, Some(4)]);
/// ```
#[doc(alias = "repeatedly")]
#[cfg_attr(feature = "inspect", track_caller)]
pub fn periodically<T>(period: impl IntoTime) -> Wire<Event<Periodically, T>> {
    let period = period.into_time().max(Time::ZERO);
    event(Periodically {
        period,
        left: period,
    })
}

/// The time left, which is looked at before each step is taken off.
// Packed, since a timer is often beside a flag, and padding would double the pair.
#[derive(Clone, Copy)]
#[repr(Rust, packed)]
struct Countdown(Time);

impl Countdown {
    #[inline]
    fn is_running(&mut self, dt: Time) -> bool {
        let Self(left) = *self;
        let running = left > Time::ZERO;
        if running {
            // A positive time less a step cannot overflow, so this need not saturate.
            self.0 = Time::from_ticks(left.ticks().wrapping_sub(dt.ticks()));
        }
        running
    }

    /// For how many of the next `steps` it is running.
    fn runs_for(&mut self, dt: Time, steps: usize) -> usize {
        let Self(left) = *self;
        let running = left.steps_of(dt).min(steps as u64);
        self.0 = left - dt * running as i64;
        running as usize
    }

    fn describe(&self, name: &'static str) -> Description {
        Description::new(name)
            .parameter("duration", self.0.max(Time::ZERO))
            .time_left(self.0)
    }
}

/// The rule of [`after`].
#[derive(Clone)]
pub struct After(Countdown);

impl<T> Rule<T> for After {
    #[inline]
    fn passes(&mut self, dt: Time, _: &T) -> bool {
        !self.0.is_running(dt)
    }

    fn sift(&mut self, dt: Time, block: &mut Block<T>) {
        let steps = block.values().len();
        block.retain_range(self.0.runs_for(dt, steps)..steps);
    }

    fn describe(&self) -> Description {
        self.0.describe("after")
    }

    fn outline(&self) -> Outline<'_> {
        Outline::Around(Vec::new())
    }
}

/// The rule of [`lasting`].
#[derive(Clone)]
pub struct Lasting(Countdown);

impl<T> Rule<T> for Lasting {
    #[inline]
    fn passes(&mut self, dt: Time, _: &T) -> bool {
        self.0.is_running(dt)
    }

    fn sift(&mut self, dt: Time, block: &mut Block<T>) {
        block.retain_range(0..self.0.runs_for(dt, block.values().len()));
    }

    fn describe(&self) -> Description {
        self.0.describe("lasting")
    }

    fn outline(&self) -> Outline<'_> {
        Outline::Lasting(self.0.0)
    }
}

/// The rule of [`periodically`].
#[derive(Clone)]
pub struct Periodically {
    period: Time,
    left: Time,
}

impl<T> Rule<T> for Periodically {
    #[inline]
    fn passes(&mut self, dt: Time, _: &T) -> bool {
        self.left -= dt;
        let due = self.left <= Time::ZERO;
        if due {
            self.left += self.period;
        }
        due
    }

    fn sift(&mut self, dt: Time, block: &mut Block<T>) {
        let span = dt * block.values().len() as i64;
        if span < self.left {
            self.left -= span;
            block.silence(block.steps().len());
        } else {
            block.retain(|input| self.passes(dt, input));
        }
    }

    fn describe(&self) -> Description {
        Description::new("periodically")
            .parameter("period", self.period)
            .time_left(self.left)
    }

    fn outline(&self) -> Outline<'_> {
        Outline::Around(Vec::new())
    }
}
