//! Scroll tracks for imported charts, whose own games scroll faster at a faster tempo.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use wirework::Time;

use crate::{ScrollChange, ScrollTrack};

/// The tempo that lasts longest before `end`, which other games scroll at speed 1. Of two that
/// last as long, it is the earlier. `tempos` are in order, each with its start.
pub fn main_bpm(tempos: &[(Time, f64)], end: Time) -> f64 {
    // Tempos are the same if their beats are, to the microsecond.
    let key = |bpm: f64| (60e6 / bpm).round() as u64;
    let ends = tempos.iter().skip(1).map(|(time, _)| *time).chain([end]);
    let mut lengths = BTreeMap::<u64, Time>::new();
    for (&(start, bpm), until) in tempos.iter().zip(ends) {
        *lengths.entry(key(bpm)).or_default() += (until.min(end) - start).max(Time::ZERO);
    }
    let bpms = tempos.iter().map(|(_, bpm)| *bpm);
    bpms.min_by_key(|bpm| Reverse(lengths[&key(*bpm)]))
        .unwrap_or(120.0)
}

/// A scroll track of steps, without those that change nothing.
pub fn stepped_scroll(steps: impl IntoIterator<Item = (Time, f64)>) -> ScrollTrack {
    let mut changes = Vec::<ScrollChange>::new();
    for (at, speed) in steps {
        changes.pop_if(|last| last.at == at);
        if changes.last().map_or(1.0, |last| last.speed) != speed {
            changes.push(ScrollChange::step(at, speed));
        }
    }
    ScrollTrack::new(changes)
}
