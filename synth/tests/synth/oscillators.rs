use std::f64::consts::{PI, TAU};

use wirework::prelude::*;
use wirework_synth::prelude::*;

use crate::measure::*;

/// Anything unwanted is this many decibels below the fundamental, as the manual says.
fn floor(shape: &str, rate: u32) -> f64 {
    if (shape, rate) == ("saw", 22_050) {
        -115.0
    } else {
        -120.0
    }
}

/// Each shape's name and its Fourier series.
type Shape = (&'static str, fn(f64) -> f64);
const SHAPES: [Shape; 4] = [
    ("sine", |k| if k == 1.0 { 1.0 } else { 0.0 }),
    ("saw", |k| 2.0 / (PI * k)),
    ("square", |k| (k % 2.0) * 4.0 / (PI * k)),
    ("triangle", |k| (k % 2.0) * 8.0 / (PI * k).powi(2)),
];

fn tone(shape: &str, hz: impl std::fmt::Display, rate: u32) -> Vec<f32> {
    at(rate)
        .seconds(1.0)
        .samples(parsed(&format!("{shape}({hz})")))
        .unwrap()
}

#[test]
fn steady_tones_are_their_fourier_series_and_nothing_else() {
    for (shape, series) in SHAPES {
        for rate in RATES {
            for hz in [59, 443, 1759, 2797, 3499] {
                let found = amplitudes(&tone(shape, hz, rate));
                let flat_below = (0.35 * f64::from(rate)).min(18_000.0);
                for (bin, &amplitude) in found.iter().enumerate().take(20_000) {
                    let harmonic = (bin as f64 / hz as f64).round();
                    let expected = if harmonic > 0.0 {
                        series(harmonic)
                    } else {
                        0.0
                    };
                    let place = || format!("{shape}({hz}) at {rate} Hz, bin {bin}");
                    if expected == 0.0 || bin.abs_diff(harmonic as usize * hz) > 4 {
                        assert!(
                            decibels(amplitude / found[hz]) < floor(shape, rate),
                            "{}: {amplitude}",
                            place()
                        );
                    } else if bin % hz == 0 && (bin as f64) < flat_below {
                        assert!(
                            decibels(amplitude / expected).abs() < 0.01,
                            "{}: {amplitude}",
                            place()
                        );
                    }
                }
            }
        }
    }
}

#[test]
fn the_phase_starts_at_zero_and_advances_before_the_output() {
    for rate in RATES {
        let seconds = |index| (index + 1) as f64 / f64::from(rate);
        assert_close(
            &tone("sine", 440, rate),
            |index| (TAU * 440.0 * seconds(index)).sin(),
            1e-4,
        );
    }
}

#[test]
fn a_moving_frequency_is_integrated() {
    let swept = second(sine(time() * 100.0 + 200.0));
    // The sum of 200 + 100 k / 48000 for k from 1 to n.
    let cycles = |n: f64| (200.0 * n + 100.0 / 48_000.0 * n * (n + 1.0) / 2.0) / 48_000.0;
    assert_close(
        &swept,
        |index| (TAU * cycles((index + 1) as f64)).sin(),
        1e-4,
    );
}

#[test]
fn every_shape_is_in_phase_with_the_sine_and_runs_backwards_as_its_negative() {
    for (shape, series) in SHAPES {
        let forwards = tone(shape, 1759, 48_000);
        let fundamental = spectrum(forwards.iter().map(|&sample| sample.into()))[1759] / 24_000.0;
        let lead = fundamental.arg() + PI / 2.0 - TAU * 1759.0 / 48_000.0;
        assert!(
            lead.abs() < 1e-3 && (fundamental.norm() - series(1.0)).abs() < 1e-3,
            "{shape}"
        );
        assert_close(
            &tone(shape, -1759, 48_000),
            |index| (-forwards[index]).into(),
            1e-6,
        );
        assert!(peak(&forwards) < 1.2, "{shape}");
    }
}

#[test]
fn a_constant_wire_is_as_good_as_a_number() {
    for (shape, _) in SHAPES {
        // A steady pitch has its own arithmetic, which rounds differently.
        let steady = tone(shape, 3499, 44_100);
        let wired = tone(shape, "constant(3499)", 44_100);
        assert_close(&wired, |index| steady[index].into(), 1e-5);
    }
}

#[test]
fn extreme_frequencies_are_harmless() {
    for shape in ["saw", "square", "triangle"] {
        for hz in ["24000", "-50000", "1e30", "time() * 1e5 + 24000"] {
            assert_eq!(peak(&tone(shape, hz, 48_000)), 0.0, "{shape}({hz})");
        }
        for hz in ["0", "1e-30", "23999", "noise() * 30000"] {
            assert!(peak(&tone(shape, hz, 48_000)) < 1.3, "{shape}({hz})");
        }
    }
}

#[test]
fn noise_is_even_and_white() {
    let samples = Render::new().seconds(4.0).samples(noise()).unwrap();
    let mut tenths = [0; 10];
    samples
        .iter()
        .for_each(|&sample| tenths[((f64::from(sample) + 1.0) * 5.0) as usize] += 1);
    // Four standard deviations, in both tests.
    assert!(
        tenths
            .iter()
            .all(|&count| (18_675..19_725).contains(&count)),
        "{tenths:?}"
    );
    for lag in 1..=8 {
        let products: Vec<_> = samples
            .iter()
            .zip(&samples[lag..])
            .map(|(a, b)| a * b)
            .collect();
        assert!(mean(&products).abs() < 0.003, "lag {lag}");
    }
}

#[test]
fn two_noises_are_independent() {
    assert!((rms(&second(noise() - noise())) - (2.0_f64 / 3.0).sqrt()).abs() < 0.01);
}
