//! Tempo and scroll tracks, against numeric integration.

use wirework::prelude::*;
use wirework_rhythm::prelude::*;
use wirework_rhythm::{ScrollChange, ScrollTrack, TempoChange, TempoError};

use crate::tools::{bpm, secs};

/// A change: where, to what, over how long, and along which curve.
type Change = (f64, f64, f64, Ease);

fn changes(random: &mut Random, least: f64, most: f64) -> Vec<Change> {
    let curves = [
        Curve::Sine,
        Curve::Quad,
        Curve::Cubic,
        Curve::Quint,
        Curve::Circ,
        Curve::Bounce,
    ];
    let mut at = -2.0;
    let change = |_| {
        // On a grid, so that the slices of `integral` do not straddle a step.
        at += (1 + random.below(24)) as f64 / 4.0;
        let curve = curves[random.below(curves.len())];
        let ease = [
            Ease::Linear,
            Ease::In(curve),
            Ease::Out(curve),
            Ease::InOut(curve),
        ][random.below(4)];
        (
            at,
            least + random.unit() * (most - least),
            if random.chance(0.4) {
                0.0
            } else {
                random.unit() * 6.0
            },
            ease,
        )
    };
    (0..6).map(change).collect()
}

/// A change starts from wherever the one before had got to.
fn value(initial: f64, changes: &[Change], place: f64) -> f64 {
    match changes.split_last() {
        None => initial,
        Some((&(at, ..), earlier)) if place < at => value(initial, earlier, place),
        Some((&(at, to, over, _), _)) if place >= at + over => to,
        Some((&(at, to, over, ease), earlier)) => {
            let from = value(initial, earlier, at);
            from + (to - from) * ease.at((place - at) / over)
        }
    }
}

/// By the midpoint rule, from zero to each eighth from -4 to 40.
fn integral(of: impl Fn(f64) -> f64) -> impl Iterator<Item = (f64, f64)> {
    let eighth = |index: i32| {
        (0..100)
            .map(|slice| of((f64::from(index) + (f64::from(slice) + 0.5) / 100.0) / 8.0) / 800.0)
            .sum::<f64>()
    };
    let mut total = -(-32..0).map(eighth).sum::<f64>();
    let sums = (-32..320).map(|index| {
        total += eighth(index);
        (f64::from(index + 1) / 8.0, total)
    });
    sums.collect::<Vec<_>>().into_iter()
}

#[test]
fn beats_give_the_integral_of_the_tempo_and_come_back_from_it() {
    for seed in 0..40 {
        let changes = changes(&mut Random::new(seed), 50.0, 300.0);
        let ours = changes.iter().map(|&(at, to, over, ease)| {
            (
                Beat::new(at),
                if over == 0.0 {
                    TempoChange::To(bpm(to))
                } else {
                    TempoChange::Eased(bpm(to), Beat::new(over), ease)
                },
            )
        });
        let tempo = Tempo::new(secs(1.5), bpm(120.0), ours).unwrap();
        for (beat, seconds) in integral(|beat| 60.0 / value(120.0, &changes, beat)) {
            let time = tempo.time_at(Beat::new(beat));
            assert!(
                (time.as_secs() - 1.5 - seconds).abs() < 1e-4,
                "seed {seed}, beat {beat}: {time:?}, not {seconds}"
            );
            assert!((tempo.beat_at(time).get() - beat).abs() < 1e-8);
            assert!(
                (tempo.time_at(tempo.beat_at(secs(seconds))) - secs(seconds))
                    .ticks()
                    .abs()
                    <= 2
            );
            assert!(
                (tempo.bpm_at(Beat::new(beat)).get() - value(120.0, &changes, beat)).abs() < 0.01
            );
        }
    }
}

#[test]
fn a_straight_ramp_takes_the_time_that_the_logarithm_says() {
    let ramp = TempoChange::Eased(bpm(240.0), Beat::new(32.0), Ease::Linear);
    let tempo = Tempo::new(Time::ZERO, bpm(60.0), [(Beat::ZERO, ramp)]).unwrap();
    assert!(
        (tempo.time_at(Beat::new(32.0)).as_secs() - 60.0 * 32.0 / 180.0 * 4_f64.ln()).abs() < 1e-8
    );
}

#[test]
fn scroll_positions_are_the_integral_of_the_speed() {
    for seed in 0..40 {
        let changes = changes(&mut Random::new(seed), -2.0, 4.0);
        let track = ScrollTrack::new(changes.iter().map(|&(at, speed, over, ease)| ScrollChange {
            at: secs(at),
            speed,
            over: secs(over),
            ease,
        }));
        for (time, position) in integral(|time| value(1.0, &changes, time)) {
            assert!(
                (track.position_at(secs(time)).get() - position).abs() < 1e-3,
                "seed {seed} at {time}"
            );
        }
    }
}

#[test]
fn stops_delays_and_warps_hold_and_skip_the_beat() {
    use TempoChange::*;
    let changes = [
        (1.0, Stop(secs(2.0))),
        (2.0, Delay(secs(3.0))),
        (3.0, Warp(Beat::new(2.0))),
        (4.0, Warp(Beat::new(2.0))),
    ];
    let tempo = Tempo::new(
        Time::ZERO,
        bpm(60.0),
        changes.map(|(beat, change)| (Beat::new(beat), change)),
    )
    .unwrap();
    for (beat, time, skipped) in [
        (1.0, 1.0, false),
        (1.5, 3.5, false),
        (2.0, 7.0, false),
        (3.0, 8.0, true),
        (5.5, 8.0, true),
        (6.0, 8.0, false),
        (7.0, 9.0, false),
    ] {
        assert_eq!(
            (tempo.time_at(Beat::new(beat)), tempo.skips(Beat::new(beat))),
            (secs(time), skipped),
            "beat {beat}"
        );
    }
    for (time, beat) in [(2.0, 1.0), (5.0, 2.0), (7.5, 2.5), (8.0, 6.0)] {
        assert_eq!(tempo.beat_at(secs(time)), Beat::new(beat));
    }
}

#[test]
fn a_tempo_cannot_be_nan_zero_or_negative_even_on_the_way() {
    assert!(
        [f64::NAN, 0.0, -1.0, f64::INFINITY]
            .iter()
            .all(|value| Bpm::new(*value).is_none())
    );
    assert_eq!(Beat::new(f64::NAN), Beat::ZERO);
    let dips = TempoChange::Eased(bpm(1000.0), Beat::new(4.0), Ease::In(Curve::Back));
    assert!(matches!(
        Tempo::new(Time::ZERO, bpm(10.0), [(Beat::ZERO, dips)]),
        Err(TempoError::Overshoot(_))
    ));
}
