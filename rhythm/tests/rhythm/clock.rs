use wirework::music::{Playhead, Status};
use wirework::prelude::*;
use wirework_rhythm::Heard;
use wirework_rhythm::prelude::*;

use crate::device::{Frame, SLOW_FRAMES, STEADY, Scenario};
use crate::tools::secs;

/// The 99th percentile of a clock's error after two seconds, in milliseconds.
fn error(scenario: Scenario, seed: u64, mut clock: impl FnMut(&Frame) -> f64) -> f64 {
    let errors = scenario
        .frames(seed, 1, 0.0)
        .map(|frame| (frame.now, (clock(&frame) - frame.heard).abs() * 1000.0));
    let mut errors: Vec<_> = errors
        .filter(|(now, _)| *now > 2.0)
        .map(|(_, error)| error)
        .collect();
    errors.sort_by(f64::total_cmp);
    errors[errors.len() * 99 / 100]
}

fn ours() -> impl FnMut(&Frame) -> f64 {
    let (mut clock, mut last) = (Runner::new(song_clock()), Time::ZERO);
    move |frame| {
        let time = clock
            .step(
                frame.dt,
                (Transport::new(1, Time::ZERO), Some(frame.playhead.clone())),
            )
            .unwrap()
            .time;
        assert!(time >= std::mem::replace(&mut last, time) && time <= frame.playhead.music.end);
        time.as_secs()
    }
}

/// Adds `dt`, and goes a tenth of the way to each reading, less the latency; or all of it past 60 ms.
fn easing() -> impl FnMut(&Frame) -> f64 {
    let mut time = 0.0;
    move |frame| {
        time += frame.dt.as_secs();
        let error = frame.playhead.music.start.as_secs() - 0.02 - time;
        time += if error.abs() > 0.06 {
            error
        } else {
            error / 10.0
        };
        time
    }
}

/// Run it with `--nocapture` for the table in `docs/performance.md`.
#[test]
fn it_stays_with_the_sound_in_each_scenario_and_beats_an_easing_clock() {
    let scenarios = [
        ("Steady: 10 ms buffers", STEADY, 0.5),
        ("`dt` 2% slow, 12 ms buffers", SLOW_FRAMES, 0.5),
        (
            "`dt` and timestamps 2% slow",
            Scenario {
                stamps_too: true,
                ..SLOW_FRAMES
            },
            0.5,
        ),
        (
            "`dt` and timestamps 2% fast",
            Scenario {
                stamps_too: true,
                frame_clock: 1.02,
                ..SLOW_FRAMES
            },
            0.5,
        ),
        (
            "2,048-frame buffers at 44.1 kHz",
            Scenario {
                buffer: 2048.0 / 44_100.0,
                ..STEADY
            },
            0.5,
        ),
        (
            "A 250 ms frame stall",
            Scenario {
                frame_stall: 0.25,
                ..STEADY
            },
            0.5,
        ),
        (
            "100 ppm drift for 10 minutes",
            Scenario {
                device_clock: 1.0001,
                length: 600.0,
                ..STEADY
            },
            0.5,
        ),
        (
            "Audio stops for 100 ms",
            Scenario {
                sound_stall: 0.1,
                ..STEADY
            },
            3.0,
        ),
        (
            "Audio stops for 30 ms",
            Scenario {
                sound_stall: 0.03,
                ..STEADY
            },
            3.0,
        ),
        (
            "Callbacks 3 ms late, 8 ms spikes",
            Scenario {
                lateness: 0.003,
                spike: 0.008,
                ..STEADY
            },
            3.0,
        ),
    ];
    for (name, scenario, limit) in scenarios {
        let worst = |error: &dyn Fn(u64) -> f64| (0..5).map(error).fold(0.0, f64::max);
        let (ours, easing) = (
            worst(&|seed| error(scenario, seed, ours())),
            worst(&|seed| error(scenario, seed, easing())),
        );
        println!("| {name} | {ours:.2} ms | {easing:.1} ms |");
        assert!(
            ours < limit && ours * 3.0 < easing,
            "{name}: {ours} ms, and {easing} ms by easing"
        );
    }
}

#[test]
fn a_timestamp_that_steps_back_or_leaps_does_not_take_the_song_with_it() {
    for (shift, both) in [(-5.0, true), (-5.0, false), (3600.0, true), (3600.0, false)] {
        let mut clock = ours();
        for mut frame in STEADY.frames(0, 1, 0.0) {
            // Either the whole clock changes for good, or one reading is wrong.
            if frame.now >= 5.0 && (both || frame.now < 5.01) {
                frame.playhead.heard_at += secs(shift);
                frame.playhead.now += secs(if both { shift } else { 0.0 });
            }
            let limit = if frame.now < 0.1 || (5.0..5.1).contains(&frame.now) {
                0.04
            } else {
                0.001
            };
            assert!(
                (clock(&frame) - frame.heard).abs() < limit,
                "{shift} at {}",
                frame.now
            );
        }
    }
}

/// Steps a clock on a steady device whose music is `music(sound)`, with the transport of each moment.
fn follow(transport: impl Fn(f64) -> Transport, music: impl Fn(f64) -> f64) -> Vec<(f64, Heard)> {
    let mut clock = Runner::new(song_clock());
    let frames = Scenario {
        length: 8.0,
        ..STEADY
    }
    .frames(0, 0, 0.0)
    .map(
        |Frame {
             now,
             heard,
             dt,
             playhead,
         }| {
            let [start, end] = [
                playhead.sound.start.as_secs(),
                playhead.sound.end.as_secs() - 1e-7,
            ];
            let status = if start > 7.0 {
                Status::Ended
            } else {
                Status::Playing
            };
            let playhead = Playhead::new(
                transport(start).take,
                playhead.heard_at,
                playhead.sound,
                secs(music(start))..secs(music(end)),
            )
            .with_now(playhead.now)
            .with_status(status);
            (
                heard,
                clock.step(dt, (transport(now), Some(playhead))).unwrap(),
            )
        },
    );
    frames.collect()
}

#[test]
fn it_follows_a_lead_in_a_pause_a_change_of_rate_and_the_end() {
    let transport = |now: f64| {
        Transport::new(1, secs(-1.0))
            .with_paused((2.0..3.0).contains(&now))
            .with_rate(if now < 5.0 { 1.0 } else { 1.5 })
    };
    let music = |sound: f64| {
        -1.0 + sound.min(2.0) + (sound - 3.0).clamp(0.0, 2.0) + 1.5 * (sound - 5.0).max(0.0)
    };
    let steps = follow(transport, music);
    // A change that falls in a buffer that the game never saw is placed to within that buffer.
    let near_change = |sound: f64| [2.0, 3.0, 5.0].iter().any(|at| (sound - at).abs() < 0.02);
    for &(sound, heard) in &steps[2..] {
        assert!(
            (heard.time.as_secs() - music(sound)).abs()
                < if near_change(sound) { 0.005 } else { 0.001 },
            "at {sound}: {heard:?}"
        );
        assert!(heard.locked && heard.jumps == 0 && !heard.sought);
    }
    assert_eq!(
        (
            steps[0].1.time,
            steps[0].1.status,
            steps[steps.len() - 1].1.status
        ),
        (secs(-1.0), Status::Playing, Status::Ended)
    );
}

#[test]
fn it_goes_back_only_on_a_seek_and_ignores_the_old_takes_playhead() {
    let transport = |now: f64| {
        if now < 4.0 {
            Transport::new(1, secs(60.0))
        } else {
            Transport::new(2, secs(10.0))
        }
    };
    let music = |sound: f64| {
        if sound < 4.0 {
            60.0 + sound
        } else {
            6.0 + sound
        }
    };
    let steps = follow(transport, music);
    let back: Vec<_> = steps
        .windows(2)
        .filter(|pair| pair[1].1.time < pair[0].1.time)
        .map(|pair| pair[1].1)
        .collect();
    assert!(
        matches!(back[..], [only] if only.sought && only.time == secs(10.0)),
        "{back:?}"
    );
    assert!(
        steps
            .iter()
            .filter(|(sound, _)| *sound > 4.05)
            .all(|(sound, heard)| (heard.time.as_secs() - music(*sound)).abs() < 0.001)
    );

    let stale = STEADY.frames(0, 1, 100.0).next().unwrap().playhead;
    let input = (Transport::new(2, Time::ZERO).with_rate(0.5), Some(stale));
    let free = (constant(input) >> song_clock())
        .map(|heard| (heard.time, heard.locked))
        .trace(1.0, [(); 3]);
    assert_eq!(free, [0.0, 0.5, 1.0].map(|time| Some((secs(time), false))));
}

#[test]
fn an_offset_is_real_time() {
    for (rate, song) in [(0.75, 0.075), (1.0, 0.1), (1.5, 0.15)] {
        let heard = Runner::new(song_clock())
            .step(
                Time::ZERO,
                (Transport::new(1, secs(1.0)).with_rate(rate), None),
            )
            .unwrap();
        assert_eq!(heard.delayed(secs(0.1)).time, secs(1.0 - song));
    }
}
