use wirework::Time;
use wirework::prelude::Ease;

use crate::Scroll;
use crate::ramps::{Ramps, carry};
use crate::units::millis;

/// A change in how fast notes scroll.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ScrollChange {
    /// When it begins.
    pub at: Time,
    /// The new speed, which may be zero or negative. One that is not finite counts as zero.
    pub speed: f64,
    /// How long it takes to get there.
    pub over: Time,
    /// The curve on the way.
    pub ease: Ease,
}

impl ScrollChange {
    /// A change in one step.
    pub fn step(at: Time, speed: f64) -> Self {
        Self {
            at,
            speed,
            over: Time::ZERO,
            ease: Ease::Linear,
        }
    }
}

/// A scroll track. Its position is the integral of its speed from time zero, and its speed is 1
/// until the first change.
///
/// ```
/// # use {wirework::Time, wirework_rhythm::*};
/// let track = ScrollTrack::new([ScrollChange::step(Time::from_secs(2.0), -0.5)]);
/// assert_eq!(track.position_at(Time::from_secs(3.0)), Scroll::new(1.5));
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct ScrollTrack {
    changes: Vec<ScrollChange>,
    ramps: Ramps,
    /// Times and their positions. Never empty.
    knots: Vec<(Time, Time)>,
    /// The greatest position of each knot and those before it.
    farthest: Vec<Time>,
    last_speed: f64,
}

impl ScrollTrack {
    /// A track with these changes, in any order.
    pub fn new(changes: impl IntoIterator<Item = ScrollChange>) -> Self {
        let (mut changes, mut ramps): (Vec<_>, _) =
            (changes.into_iter().collect(), Ramps::new(1.0));
        changes.sort_by_key(|change| change.at);
        for change in &mut changes {
            change.speed = if change.speed.is_finite() {
                change.speed
            } else {
                0.0
            };
            ramps.push(change.at, change.speed, change.over, change.ease);
        }
        let times = ramps.places([]);
        let (mut position, mut last, mut origin) = (0.0, times[0], 0.0);
        let mut positions = Vec::new();
        for &time in &times {
            position += ramps.integral(last..time, |speed| speed);
            positions.push(position);
            last = time;
            if time == Time::ZERO {
                origin = position;
            }
        }
        let knots: Vec<_> = times
            .into_iter()
            .zip(
                positions
                    .iter()
                    .map(|position| Time::from_secs(position - origin)),
            )
            .collect();
        let farthest = knots.iter().scan(-Time::MAX, |farthest, &(_, position)| {
            *farthest = position.max(*farthest);
            Some(*farthest)
        });
        Self {
            changes,
            farthest: farthest.collect(),
            last_speed: ramps.at(last),
            ramps,
            knots,
        }
    }

    /// Its changes, in order.
    pub fn changes(&self) -> &[ScrollChange] {
        &self.changes
    }

    /// The speed at a time.
    pub fn speed_at(&self, time: Time) -> f64 {
        self.ramps.at(time)
    }

    /// The position at a time.
    #[inline]
    pub fn position_at(&self, time: Time) -> Scroll {
        let (before, after) = self
            .knots
            .split_at(self.knots.partition_point(|(at, _)| *at <= time));
        Scroll(match (before.last(), after.first()) {
            (Some(last), Some(next)) => carry(time, last.0..next.0, last.1..next.1),
            (Some(last), None) => last.1 + (time - last.0).scaled(self.last_speed),
            (None, _) => self.knots[0].1 + (time - self.knots[0].0),
        })
    }

    /// A time before which the track is sure to be short of a position, or [`Time::MAX`] if it
    /// always is.
    pub(crate) fn short_of_until(&self, Scroll(position): Scroll) -> Time {
        // Far more than rounding can come to.
        const SLACK: Time = millis(1);
        let position = position - SLACK;
        let reached = self
            .farthest
            .partition_point(|&farthest| farthest < position);
        let (before, after) = self.knots.split_at(reached);
        match (before.last(), after.first()) {
            (Some(last), Some(next)) => carry(position, last.1..next.1, last.0..next.0) - SLACK,
            (Some(last), None) if self.last_speed > 0.0 => {
                last.0 + (position - last.1).scaled(self.last_speed.recip()) - SLACK
            }
            (Some(_), None) => Time::MAX,
            (None, _) => self.knots[0].0 + (position - self.knots[0].1) - SLACK,
        }
    }
}

impl Default for ScrollTrack {
    fn default() -> Self {
        Self::new([])
    }
}
