//! Beats and measures, as a game sees them.

use std::sync::Arc;

use smallvec::SmallVec;
use wirework::prelude::*;

use crate::{Beat, Bpm, Tempo, Timed};

/// More beats than this in one step are passed over. Only an absurd tempo has them.
const MOST_IN_A_STEP: i64 = 4096;

/// Where a time is in the music.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Meter {
    /// The beat.
    pub beat: Beat,
    /// The tempo there.
    pub bpm: Bpm,
    /// The measure. The first is 0.
    pub measure: i64,
    /// How far into the measure it is.
    pub in_measure: Beat,
}

/// A whole beat that has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pulse {
    /// Which beat.
    pub beat: i64,
    /// Whether it is the first of its measure.
    pub downbeat: bool,
    /// Its exact time.
    pub time: Time,
}

impl Tempo {
    /// The beat, tempo and measure at a time.
    pub fn meter_at(&self, time: Time) -> Meter {
        let beat = self.beat_at(time);
        let measure = beat.floor().div_euclid(self.beats_per_measure().into());
        Meter {
            beat,
            bpm: self.bpm_at(beat),
            measure,
            in_measure: beat - self.start_of_measure(measure),
        }
    }

    /// The first beat of a measure.
    pub fn start_of_measure(&self, measure: i64) -> Beat {
        Beat::whole(measure.saturating_mul(self.beats_per_measure().into()))
    }
}

/// The whole beats since the last step, if there are any. Each comes exactly once, however long
/// the step, except those that a warp or a seek passes over.
///
/// ```
/// # use {std::sync::Arc, wirework::prelude::*, wirework_rhythm::prelude::*};
/// let counted = beats(&Arc::new(Tempo::default())).map(|pulses| pulses.len());
/// assert_eq!(counted.trace(0.01, [0.0, 0.4, 1.6].map(Time::from_secs)), [Some(1), None, Some(3)]);
/// ```
#[cfg_attr(feature = "inspect", track_caller)]
pub fn beats<A: Timed + 'static>(tempo: &Arc<Tempo>) -> Wire![A => SmallVec<[Pulse; 1]>; use<A>] {
    let tempo = tempo.clone();
    wire!(|input: A| {
        let reached = state!(None::<Time>);
        let now = input.song_time();
        let before = reached
            .replace(now)
            .filter(|before| *before <= now && !input.sought());
        let before = before.unwrap_or(now - crate::units::TICK);
        // One more on each side, since rounding and pauses blur which beat a time is in.
        let last = tempo.beat_at(now).floor() + 1;
        let first = (tempo.beat_at(before).floor() - 1).max(last - MOST_IN_A_STEP);
        let pulse = |beat: i64| {
            let (time, downbeat) = (
                tempo.time_at(Beat::whole(beat)),
                beat % i64::from(tempo.beats_per_measure()) == 0,
            );
            (before < time && time <= now && !tempo.skips(Beat::whole(beat))).then_some(Pulse {
                beat,
                downbeat,
                time,
            })
        };
        let pulses: SmallVec<_> = (first..=last).filter_map(pulse).collect();
        (!pulses.is_empty()).then_some(pulses)
    })
}
