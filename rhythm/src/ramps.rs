//! What tempo and scroll tracks share: a value that changes in steps and along curves.

use std::ops::Range;

use wirework::Time;
use wirework::prelude::Ease;

/// The integral of a curve is tabulated at so many places, with straight lines between them.
/// That makes it cheap to read, and exact to invert.
pub const PIECES: i64 = 512;

#[derive(Clone, Debug, PartialEq)]
struct Ramp {
    start: Time,
    over: Time,
    from: f64,
    to: f64,
    ease: Ease,
}

/// Places are in ticks, of beats or of seconds.
#[derive(Clone, Debug, PartialEq)]
pub struct Ramps {
    initial: f64,
    ramps: Vec<Ramp>,
}

impl Ramps {
    pub fn new(initial: f64) -> Self {
        Self {
            initial,
            ramps: Vec::new(),
        }
    }

    /// Adds a change after all the others. It takes over from one that is still under way.
    pub fn push(&mut self, start: Time, to: f64, over: Time, ease: Ease) {
        self.ramps.push(Ramp {
            start,
            over,
            from: self.at(start),
            to,
            ease,
        });
    }

    pub fn at(&self, place: Time) -> f64 {
        match self.ramps[..self.ramps.partition_point(|ramp| ramp.start <= place)].last() {
            None => self.initial,
            Some(ramp) if place - ramp.start >= ramp.over => ramp.to,
            Some(ramp) => {
                ramp.from
                    + (ramp.to - ramp.from) * ramp.ease.at(ratio(place - ramp.start, ramp.over))
            }
        }
    }

    /// Where to tabulate: zero, `others`, and along each change, in order.
    pub fn places(&self, others: impl IntoIterator<Item = Time>) -> Vec<Time> {
        let along = self.ramps.iter().flat_map(|ramp| {
            let pieces = if ramp.over > Time::ZERO { PIECES } else { 0 };
            (0..=pieces).map(|piece| ramp.start + ramp.over.scaled(piece as f64 / PIECES as f64))
        });
        let mut places: Vec<_> = along.chain(others).chain([Time::ZERO]).collect();
        places.sort();
        places.dedup();
        places
    }

    /// The integral of `of(value)` between two neighbouring places, by two-point Gauss quadrature.
    pub fn integral(&self, span: Range<Time>, of: impl Fn(f64) -> f64) -> f64 {
        const NEAR: f64 = 0.211_324_865_405_187_1;
        let len = span.end - span.start;
        let sample =
            |share| of(self.at(span.start + Time::from_ticks((len.ticks() as f64 * share) as i64)));
        (sample(NEAR) + sample(1.0 - NEAR)) / 2.0 * len.as_secs()
    }
}

pub fn ratio(part: Time, whole: Time) -> f64 {
    part.ticks() as f64 / whole.ticks() as f64
}

/// What is as far through `to` as `place` is through `from`, which is not empty.
pub fn carry(place: Time, from: Range<Time>, to: Range<Time>) -> Time {
    to.start + (to.end - to.start).scaled(ratio(place - from.start, from.end - from.start))
}
