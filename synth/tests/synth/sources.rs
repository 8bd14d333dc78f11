use std::f64::consts::{PI, TAU};

use wirework_synth::Render;

use crate::measure::*;

#[test]
fn a_pulse_is_its_fourier_series_and_nothing_else() {
    for (hz, width) in [(443, 0.1), (1759, 0.25), (3499, 0.8)] {
        let samples = second(parsed(&format!("pulse({hz}, {width})")));
        assert!((mean(&samples) - (2.0 * width - 1.0)).abs() < 1e-3);
        for (bin, amplitude) in amplitudes(&samples)
            .into_iter()
            .enumerate()
            .take(18_000)
            .skip(5)
        {
            let harmonic = (bin + hz / 2) / hz;
            if bin % hz == 0 {
                assert!(
                    (amplitude
                        - (4.0 / (PI * harmonic as f64) * (PI * harmonic as f64 * width).sin())
                            .abs())
                    .abs()
                        < 1e-3
                );
            } else if bin.abs_diff(harmonic * hz) > 4 {
                assert!(
                    decibels(amplitude) < -100.0,
                    "pulse({hz}, {width}) at {bin} Hz"
                );
            }
        }
    }
    assert_close(
        &second(parsed("pulse(440, 0) + pulse(440, 7)")),
        |_| 0.0,
        1e-4,
    );
}

#[test]
fn phase_modulation_is_a_sine_of_a_pushed_phase() {
    let turned = |hz: f64, index: usize| TAU * hz * (index + 1) as f64 / 48_000.0;
    let expected = |index| (turned(440.0, index) + 3.0 * turned(616.0, index).sin()).sin();
    assert_close(
        &second(parsed("phase_mod(440, sine(616) * 3)")),
        expected,
        3e-4,
    );
}

#[test]
fn pink_and_brown_noise_fall_by_3_and_6_db_an_octave_at_any_rate() {
    for (noise, slope, octaves) in [("pink_noise()", -3.01, 7), ("brown_noise()", -6.02, 5)] {
        for rate in [44_100, 96_000] {
            let samples = at(rate).seconds(8.0).samples(parsed(noise)).unwrap();
            let bins = spectrum(samples.iter().map(|&sample| sample.into()));
            let density = |hz: usize| {
                10.0 * (bins[8 * hz..16 * hz]
                    .iter()
                    .map(|bin| bin.norm_sqr())
                    .sum::<f64>()
                    / hz as f64)
                    .log10()
            };
            for octave in 1..=octaves {
                let error =
                    density(100 << octave >> 1) - density(100) - slope * f64::from(octave - 1);
                assert!(
                    error.abs() < 1.5,
                    "{noise} at {rate} Hz, octave {octave}: {error} dB"
                );
            }
            assert!(
                (0.17..0.24).contains(&rms(&samples)),
                "{noise}: {}",
                rms(&samples)
            );
        }
    }
}

#[test]
fn chip_noise_is_a_maximal_sequence_at_its_clock() {
    let samples = Render::new()
        .seconds(3.0)
        .samples(parsed("chip_noise(24000)"))
        .unwrap();
    let bits: Vec<_> = samples[1..]
        .chunks_exact(2)
        .inspect(|pair| assert_eq!(pair[0], pair[1]))
        .map(|pair| pair[0])
        .collect();
    assert_eq!(bits[..32_767], bits[32_767..65_534]);
    assert_eq!(bits[..32_767].iter().sum::<f32>(), 1.0);
}

#[test]
fn a_string_is_in_tune_and_dies_away_as_told() {
    for rate in [44_100, 96_000] {
        for hz in [110, 443, 1175] {
            let samples = at(rate)
                .samples(parsed(&format!("pluck({hz}, 2)")))
                .unwrap();
            let [early, late] =
                [0, rate as usize].map(|start| amplitudes(&samples[start..][..rate as usize]));
            let loudest = (hz / 2..hz * 3 / 2).max_by(|&a, &b| early[a].total_cmp(&early[b]));
            assert_eq!(loudest, Some(hz), "at {rate} Hz");
            assert!(hz > 110 || (decibels(late[hz] / early[hz]) + 30.0).abs() < 1.0);
        }
    }
}
