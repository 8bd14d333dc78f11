//! Notes that fall down lanes, with a button for each lane.
//!
//! Its judge is three wires, [`heads`], [`holds`] and [`mines`], joined by [`judge`].

mod judge;
mod notes;
mod pilot;

use std::sync::Arc;

pub use judge::{heads, holds, judge, mines};
use serde::Serialize;
use wirework::replay::Digest;
use wirework::{BoxWire, Random, Time};

use crate::units::millis;
use crate::{Chart, Events, Happening, NoteId, Place, Placed, Press, Ruleset, Skill};

/// What to do about a note in a lane.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub enum LaneKind {
    /// Hit it. If it is long, it is a hold: keep the lane down to its end.
    #[default]
    Tap,
    /// Hit it, and keep hitting until its end.
    Roll,
    /// Have the lane up as it passes.
    Mine,
    /// Nothing. It is only drawn.
    Fake,
}

/// A note in a lane.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct LaneNote {
    /// From 0, on the left.
    pub lane: u8,
    /// What to do about it.
    pub kind: LaneKind,
}

impl LaneNote {
    /// A tap, or if it is long a hold.
    pub fn tap(lane: u8) -> Self {
        Self {
            lane,
            kind: LaneKind::Tap,
        }
    }

    /// Whether it is to be hit.
    pub fn is_hit(&self) -> bool {
        matches!(self.kind, LaneKind::Tap | LaneKind::Roll)
    }
}

/// How exact a player must be. A press just on an edge is inside it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Windows {
    /// For a perfect, great and good hit, either side: 45, 90 and 135 ms.
    pub hit: [Time; 3],
    /// How early a hold may be let go: 120 ms.
    pub release: Time,
    /// The longest gap between a roll's presses: 500 ms.
    pub roll: Time,
}

impl Default for Windows {
    fn default() -> Self {
        Self {
            hit: [45, 90, 135].map(millis),
            release: millis(120),
            roll: millis(500),
        }
    }
}

/// Why a chart cannot be played in lanes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LanesError {
    /// It has this many lanes.
    #[error("a chart has from 1 to {most} lanes, not {0}", most = Lanes::MAX)]
    Count(usize),
    /// The note here is in this lane, of so many.
    #[error("the note at {0} is in lane {1}, but the lanes are 0 to {last}", last = .2 - 1)]
    NoSuchLane(Place, i64, usize),
    /// The note here starts with another in this lane, or before that ends.
    #[error("the note at {0} overlaps another in lane {1}")]
    Overlap(Place, u8),
    /// The mine here is long, or the roll is not.
    #[error("the note at {0} is a mine with a length, or a roll with none")]
    Length(Place),
}

/// The lanes ruleset, with its chart.
#[derive(Clone, Debug)]
pub struct Lanes {
    chart: Arc<Chart<LaneNote>>,
    windows: Windows,
    lanes: Arc<[Lane]>,
}

/// One lane's notes, in order. Every judge of the chart shares them.
#[derive(Clone, Debug)]
struct Lane {
    targets: Arc<[(Time, NoteId)]>,
    mines: Arc<[(Time, NoteId)]>,
}

impl Lanes {
    /// The most lanes.
    pub const MAX: usize = 18;

    /// Checks that each note has one of `count` lanes to itself. A note may start just as a hold ends.
    ///
    /// # Errors
    ///
    /// If the count is not from 1 to 18, or a note has no lane, overlaps another, or has the wrong
    /// length for its kind.
    pub fn new(count: usize, chart: Chart<LaneNote>) -> Result<Self, LanesError> {
        if !(1..=Self::MAX).contains(&count) {
            return Err(LanesError::Count(count));
        }
        let mut lanes = vec![(Vec::new(), Vec::new()); count];
        let mut latest = vec![None::<Placed<_>>; count];
        for note in chart.in_order() {
            let LaneNote { lane, kind } = *note.kind();
            let (targets, mines) = lanes
                .get_mut(usize::from(lane))
                .ok_or(LanesError::NoSuchLane(note.place(), lane.into(), count))?;
            match (kind, note.is_long()) {
                (LaneKind::Fake, _) => continue,
                (LaneKind::Mine, true) | (LaneKind::Roll, false) => {
                    return Err(LanesError::Length(note.place()));
                }
                (LaneKind::Mine, _) => mines.push((note.start(), note.id())),
                _ => targets.push((note.start(), note.id())),
            }
            let before = latest[usize::from(lane)].replace(note);
            if before
                .is_some_and(|before| note.start() < before.end() || note.start() == before.start())
            {
                return Err(LanesError::Overlap(note.place(), lane));
            }
        }
        Ok(Self {
            chart: Arc::new(chart),
            windows: Windows::default(),
            lanes: lanes
                .into_iter()
                .map(|(targets, mines)| Lane {
                    targets: targets.into(),
                    mines: mines.into(),
                })
                .collect(),
        })
    }

    /// The same, with other windows.
    #[must_use]
    pub fn with_windows(self, windows: Windows) -> Self {
        Self { windows, ..self }
    }

    /// How many lanes it has.
    pub fn count(&self) -> usize {
        self.lanes.len()
    }

    /// Its windows.
    pub fn windows(&self) -> Windows {
        self.windows
    }

    /// The same with only the notes that start in a span of time, for practice.
    #[must_use]
    pub fn section(&self, span: std::ops::Range<Time>) -> Self {
        let section = Self::new(self.count(), self.chart.section(span));
        section
            .expect("fewer notes still fit")
            .with_windows(self.windows)
    }
}

impl Ruleset for Lanes {
    const RULES: &'static str = "lanes 1";
    type Note = LaneNote;
    type Player = ();

    fn chart(&self) -> &Arc<Chart<LaneNote>> {
        &self.chart
    }

    fn points(&self) -> u32 {
        self.chart
            .iter()
            .filter(|note| note.kind().is_hit())
            .map(|note| 1 + u32::from(note.is_long()))
            .sum()
    }

    fn end(&self) -> Time {
        let judged = self
            .chart
            .iter()
            .filter(|note| note.kind().kind != LaneKind::Fake);
        judged.map(|note| note.end()).max().unwrap_or_default() + self.windows.hit[2]
    }

    fn judge(&self) -> BoxWire<Happening, (Events, ())> {
        judge(heads(self), holds(self), mines(self))
    }

    fn autoplay(&self, skill: Skill, random: &mut Random) -> Vec<Press> {
        pilot::presses(self, skill, random)
    }

    fn digest(&self) -> Digest {
        Digest::of(&("lanes", self.count(), self.windows, self.chart.digest()))
    }
}
