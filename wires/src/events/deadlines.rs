//! Timers that say when in a step they fell, so that a result need not depend on the step's length.

use std::marker::PhantomData;

use smallvec::SmallVec;

use crate::{Description, IntoTime, Node, Time, Wire, clone_in_place};

/// After a step that is longer than so many periods, the rest come at the start of the next ones.
const MOST_IN_A_STEP: usize = 256;

/// Produces once, in the step in which `duration` runs out. It gives the time from the start of that
/// step to the deadline, as [`Input::events`](crate::input::Input::events) does for a press.
///
/// ```
/// # use wirework::prelude::*;
/// let fell = deadline(1.25).map(Time::as_secs);
/// assert_eq!(fell.trace(1.0, [(); 3]), [None, Some(0.25), None]);
/// ```
#[cfg_attr(feature = "inspect", track_caller)]
pub fn deadline<A>(duration: impl IntoTime) -> Wire<Deadline<A>> {
    Wire::new(Deadline {
        left: Some(duration.into_time()),
        types: PhantomData,
    })
}

/// Produces in each step in which another `period` runs out. It gives the time from the start of the
/// step to each such deadline, up to 256 of them. A period is at least one tick.
///
/// ```
/// # use wirework::prelude::*;
/// let fell = deadlines(0.75).map(|times| times.iter().map(|time| time.as_secs()).collect());
/// assert_eq!(fell.trace(1.0, [(); 3]), [vec![0.75], vec![0.5], vec![0.25, 1.0]].map(Some));
/// ```
#[cfg_attr(feature = "inspect", track_caller)]
pub fn deadlines<A>(period: impl IntoTime) -> Wire<Deadlines<A>> {
    let period = period.into_time().max(Time::from_ticks(1));
    Wire::new(Deadlines {
        left: period,
        period,
        types: PhantomData,
    })
}

/// The node of [`deadline`].
pub struct Deadline<A> {
    /// From the start of the next step, until it has fallen.
    left: Option<Time>,
    types: PhantomData<fn(A)>,
}

clone_in_place!([A] Deadline<A> { left, types });

impl<A> Node for Deadline<A> {
    type In = A;
    type Out = Time;

    #[inline]
    fn step(&mut self, dt: Time, _: A) -> Option<Time> {
        let left = self.left?;
        self.left = (left > dt).then(|| left - dt);
        self.left.is_none().then(|| left.max(Time::ZERO))
    }

    fn describe(&self) -> Description {
        let left = self.left.unwrap_or_default();
        Description::new("deadline")
            .parameter("duration", left)
            .time_left(left)
    }
}

/// The node of [`deadlines`].
pub struct Deadlines<A> {
    /// From the start of the next step.
    left: Time,
    period: Time,
    types: PhantomData<fn(A)>,
}

clone_in_place!([A] Deadlines<A> { left, period, types });

impl<A> Node for Deadlines<A> {
    type In = A;
    type Out = SmallVec<[Time; 2]>;

    fn step(&mut self, dt: Time, _: A) -> Option<Self::Out> {
        let mut times = SmallVec::new();
        while self.left <= dt && times.len() < MOST_IN_A_STEP {
            times.push(self.left.max(Time::ZERO));
            self.left += self.period;
        }
        self.left -= dt;
        (!times.is_empty()).then_some(times)
    }

    fn describe(&self) -> Description {
        Description::new("deadlines")
            .parameter("next", self.left)
            .time_left(self.left)
    }
}
