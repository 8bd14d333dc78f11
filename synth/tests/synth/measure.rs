//! Ways to get at a sound, and to measure it.

use realfft::RealFftPlanner;
use realfft::num_complex::Complex;
use wirework::prelude::*;
use wirework_synth::prelude::*;

pub const RATES: [u32; 4] = [22_050, 44_100, 48_000, 96_000];

pub fn at(rate: u32) -> Render {
    Render::new().rate(SampleRate::new(rate).unwrap())
}

/// Up to a second of a wire, at 48 kHz.
pub fn second(wire: Wire![() => f32]) -> Vec<f32> {
    Render::new().seconds(1.0).samples(wire).unwrap()
}

pub fn parsed(text: &str) -> BoxWire<(), f32> {
    Patch::parse(text).unwrap().mono()
}

pub fn mean(samples: &[f32]) -> f64 {
    samples.iter().copied().map(f64::from).sum::<f64>() / samples.len() as f64
}

pub fn rms(samples: &[f32]) -> f64 {
    mean(
        &samples
            .iter()
            .map(|sample| sample * sample)
            .collect::<Vec<_>>(),
    )
    .sqrt()
}

pub fn peak(samples: &[f32]) -> f32 {
    samples
        .iter()
        .fold(0.0, |peak, sample| peak.max(sample.abs()))
}

pub fn spectrum(samples: impl IntoIterator<Item = f64>) -> Vec<Complex<f64>> {
    let mut samples: Vec<_> = samples.into_iter().collect();
    let fft = RealFftPlanner::new().plan_fft_forward(samples.len());
    let mut bins = fft.make_output_vec();
    fft.process(&mut samples, &mut bins).unwrap();
    bins
}

/// The amplitude at each whole frequency, given one second of a tone of a whole frequency.
/// The window is a Hann window cubed, since a tone's phase step is rounded and it may leak.
pub fn amplitudes(samples: &[f32]) -> Vec<f64> {
    let len = samples.len() as f64;
    let window =
        |index: usize| (std::f64::consts::PI * index as f64 / len).sin().powi(6) * 16.0 / 5.0;
    let windowed = samples
        .iter()
        .enumerate()
        .map(|(index, &sample)| f64::from(sample) * window(index));
    spectrum(windowed)
        .iter()
        .map(|bin| bin.norm() * 2.0 / len)
        .collect()
}

pub fn decibels(ratio: f64) -> f64 {
    20.0 * ratio.log10()
}

#[track_caller]
pub fn assert_close(actual: &[f32], expected: impl Fn(usize) -> f64, tolerance: f64) {
    assert!(!actual.is_empty());
    for (index, &sample) in actual.iter().enumerate() {
        let expected = expected(index);
        assert!(
            (f64::from(sample) - expected).abs() <= tolerance,
            "sample {index} is {sample}, not {expected}"
        );
    }
}

/// An example from the table, with a file that exists.
pub fn with_real_sample(example: &str) -> String {
    example.replace("hit.wav", "tests/data/tone.wav")
}
