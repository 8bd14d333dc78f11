//! Whether a peer makes the same sound. Their phases and noise differ, so spectra are compared.

use realfft::RealFftPlanner;

/// 2.7 s at 48 kHz.
pub const FRAMES: usize = 1 << 17;
/// Leaves room for FunDSP's saw, which is 1.4 dB quieter, and for voices that beat.
const TOLERANCE: f32 = 3.0;

/// The decibels in each octave from 40 Hz to 10 kHz, above which the peers' saws are dull.
fn octaves(samples: &[f32]) -> Vec<f32> {
    let window = |index: usize| (std::f32::consts::PI * index as f32 / FRAMES as f32).sin();
    let mut samples: Vec<_> = samples
        .iter()
        .enumerate()
        .map(|(index, sample)| sample * window(index))
        .collect();
    let transform = RealFftPlanner::new().plan_fft_forward(FRAMES);
    let mut spectrum = transform.make_output_vec();
    transform.process(&mut samples, &mut spectrum).unwrap();
    let bin = |octave: usize| (40 << octave) * FRAMES / 48_000;
    let power = |octave| {
        spectrum[bin(octave)..bin(octave + 1)]
            .iter()
            .map(|bin| bin.norm_sqr())
            .sum::<f32>()
    };
    (0..8).map(|octave| 10.0 * power(octave).log10()).collect()
}

/// The greatest difference in any octave within 40 dB of the loudest. Panics if it is great.
pub fn difference(name: &str, ours: &[f32], theirs: &[f32]) -> f32 {
    let (ours, theirs) = (octaves(ours), octaves(theirs));
    let loudest = ours.iter().copied().fold(f32::MIN, f32::max);
    let heard = ours
        .iter()
        .zip(&theirs)
        .filter(|(ours, theirs)| ours.max(**theirs) > loudest - 40.0);
    let worst = heard
        .map(|(ours, theirs)| (ours - theirs).abs())
        .fold(0.0, f32::max);
    assert!(
        // A string's few low partials are as loud as the noise that plucked it happens to make them.
        worst
            < if name == "strings" {
                4.0 * TOLERANCE
            } else {
                TOLERANCE
            },
        "{name}: a peer makes another sound: {theirs:?}, not {ours:?}"
    );
    worst
}
