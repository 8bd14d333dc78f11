//! How many voices the live mixer holds in half of a callback.

use wirework_synth::mixer::{Levels, Mixer, Sound};
use wirework_synth::prelude::*;

use crate::patches::{quarter_tone, voice};
use crate::race::{race_self_timed, timed};
use crate::table::head;

const FRAMES: usize = 256;
/// Half of a callback at 48 kHz, in nanoseconds.
const BUDGET: f64 = FRAMES as f64 / 48_000.0 / 2.0 * 1e9;

/// The times of 400 callbacks, quickest first. No two voices start together, so none share work.
fn callbacks(voices: usize) -> Vec<f64> {
    let (rate, mut frames) = (SampleRate::default(), [Stereo::default(); FRAMES]);
    let (mut mixer, mut engine) = Mixer::new(rate, voices);
    for index in 0..voices {
        let levels = Levels::default().with_gain(1.0 / voices as f32);
        mixer.play(
            &Sound::new(voice(quarter_tone(index % 64))),
            mixer.now(),
            levels,
            0,
        );
        engine.fill(&mut frames[..1]);
    }
    let mut times: Vec<_> = (0..400)
        .map(|_| timed(|| engine.fill(&mut frames)))
        .collect();
    assert_eq!((mixer.active(), mixer.stolen()), (voices, 0));
    times.sort_by(f64::total_cmp);
    times
}

pub fn run() {
    let mean = |times: &[f64]| times.iter().sum::<f64>() / times.len() as f64;
    let counts = (1..=32).rev().map(|count| 32 * count);
    let mut trials = counts.map(|voices| (voices, callbacks(voices)));
    let by_mean = trials.find(|(_, times)| mean(times) <= BUDGET);
    let by_worst = by_mean
        .clone()
        .into_iter()
        .chain(trials)
        .find(|(_, times)| times[399] <= BUDGET);
    head("Within 2.67 ms | Voices | Mean callback | Worst callback");
    for (rule, trial) in [("The mean", by_mean), ("Every callback", by_worst)] {
        let (voices, times) = trial.unwrap_or_else(|| (0, callbacks(1)));
        println!(
            "| {rule} | {voices} | {:.2} ms | {:.2} ms |",
            mean(&times) / 1e6,
            times[399] / 1e6
        );
    }

    let [still, gliding] = race_self_timed([&mut || with_knob(0.0), &mut || with_knob(0.001)]);
    println!();
    head("A voice with a knob | Still | Gliding | Ratio");
    println!(
        "| A callback | {:.1} µs | {:.1} µs | {:.1} |",
        still / 1e3,
        gliding / 1e3,
        gliding / still
    );
}

/// The mean time of a callback, when the knob is turned by so much before each.
fn with_knob(turn: f32) -> f64 {
    const CALLBACKS: usize = 100;
    let (rate, mut frames) = (SampleRate::default(), [Stereo::default(); FRAMES]);
    let (mut mixer, mut engine) = Mixer::new(rate, 1);
    let motor = saw(knob(0) * 70.0 + 40.0) >> lowpass(knob(0) * 1500.0 + 300.0, 1.5);
    let voice = mixer.play(&Sound::new(motor * 0.3), mixer.now(), Levels::default(), 0);
    let times = (0..CALLBACKS).map(|index| {
        let levels = Levels::default().with_knobs([turn * index as f32; 4]);
        mixer.set(voice, mixer.now(), levels);
        timed(|| engine.fill(&mut frames))
    });
    times.sum::<f64>() / CALLBACKS as f64
}
