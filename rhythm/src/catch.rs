//! Fruit that falls on a catcher, which moves and dashes.

mod pilot;
mod run;

use std::ops::Range;
use std::sync::Arc;

use serde::Serialize;
use wirework::prelude::*;
use wirework::replay::Digest;

use crate::{Chart, Events, Happening, NoteId, Place, Press, Ruleset, Skill};

/// The width of the field.
pub const WIDTH: f64 = 512.0;
/// The button that moves left.
pub const LEFT: u8 = 0;
/// The button that moves right.
pub const RIGHT: u8 = 1;
/// The button that dashes.
pub const DASH: u8 = 2;

/// What is falling.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub enum FruitKind {
    /// A fruit.
    #[default]
    Fruit,
    /// A droplet, which counts as a fruit does.
    Droplet,
    /// A tiny droplet, which counts for score but not for combo or life.
    Tiny,
    /// A banana, which is extra: it gives a little life, and no score.
    Banana,
}

/// Something to catch.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Fruit {
    /// Where it lands, from 0 to [`WIDTH`].
    pub x: f64,
    /// What it is.
    pub kind: FruitKind,
}

/// What the catcher can do.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Build {
    /// How wide a span it catches in.
    pub reach: f64,
    /// How far it moves in a second: 500.
    pub walk: f64,
    /// And when dashing: 1,000.
    pub dash: f64,
}

impl Build {
    /// The usual catcher for osu!'s `CircleSize`, from 0 to 10. At 5 its reach is 85.4.
    pub fn for_size(size: f64) -> Self {
        Self {
            reach: 0.8 * 106.75 * (1.0 - 0.14 * (size - 5.0)),
            walk: 500.0,
            dash: 1000.0,
        }
    }
}

/// How the catcher stands.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Catcher {
    /// Its middle.
    pub x: f64,
    /// Whether it is in a hyper-dash.
    pub hyper: bool,
}

/// Why a chart cannot be played as catch.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum CatchError {
    /// The note here has this `x`.
    #[error("the note at {0} has x = {1}, but the field is 0 to {WIDTH}")]
    Outside(Place, f64),
    /// The note here is long.
    #[error("the note at {0} has a length, which fruit cannot")]
    Long(Place),
    /// The size is not from 0 to 10.
    #[error("the size must be from 0 to 10, not {0}")]
    Size(f64),
}

/// The catch ruleset, with its chart.
#[derive(Clone, Debug)]
pub struct Catch {
    chart: Arc<Chart<Fruit>>,
    size: f64,
    build: Build,
    falls: Arc<[Fall]>,
    /// Sorted.
    hypers: Arc<[NoteId]>,
}

/// A note, in order of time.
#[derive(Clone, Copy, Debug)]
struct Fall {
    id: NoteId,
    time: Time,
    fruit: Fruit,
    /// The place in the order of the next that is no banana, and whether that takes a hyper-dash.
    next: Option<usize>,
    hyper: bool,
}

impl Catch {
    /// Checks a chart for the usual catcher of this [size](Build::for_size).
    ///
    /// # Errors
    ///
    /// If the size is not from 0 to 10, or a note is long or outside the field.
    pub fn new(size: f64, chart: Chart<Fruit>) -> Result<Self, CatchError> {
        if !(0.0..=10.0).contains(&size) {
            return Err(CatchError::Size(size));
        }
        let odd = chart
            .iter()
            .find(|note| note.is_long() || !(0.0..=WIDTH).contains(&note.kind().x));
        match odd {
            Some(note) if note.is_long() => Err(CatchError::Long(note.place())),
            Some(note) => Err(CatchError::Outside(note.place(), note.kind().x)),
            None => Ok(Self::planned(Arc::new(chart), size, Build::for_size(size))),
        }
    }

    /// The same, with another catcher.
    #[must_use]
    pub fn with_build(self, build: Build) -> Self {
        Self::planned(self.chart, self.size, build)
    }

    /// The size that it was made with.
    pub fn size(&self) -> f64 {
        self.size
    }

    /// What its catcher can do.
    pub fn build(&self) -> Build {
        self.build
    }

    /// Whether catching this note starts a hyper-dash, because a dash could not reach the next.
    pub fn is_hyper(&self, id: NoteId) -> bool {
        self.hypers.binary_search(&id).is_ok()
    }

    /// The same with only the notes in a span of time, for practice.
    #[must_use]
    pub fn section(&self, span: Range<Time>) -> Self {
        Self::planned(Arc::new(self.chart.section(span)), self.size, self.build)
    }

    /// Follows a catcher that always dashes for the middle of the next note. Where that one
    /// would not get it well within reach, there is a hyper-dash; so a full combo is possible.
    fn planned(chart: Arc<Chart<Fruit>>, size: f64, build: Build) -> Self {
        let fall = |note: &crate::Placed<Fruit>| Fall {
            id: note.id(),
            time: note.start(),
            fruit: *note.kind(),
            next: None,
            hyper: false,
        };
        let mut falls: Vec<_> = chart.in_order().iter().map(fall).collect();
        let mut last: Option<(usize, f64)> = None;
        for index in 0..falls.len() {
            let Fall { time, fruit, .. } = falls[index];
            if fruit.kind == FruitKind::Banana {
                continue;
            }
            let mut x = fruit.x;
            falls[last.map_or(0, |(last, _)| last)..index]
                .iter_mut()
                .for_each(|fall| fall.next = Some(index));
            if let Some((last, from)) = last {
                let range = build.dash * (time - falls[last].time).as_secs();
                let reached = fruit.x.max(from - range).min(from + range);
                falls[last].hyper = range > 0.0 && (reached - fruit.x).abs() > 0.4 * build.reach;
                x = if falls[last].hyper { fruit.x } else { reached };
            }
            last = Some((index, x));
        }
        let mut hypers: Vec<_> = falls
            .iter()
            .filter(|fall| fall.hyper)
            .map(|fall| fall.id)
            .collect();
        hypers.sort();
        Self {
            chart,
            size,
            build,
            falls: falls.into(),
            hypers: hypers.into(),
        }
    }
}

impl Ruleset for Catch {
    const RULES: &'static str = "catch 1";
    type Note = Fruit;
    type Player = Catcher;

    fn chart(&self) -> &Arc<Chart<Fruit>> {
        &self.chart
    }

    fn points(&self) -> u32 {
        self.falls
            .iter()
            .filter(|fall| fall.fruit.kind != FruitKind::Banana)
            .count() as u32
    }

    fn judge(&self) -> BoxWire<Happening, (Events, Catcher)> {
        run::run(self)
            .map(|(events, catcher, _)| (events, catcher))
            .boxed()
    }

    fn autoplay(&self, skill: Skill, random: &mut Random) -> Vec<Press> {
        pilot::presses(self, skill, random)
    }

    fn digest(&self) -> Digest {
        Digest::of(&("catch", self.build, self.chart.digest()))
    }
}
