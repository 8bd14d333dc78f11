//! Players that are not people.

use std::sync::Arc;

use wirework::prelude::*;

use super::{Moment, Press, Ruleset};

/// How well an [`autoplayer`] plays. The default is perfectly.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Skill {
    /// In lanes, each press is off by up to this much either way. In catch, each move starts up
    /// to this much late.
    pub error: Time,
    /// It leaves every so manyth note. Zero is never.
    pub miss_every: usize,
}

impl Skill {
    /// A player who is off by up to `error`, and leaves one note in `miss_every`, or none for 0.
    pub fn new(error: Time, miss_every: usize) -> Self {
        Self { error, miss_every }
    }

    /// Whether it leaves this note, counted from 0.
    pub fn leaves(&self, index: usize) -> bool {
        (index + 1).is_multiple_of(self.miss_every)
    }

    /// An error, spread evenly either way.
    pub fn slip(&self, random: &mut Random) -> Time {
        self.error.scaled(2.0 * random.unit() - 1.0)
    }
}

/// Gives these presses, which are in order, as song time reaches them.
///
/// ```
/// # use {wirework::prelude::*, wirework_rhythm::prelude::*};
/// let press = Press { time: Time::from_secs(1.5), button: 0, down: true };
/// let counted = replayed([press]).map(|moment| moment.presses.len());
/// assert_eq!(counted.trace(1.0, [1.0, 2.0, 3.0].map(Time::from_secs)), [0, 1, 0].map(Some));
/// ```
#[cfg_attr(feature = "inspect", track_caller)]
pub fn replayed<P: Into<Arc<[Press]>>>(presses: P) -> Wire![Time => Moment; use<P>] {
    let presses = presses.into();
    scan_mut(0, move |next, time| due(&presses, next, time))
}

/// Plays a chart by itself, with seeded errors. The [crate](crate) has an example.
#[cfg_attr(feature = "inspect", track_caller)]
pub fn autoplayer<R: Ruleset>(rules: &R, skill: Skill) -> Wire![Time => Moment; use<R>] {
    let rules = rules.clone();
    wire!(|time: Time| {
        let (random, plan) = (part!(Random::default()), state!(None::<Arc<[Press]>>));
        let plan = plan.get_or_insert_with(|| rules.autoplay(skill, random).into());
        Some(due(plan, state!(0), time))
    })
}

fn due(presses: &[Press], next: &mut usize, time: Time) -> Moment {
    let presses: super::Presses = presses[*next..]
        .iter()
        .copied()
        .take_while(|press| press.time <= time)
        .collect();
    *next += presses.len();
    Moment { time, presses }
}
