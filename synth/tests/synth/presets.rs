use wirework_synth::{Preset, Render};

use crate::measure::*;

fn preset(name: &str, render: Render) -> Vec<f32> {
    render
        .samples(Preset::named(name).unwrap().patch().mono())
        .unwrap()
}

#[test]
fn ufo_matches_netwire() {
    let expected: Vec<f64> = include_str!("../data/ufo.txt")
        .lines()
        .map(|line| line.parse().unwrap())
        .collect();
    let ufo = preset("ufo", at(44_100));
    assert_eq!(ufo.len(), expected.len());
    assert_close(&ufo, |index| expected[index], 1e-3);
}

/// The figures are those of Netwire's renders. Its noise differs from ours.
#[test]
fn lengths_and_levels_are_the_originals_at_every_rate() {
    let originals = [
        ("ufo", 14_700, 0.073, 0.705),
        ("explosion", 88_200, 0.095, 0.206),
        ("death", 220_500, 0.088, 0.193),
        ("pew", 22_050, 0.002, 0.289),
    ];
    for (name, len, level, power) in originals {
        for rate in RATES {
            let samples = preset(name, at(rate));
            assert_eq!(
                samples.len() as u64,
                len * u64::from(rate) / 44_100,
                "{name} at {rate} Hz"
            );
            assert!(
                (mean(&samples) - level).abs() < 0.015,
                "{name} at {rate} Hz: {}",
                mean(&samples)
            );
            assert!(
                (rms(&samples) - power).abs() < 0.02,
                "{name} at {rate} Hz: {}",
                rms(&samples)
            );
        }
    }
}

#[test]
fn pew_has_the_same_pitch_and_envelope_at_every_rate() {
    for rate in RATES {
        for (tenth, part) in preset("pew", at(rate))
            .chunks(rate as usize / 10)
            .enumerate()
        {
            let middle = (tenth as f64 + 0.5) / 10.0;
            let crossings = part
                .windows(2)
                .filter(|pair| (pair[0] < 0.0) != (pair[1] < 0.0))
                .count();
            assert!(
                (crossings as f64 - (700.0 - 1200.0 * middle) / 5.0).abs() <= 1.5,
                "{rate} Hz: {crossings}"
            );
            assert!(
                (f64::from(peak(part)) - (0.55 - middle)).abs() < 0.001,
                "{rate} Hz"
            );
        }
    }
}

#[test]
fn every_preset_is_summarised_ends_and_stays_in_range() {
    for known in Preset::ALL {
        assert!(
            known.text().starts_with("// ") && known.summary().ends_with('.'),
            "{}",
            known.name()
        );
        assert!(
            (0.1..=1.0).contains(
                &Render::new()
                    .measure(known.patch().stereo())
                    .unwrap()
                    .peak()
            ),
            "{}",
            known.name()
        );
    }
}
