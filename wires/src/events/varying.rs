//! Timers whose length is a wire.
//!
//! The length sees the timer's input, and is read on each step, so a timer that is under way
//! follows it. While the length inhibits, the timer inhibits and sleeps.

use crate::{Description, IntoTime, Node, Setup, Time, Wire, clone_in_place};

/// As [`after`](super::after), for a length that may change. Once it has begun to produce, it goes on.
///
/// ```
/// # use wirework::prelude::*;
/// let fuse = after_varying(on(|hurried: &bool| if *hurried { 2.0 } else { 9.0 })).map(drop);
/// assert_eq!(fuse.trace(1.0, [false, false, true, false]), [None, None, Some(()), Some(())]);
/// ```
#[cfg_attr(feature = "inspect", track_caller)]
pub fn after_varying<L: Node<In: Clone, Out: IntoTime>>(length: Wire<L>) -> Wire<Varying<L>> {
    Wire::new(Varying::new(Timer::After, length))
}

/// As [`lasting`](super::lasting), for a length that may change. Once it has run out, that is for good.
///
/// ```
/// # use wirework::prelude::*;
/// let shield = lasting_varying(on(|seconds: &f64| *seconds));
/// assert_eq!(shield.trace(1.0, [1.0, 2.0, 2.0, 9.0]), [Some(1.0), Some(2.0), None, None]);
/// ```
#[cfg_attr(feature = "inspect", track_caller)]
pub fn lasting_varying<L: Node<In: Clone, Out: IntoTime>>(length: Wire<L>) -> Wire<Varying<L>> {
    Wire::new(Varying::new(Timer::Lasting, length))
}

/// As [`periodically`](super::periodically), for a period that may change. A period that shrinks
/// below the time that has passed makes it produce once, and not in a burst.
///
/// ```
/// # use wirework::prelude::*;
/// let gun = periodically_varying(on(|seconds: &f64| *seconds));
/// assert_eq!(gun.trace(1.0, [2.0, 2.0, 1.0, 1.0]), [None, Some(2.0), Some(1.0), Some(1.0)]);
/// ```
#[cfg_attr(feature = "inspect", track_caller)]
pub fn periodically_varying<L: Node<In: Clone, Out: IntoTime>>(
    period: Wire<L>,
) -> Wire<Varying<L>> {
    Wire::new(Varying::new(Timer::Periodically, period))
}

#[derive(Clone, Copy, PartialEq)]
enum Timer {
    After,
    Lasting,
    Periodically,
}

/// The node of the timers whose length is a wire.
pub struct Varying<L> {
    timer: Timer,
    length: Wire<L>,
    /// The last that `length` gave.
    latest: Time,
    passed: Time,
    is_over: bool,
}

clone_in_place!([L: Clone] Varying<L> { timer, length, latest, passed, is_over });

impl<L> Varying<L> {
    fn new(timer: Timer, length: Wire<L>) -> Self {
        Self {
            timer,
            length,
            latest: Time::ZERO,
            passed: Time::ZERO,
            is_over: false,
        }
    }
}

impl<L: Node<In: Clone, Out: IntoTime>> Node for Varying<L> {
    type In = L::In;
    type Out = L::In;

    #[inline]
    fn step(&mut self, dt: Time, input: L::In) -> Option<L::In> {
        let length = self
            .length
            .step(dt, input.clone())?
            .into_time()
            .max(Time::ZERO);
        let has_shrunk = length < std::mem::replace(&mut self.latest, length);
        let passes = if self.timer == Timer::Periodically {
            if has_shrunk && self.passed >= length {
                // It is due at the end of this step, with nothing to catch up.
                self.passed = length - dt;
            }
            self.passed += dt;
            let is_due = self.passed >= length;
            self.passed -= if is_due { length } else { Time::ZERO };
            // With no period there is no backlog either.
            self.passed = if length == Time::ZERO {
                length
            } else {
                self.passed
            };
            is_due
        } else {
            self.is_over |= self.passed >= length;
            self.passed += dt;
            self.is_over == (self.timer == Timer::After)
        };
        passes.then_some(input)
    }

    fn start(&mut self, setup: &mut Setup) {
        self.length.start(setup);
    }

    fn describe(&self) -> Description {
        let name = match self.timer {
            Timer::After => "after_varying",
            Timer::Lasting => "lasting_varying",
            Timer::Periodically => "periodically_varying",
        };
        let left = if self.is_over {
            Time::ZERO
        } else {
            self.latest - self.passed
        };
        Description::new(name).time_left(left).child(&self.length)
    }
}
