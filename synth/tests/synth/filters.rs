use std::f64::consts::TAU;

use realfft::num_complex::Complex;

use crate::measure::*;

const KINDS: [&str; 7] = [
    "lowpass",
    "highpass",
    "bandpass",
    "notch",
    "bell",
    "low_shelf",
    "high_shelf",
];

fn filter(kind: &str, hz: &str, q: &str, db: f64) -> String {
    if kind == "bell" || kind.ends_with("shelf") {
        format!("{kind}({hz}, {q}, {db})")
    } else {
        format!("{kind}({hz}, {q})")
    }
}

/// The biquads of Robert Bristow-Johnson's Audio EQ Cookbook, at a frequency in cycles a sample.
fn cookbook(kind: &str, centre: f64, q: f64, db: f64, frequency: f64) -> Complex<f64> {
    let (sin, cos) = (TAU * centre).sin_cos();
    let (alpha, gain) = (sin / (2.0 * q), 10_f64.powf(db / 40.0));
    let poles = |alpha: f64| [1.0 + alpha, -2.0 * cos, 1.0 - alpha];
    let shelf = |sign: f64| {
        let (even, odd) = (
            gain + 1.0 + sign * (gain - 1.0) * cos,
            2.0 * gain.sqrt() * alpha,
        );
        [
            even + odd,
            -2.0 * (sign * (gain - 1.0) + (gain + 1.0) * cos),
            even - odd,
        ]
    };
    let (above, below) = match kind {
        "lowpass" => ([0.5, 1.0, 0.5].map(|b| b * (1.0 - cos)), poles(alpha)),
        "highpass" => ([0.5, -1.0, 0.5].map(|b| b * (1.0 + cos)), poles(alpha)),
        "bandpass" => ([alpha, 0.0, -alpha], poles(alpha)),
        "notch" => (poles(0.0), poles(alpha)),
        "low_shelf" => (shelf(-1.0).map(|b| b * gain), shelf(1.0)),
        "high_shelf" => (shelf(1.0).map(|b| b * gain), shelf(-1.0)),
        _ => (poles(alpha * gain), poles(alpha / gain)),
    };
    let z = Complex::from_polar(1.0, -TAU * frequency);
    let value = |[a, b, c]: [f64; 3]| a + b * z + c * z * z;
    value(above) / value(below)
}

#[test]
fn responses_match_their_formulas_in_gain_and_phase() {
    let settings = [
        (30.0, 0.707, -9.0),
        (800.0, 2.0, 3.0),
        (5000.0, 20.0, 18.0),
        (10_000.0, 0.3, -24.0),
    ];
    for kind in KINDS {
        for rate in RATES {
            for (hz, q, db) in settings {
                for cutoff in [format!("{hz}"), format!("constant({hz})")] {
                    let filter = filter(kind, &cutoff, &q.to_string(), db);
                    let impulse = parsed(&format!("(once() >> 1).or(0) >> {filter}"));
                    let response = at(rate).seconds(1.0).samples(impulse).unwrap();
                    let rate = f64::from(rate);
                    for (bin, found) in spectrum(response.into_iter().map(f64::from))
                        .iter()
                        .enumerate()
                    {
                        let expected = cookbook(kind, hz / rate, q, db, bin as f64 / rate);
                        // Beside a notch's zero, the least error of pitch is a large share of the gain.
                        let floor = if kind == "notch" { 0.1 } else { 0.01 };
                        let error = (found - expected).norm() / (expected.norm() + floor);
                        assert!(
                            error < 1e-3,
                            "{filter} at {rate} Hz, bin {bin}: {found}, not {expected}"
                        );
                    }
                }
            }
        }
    }
}

#[test]
fn fast_sweeps_past_nyquist_stay_bounded() {
    let sweeps = [
        "noise() * 60000",
        "sine(3000) * 30000 + 20000",
        "square(50) * 50000",
        "saw(7) * 1e9",
    ];
    for kind in KINDS {
        for hz in sweeps {
            for q in ["0.707", "10", "noise() * 10"] {
                let filter = filter(kind, hz, q, 6.0);
                let level = peak(
                    &at(48_000)
                        .seconds(4.0)
                        .samples(parsed(&format!("noise() >> {filter}")))
                        .unwrap(),
                );
                // A Q of 0 weighs the band by 100.
                assert!(
                    level < if q.starts_with("noise") { 1000.0 } else { 60.0 },
                    "{filter}: {level}"
                );
            }
        }
    }
}

#[test]
fn absurd_settings_are_bounded_and_the_filter_recovers() {
    for kind in KINDS {
        for hz in ["-1", "0", "0.1", "24000", "1e6", "1000"] {
            for q in ["0", "-1", "1000"] {
                let fixed = filter(kind, hz, q, 6.0);
                assert!(
                    peak(&second(parsed(&format!("noise() >> {fixed}")))) < 100.0,
                    "{fixed}"
                );

                let until_half = |bad, good| format!("({bad} >> lasting(0.5)).then({good})");
                let mended = filter(kind, &until_half(hz, "1000"), &until_half(q, "1"), 6.0);
                let mended = second(parsed(&format!("noise() >> {mended}")));
                let sound = second(parsed(&format!(
                    "noise() >> {}",
                    filter(kind, "1000", "1", 6.0)
                )));
                // No gain is above the highest Q.
                assert!(peak(&mended) < 1000.0, "{fixed}");
                assert_close(
                    &mended[26_400..],
                    |index| sound[26_400 + index].into(),
                    1e-4,
                );
            }
        }
    }
}

#[test]
fn a_dying_ring_reaches_exact_silence_without_denormals() {
    for hz in ["500", "constant(500)"] {
        let ring = second(parsed(&format!("(once() >> 1).or(0) >> lowpass({hz}, 4)")));
        assert!(ring.iter().all(|sample| !sample.is_subnormal()));
        assert_eq!(peak(&ring[24_000..]), 0.0);
    }
}
