//! Values that follow a timetable. They count whole ticks from their start, so a loop of them
//! keeps to the beat at any step rate, where `lasting`, `then` and `forever` round up to steps.

mod ease;
mod gradient;
mod sequence;

use std::sync::Arc;

pub use ease::{Curve, Ease};
pub(crate) use gradient::Gradient;
pub use sequence::{cycle, sequence};

use crate::{Description, IntoTime, Node, Time, Vector, Wire};

/// A value that eases from one point to the next.
///
/// ```
/// # use wirework::prelude::*;
/// let hop = Tween::from(0.0).to(8.0, 2.0, Ease::Out(Curve::Quad)).wait(1.0);
/// assert_eq!(hop.clone().play().trace(1.0, [(); 4]), [Some(6.0), Some(8.0), Some(8.0), None]);
/// assert_eq!(hop.there_and_back().looped().trace(1.0, [(); 7])[4..], [6.0, 0.0, 6.0].map(Some));
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Tween<V> {
    start: V,
    /// Shared, so that copies of a playing tween are cheap.
    stages: Arc<Vec<Stage<V>>>,
}

#[derive(Clone, Copy, Debug)]
struct Stage<V> {
    /// When it arrives, from the tween's start.
    end: Time,
    target: V,
    ease: Ease,
}

impl<V: Vector> From<V> for Tween<V> {
    fn from(start: V) -> Self {
        Self {
            start,
            stages: Arc::default(),
        }
    }
}

impl<V: Vector> Tween<V> {
    /// Goes on to `target`, taking `duration`. With no duration, it jumps.
    pub fn to(mut self, target: V, duration: impl IntoTime, ease: Ease) -> Self {
        let end = self.duration() + duration.into_time().max(Time::ZERO);
        Arc::make_mut(&mut self.stages).push(Stage { end, target, ease });
        self
    }

    /// Stays where it is for `duration`.
    pub fn wait(self, duration: impl IntoTime) -> Self {
        let (_, value) = self.before(self.stages.len());
        self.to(value, duration, Ease::Linear)
    }

    /// The same path, from its end to its start.
    pub fn reversed(self) -> Self {
        self.retrace_after(Self::from(self.before(self.stages.len()).1))
    }

    /// This path, and then its reverse.
    pub fn there_and_back(self) -> Self {
        self.retrace_after(self.clone())
    }

    /// How long it takes.
    pub fn duration(&self) -> Time {
        self.before(self.stages.len()).0
    }

    /// Its value at a time from its start. Beyond either end, it rests there.
    pub fn at(&self, time: impl IntoTime) -> V {
        let time = time.into_time().max(Time::ZERO);
        let index = self.stages.partition_point(|stage| stage.end <= time);
        let (start, from) = self.before(index);
        self.stages.get(index).map_or(from, |stage| {
            let progress = (time - start).ticks() as f64 / (stage.end - start).ticks() as f64;
            from + (stage.target - from).scaled(stage.ease.at(progress))
        })
    }

    /// A wire that plays it. It gives the last value in the step that reaches the end, and then
    /// inhibits.
    #[cfg_attr(feature = "inspect", track_caller)]
    pub fn play<A: 'static>(self) -> Wire![A => V] {
        crate::prelude::on(|_| ())
            >> Wire::new(Playing {
                tween: self,
                playhead: Playhead::new(false),
            })
    }

    /// A wire that plays it over and over.
    #[cfg_attr(feature = "inspect", track_caller)]
    pub fn looped<A: 'static>(self) -> Wire![A => V] {
        crate::prelude::on(|_| ())
            >> Wire::new(Playing {
                tween: self,
                playhead: Playhead::new(true),
            })
    }

    /// The time and value at which a stage begins.
    fn before(&self, index: usize) -> (Time, V) {
        self.stages[..index]
            .last()
            .map_or((Time::ZERO, self.start), |stage| (stage.end, stage.target))
    }

    fn retrace_after(&self, first: Self) -> Self {
        self.stages
            .iter()
            .enumerate()
            .rfold(first, |tween, (index, stage)| {
                let (start, from) = self.before(index);
                tween.to(from, stage.end - start, stage.ease.reversed())
            })
    }
}

#[derive(Clone)]
struct Playhead {
    time: Time,
    loops: bool,
    ended: bool,
}

impl Playhead {
    fn new(loops: bool) -> Self {
        Self {
            time: Time::ZERO,
            loops,
            ended: false,
        }
    }

    fn advance(&mut self, dt: Time, duration: Time) {
        self.time += dt;
        if self.loops {
            self.time =
                Time::from_ticks(self.time.ticks().checked_rem(duration.ticks()).unwrap_or(0));
        } else {
            self.ended = self.time >= duration;
        }
    }
}

#[derive(Clone)]
struct Playing<V> {
    tween: Tween<V>,
    playhead: Playhead,
}

impl<V: Vector> Node for Playing<V> {
    type In = ();
    type Out = V;

    fn step(&mut self, dt: Time, (): ()) -> Option<V> {
        if self.playhead.ended {
            return None;
        }
        self.playhead.advance(dt, self.tween.duration());
        Some(self.tween.at(self.playhead.time))
    }

    fn describe(&self) -> Description {
        Description::new("tween")
            .parameter("duration", self.tween.duration())
            .parameter("looped", self.playhead.loops)
    }
}
