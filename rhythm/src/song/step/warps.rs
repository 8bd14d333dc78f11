//! Negative tempos and stops, which old files use as warps.

use wirework::Time;

use crate::{Beat, Bpm, TempoChange};

/// The nearest 48th of a beat.
pub fn on_grid(beats: f64) -> Beat {
    Beat(Time::from_ticks(Time::TICKS_PER_SECOND / 48) * (beats * 48.0).round() as i64)
}

/// Gives the first tempo, and changes in which time never goes back. Time that goes back is a
/// debt, and beats are skipped until it has been repaid. Both lists are in order. A tempo above
/// `fastest` takes no time at all.
pub fn unwind(
    bpms: &[(Beat, f64)],
    stops: &[(Beat, f64)],
    fastest: f64,
) -> Option<(Bpm, Vec<(Beat, TempoChange)>)> {
    let ordinary = |bpm: f64| Bpm::new(bpm).filter(|_| bpm <= fastest);
    let bpms: Vec<_> = bpms
        .iter()
        .copied()
        .filter(|(_, bpm)| *bpm != 0.0)
        .collect();
    let first = bpms
        .partition_point(|(beat, _)| *beat <= Beat::ZERO)
        .saturating_sub(1);
    let initial = bpms[first..].iter().find_map(|(_, bpm)| ordinary(*bpm))?;

    // Each is a beat, a new tempo or none, and a stop. The last settles any debt.
    let tempos = bpms[first + 1..]
        .iter()
        .map(|&(beat, bpm)| (beat, Some(bpm), 0.0));
    let mut events: Vec<_> = tempos
        .chain(stops.iter().map(|&(beat, pause)| (beat, None, pause)))
        .collect();
    events.sort_by_key(|(beat, ..)| *beat);
    events.push((Beat::new(1e9), None, 0.0));

    let (mut changes, mut from, mut bpm, mut debt) = (Vec::new(), Beat::ZERO, bpms[first].1, 0.0);
    for (beat, next_bpm, pause) in events {
        let seconds = if bpm > fastest {
            0.0
        } else {
            (beat - from).get() * 60.0 / bpm
        };
        let skipped = if seconds <= debt {
            beat - from
        } else {
            on_grid(debt * bpm / 60.0)
        };
        changes.extend((skipped > Beat::ZERO).then_some((from, TempoChange::Warp(skipped))));
        debt = (debt - seconds).max(0.0);

        changes.extend(
            next_bpm
                .and_then(ordinary)
                .map(|bpm| (beat, TempoChange::To(bpm))),
        );
        changes.extend(
            (pause > debt).then(|| (beat, TempoChange::Stop(Time::from_secs(pause - debt)))),
        );
        (from, bpm, debt) = (beat, next_bpm.unwrap_or(bpm), (debt - pause).max(0.0));
    }
    Some((initial, changes))
}
