//! The notes that an import drops or alters. Each is counted, so that none goes in silence.

use super::Fault;
use crate::Place;

#[derive(Clone, Copy, PartialEq)]
pub enum Change {
    InWarp,
    FakeMine,
    PastLastLane,
    UnknownMark,
    Doubled,
    MineInHold,
    Shortened,
    OffGrid,
    NoEnd,
    NoLength,
    Keysound,
    BrokenSlider,
}

impl Change {
    fn describe(self, at: Place) -> String {
        let left_out = |why| format!("left out the note at {at}, which {why}");
        match self {
            Self::InWarp => left_out("a warp skips"),
            Self::FakeMine => left_out("is a fake mine"),
            Self::PastLastLane => left_out("is past the last lane"),
            Self::UnknownMark => left_out("has an unknown mark"),
            Self::Doubled => left_out("starts with another in its lane"),
            Self::MineInHold => left_out("is a mine inside a hold"),
            Self::Shortened => format!("shortened the hold at {at}, which overlaps the next note"),
            Self::OffGrid => format!("moved a note to {at}, the nearest 48th of a beat"),
            Self::NoEnd => format!("the hold at {at} has no end, so it is a tap"),
            Self::NoLength => format!("the hold at {at} has no length, so it is a tap"),
            Self::Keysound => format!("left out the keysound at {at}, so the music lacks it"),
            Self::BrokenSlider => format!("the slider at {at} has no curve, so it is one fruit"),
        }
    }
}

/// One chart's changes: each kind, where it was first made, and to how many notes.
#[derive(Default)]
pub struct Changes(Vec<(Change, Place, usize)>);

impl Changes {
    pub fn add(&mut self, change: Change, at: impl Into<Place>) {
        match self.0.iter_mut().find(|(known, ..)| *known == change) {
            Some((.., count)) => *count += 1,
            None => self.0.push((change, at.into(), 1)),
        }
    }

    pub fn into_warnings(self) -> impl Iterator<Item = Fault> {
        self.0
            .into_iter()
            .map(|(change, at, count)| Fault::new(change.describe(at)).affecting(count))
    }
}
