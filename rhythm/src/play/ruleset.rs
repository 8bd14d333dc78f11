use std::fmt::Debug;
use std::sync::Arc;

use serde::Serialize;
use wirework::replay::Digest;
use wirework::{BoxWire, Random, Time};

use super::{Events, Happening, Press, Skill};
use crate::Chart;

/// A chart, with the way to play it. [`Lanes`](crate::lanes::Lanes) and
/// [`Catch`](crate::catch::Catch) are two; the manual writes a third. Copies should share the chart.
pub trait Ruleset: Clone + Debug + Send + Sync + 'static {
    /// Names these rules and their version in replays, such as `lanes 1`. Change it when the same
    /// presses would earn another result.
    const RULES: &'static str;

    /// Its kind of note.
    type Note: Clone + Debug + Serialize + Send + Sync + 'static;
    /// What its judge says of the player, for drawing.
    type Player: Clone + Debug + Default + Send + Sync + 'static;

    /// The chart.
    fn chart(&self) -> &Arc<Chart<Self::Note>>;

    /// The points of a perfect play: one for each `Hit`, `Ok` and `Minor`.
    fn points(&self) -> u32;

    /// The last time at which anything is judged.
    fn end(&self) -> Time {
        *self.chart().span().end()
    }

    /// A fresh judge. Its events must depend only on the presses and their times, and not on
    /// where the `Until`s fall.
    fn judge(&self) -> BoxWire<Happening, (Events, Self::Player)>;

    /// The presses of a player of some skill, in order.
    fn autoplay(&self, skill: Skill, random: &mut Random) -> Vec<Press>;

    /// Tells this chart from any that is judged otherwise. By default it covers each note's kind
    /// and times.
    fn digest(&self) -> Digest {
        self.chart().digest()
    }
}

impl<K: Serialize> Chart<K> {
    /// A hash of each note's kind and times, whatever their order and however they are placed.
    pub fn digest(&self) -> Digest {
        let mut notes: Vec<u64> = self
            .iter()
            .map(|note| Digest::of(&(note.start(), note.end(), note.kind())).into())
            .collect();
        notes.sort_unstable();
        Digest::of(&notes)
    }
}
