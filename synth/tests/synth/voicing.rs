//! Sync, operators, the ladder, overdrive, loops and the sidechain, against their maths.

use std::f64::consts::{PI, TAU};

use wirework::prelude::*;
use wirework_synth::prelude::*;

use crate::measure::*;

/// The power that is not at a multiple of `hz`, below `top`, in dB of the power that is.
fn aliasing(samples: &[f32], hz: usize, top: usize) -> f64 {
    let (mut wanted, mut folded) = (0.0, 0.0);
    for (bin, amplitude) in amplitudes(samples).into_iter().enumerate().take(top) {
        *if (bin + 5) % hz <= 10 {
            &mut wanted
        } else {
            &mut folded
        } += amplitude * amplitude;
    }
    10.0 * f64::log10(folded / wanted)
}

#[test]
fn hard_sync_has_the_harmonics_of_its_shape_and_no_aliases() {
    for rate in [44_100, 48_000] {
        for (hz, synced) in [
            (113, 407.0),
            (1013, 2500.0),
            (1013, 2532.5),
            (2999, 11_000.0),
            (4201, 3000.0),
        ] {
            let samples = at(rate)
                .seconds(1.0)
                .samples(hard_sync(hz as f64, synced))
                .unwrap();
            let level = aliasing(&samples, hz, usize::MAX);
            assert!(level < -80.0, "{hz}, {synced}: {level}");

            let ratio = synced / hz as f64;
            let cycle = (0..1 << 16)
                .map(|at| 2.0 * ((f64::from(at) / 65536.0 * ratio + 0.5).fract() - 0.5));
            let exact = spectrum(cycle)[2].norm() / 32768.0;
            assert!((amplitudes(&samples)[2 * hz] - exact).abs() < 2e-3);
            assert!(mean(&samples).abs() < 1e-3);
        }
    }
}

#[test]
fn an_operators_feedback_gives_the_bessel_harmonics() {
    // y = sin(x + βy) has harmonics of 2 J_n(nβ) / nβ.
    let bessel = |n: f64, x: f64| {
        (0..1000)
            .map(|at| (f64::from(at) + 0.5) * PI / 1000.0)
            .map(|t| (n * t - x * t.sin()).cos())
            .sum::<f64>()
            / 1000.0
    };
    let found = amplitudes(&second(operator(20.0, 0.0, 0.8)));
    for n in [1.0, 2.0, 3.0, 4.0] {
        assert!(
            (found[20 * n as usize] - 2.0 * bessel(n, n * 0.8) / (n * 0.8)).abs() < 3e-3,
            "{n}"
        );
    }
}

#[test]
fn the_ladder_is_four_poles_in_a_loop_and_sings_from_1() {
    for (hz, resonance) in [
        (100, 0.0),
        (2000, 0.0),
        (4000, 0.0),
        (100, 0.75),
        (1000, 0.75),
    ] {
        let warped = (PI * hz as f64 / 48_000.0).tan() / (PI / 48.0).tan();
        let exact = 1.0
            / (realfft::num_complex::Complex::new(1.0, warped).powi(4) + 4.0 * resonance).norm();
        let found = amplitudes(&second(
            (sine(hz as f64) * 0.01) >> ladder(1000.0, resonance),
        ))[hz]
            / 0.01;
        assert!(decibels(found / exact).abs() < 0.1, "{hz}, {resonance}");
    }
    let singing = second(parsed("(once() >> 1).or(0) >> ladder(1000, 1.1)"));
    assert!((0.1..1.0).contains(&rms(&singing[40_000..])) && amplitudes(&singing)[1000] > 0.1);
}

#[test]
fn overdrive_has_the_harmonics_of_tanh_without_its_aliases() {
    let [plain, fine] =
        ["saturate", "overdrive"].map(|wire| second(parsed(&format!("sine(2999) >> {wire}(10)"))));
    assert!(aliasing(&plain, 2999, 20_000) > -30.0 && aliasing(&fine, 2999, 20_000) < -70.0);
    let exact = spectrum((0..4096).map(|at| (10.0 * (TAU * f64::from(at) / 4096.0).sin()).tanh()));
    for n in [1, 3, 5] {
        assert!((amplitudes(&fine)[2999 * n] - exact[n].norm() / 2048.0).abs() < 2e-3);
    }
}

#[test]
fn a_delay_keeps_every_sample_and_a_loop_rings_out_and_ends() {
    let burst = second(noise() >> lasting(0.1));
    let late = second(noise() >> lasting(0.1) >> delay_by(0.25));
    assert_eq!(late, [vec![0.0; 12_000], burst.clone()].concat());
    assert_eq!(second(noise() >> lasting(0.1) >> delay_by(0.0)), burst);

    let rung = at(1000)
        .samples(parsed("1 >> once() >> delay_by(0.299).feedback(0.5)"))
        .unwrap();
    let expected = |at: usize| {
        if at % 300 == 299 {
            0.5_f64.powi(at as i32 / 300)
        } else {
            0.0
        }
    };
    assert_close(&rung, expected, 0.0);
    // The repeats end at -100 dB, which is 17 halvings.
    assert!((16 * 300..19 * 300).contains(&rung.len()));
}

#[test]
fn a_sidechain_follows_its_key_and_outlasts_it() {
    let ducked = second(parsed(
        "0.5 >> sidechain(0.1 >> lasting(0.5) >> width(1), -40, 4, 0.001, 0.01)",
    ));
    assert!((decibels(f64::from(ducked[20_000]) / 0.5) + 15.0).abs() < 0.01);
    assert!((ducked[47_999] - 0.5).abs() < 1e-4);
}

#[test]
fn a_sample_at_a_negative_rate_plays_backwards() {
    let sample = Sample::<f32>::load("tests/data/tone.wav").unwrap();
    let mut forwards = second(play_sample(&sample, 1.0));
    forwards.reverse();
    assert_eq!(second(play_sample(&sample, -1.0)), forwards);
}
