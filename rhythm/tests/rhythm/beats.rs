//! Wires on song time and on beats.

use std::sync::Arc;

use wirework::prelude::*;
use wirework_rhythm::TempoChange;
use wirework_rhythm::prelude::*;

use crate::tools::{bpm, secs};

/// Beats of 1 s until beat 4, and of 0.25 s after; three to a measure.
fn quickening() -> Arc<Tempo> {
    Arc::new(
        Tempo::new(
            Time::ZERO,
            bpm(60.0),
            [(Beat::new(4.0), TempoChange::To(bpm(240.0)))],
        )
        .unwrap()
        .with_beats_per_measure(3),
    )
}

fn hundredths(range: std::ops::Range<i32>) -> impl Iterator<Item = Time> {
    range.map(|count| secs(f64::from(count) / 100.0))
}

#[test]
fn periodically_pulses_on_the_beat_through_a_tempo_change() {
    let pulses = periodically(1.0)
        .on_beats(&quickening())
        .trace(0.5, hundredths(-150..501));
    let times: Vec<_> = pulses.into_iter().flatten().collect();
    assert_eq!(
        times,
        [-1.0, 0.0, 1.0, 2.0, 3.0, 4.0, 4.25, 4.5, 4.75, 5.0].map(secs)
    );
}

#[test]
fn a_tween_lasts_a_bar_and_starts_afresh_on_a_seek() {
    let bar = Tween::from(0.0)
        .to(3.0, 3.0, Ease::Linear)
        .play()
        .on_beats(&quickening());
    let values = bar.trace(0.01, [3.5, 4.0, 4.25, 4.5, 4.75, 3.25].map(secs));
    assert_eq!(
        values,
        [Some(0.5), Some(1.0), Some(2.0), Some(3.0), None, Some(0.25)]
    );
}

#[test]
fn each_beat_comes_once_with_its_time_whatever_the_steps() {
    let mut random = Random::new(3);
    let mut now = secs(-0.5);
    let times = std::iter::from_fn(|| {
        now += secs([0.0, 0.001, 0.25, 1.7][random.below(4)]);
        (now < secs(12.0)).then_some(now)
    });
    let times: Vec<_> = [secs(-0.5)]
        .into_iter()
        .chain(times)
        .chain([secs(12.0)])
        .collect();
    let pulses = beats(&quickening())
        .trace(0.01, times)
        .into_iter()
        .flatten()
        .flatten();
    let expected = (0..=36).map(|beat| {
        (
            beat,
            beat % 3 == 0,
            secs(if beat < 4 {
                beat as f64
            } else {
                3.0 + beat as f64 / 4.0
            }),
        )
    });
    assert!(
        pulses
            .map(|pulse| (pulse.beat, pulse.downbeat, pulse.time))
            .eq(expected)
    );

    let meter = quickening().meter_at(secs(4.125));
    assert_eq!(
        (meter.beat, meter.bpm, meter.measure, meter.in_measure),
        (Beat::new(4.5), bpm(240.0), 1, Beat::new(1.5))
    );
}

#[test]
fn a_delayed_beat_comes_after_its_pause_and_a_warped_one_never() {
    let changes = [
        (Beat::new(1.0), TempoChange::Delay(secs(0.5))),
        (Beat::new(2.0), TempoChange::Warp(Beat::new(1e6))),
    ];
    let tempo = Arc::new(Tempo::new(Time::ZERO, bpm(60.0), changes).unwrap());
    let pulses = beats(&tempo)
        .map(|pulses| pulses[0])
        .trace(0.01, hundredths(0..300))
        .into_iter()
        .flatten();
    assert!(pulses.map(|pulse| (pulse.beat, pulse.time)).eq([
        (0, secs(0.0)),
        (1, secs(1.5)),
        (1_000_002, secs(2.5))
    ]));
}
