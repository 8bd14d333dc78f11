//! Surround sound as stereo.

use std::f32::consts::FRAC_1_SQRT_2;

use symphonia::core::audio::{Channels, Position};

/// Turns interleaved frames of over two channels into left and right.
///
/// As in ITU-R BS.775, the centre and the surrounds are 3 dB down. The subwoofer's channel is kept
/// too, 6 dB down, so that no sound is lost. The sum is scaled so that it cannot clip.
pub fn downmix(channels: &Channels, samples: &[f32]) -> Vec<f32> {
    let gains: Vec<_> = match channels {
        Channels::Positioned(positions) => positions.iter().map(gains).collect(),
        // Those with no place take turns on the left and on the right.
        other => [[1.0, 0.0], [0.0, 1.0]]
            .into_iter()
            .cycle()
            .take(other.count())
            .collect(),
    };
    let total = |side: usize| gains.iter().map(|gain| gain[side]).sum::<f32>();
    let scale = total(0).max(total(1)).recip();
    let mix = |frame: &[f32], side: usize| {
        let terms = frame
            .iter()
            .zip(&gains)
            .map(|(sample, gain)| sample * gain[side]);
        terms.sum::<f32>() * scale
    };
    let frames = samples.chunks_exact(gains.len());
    frames
        .flat_map(|frame| [mix(frame, 0), mix(frame, 1)])
        .collect()
}

/// How much of a channel goes to the left, and to the right.
fn gains(position: Position) -> [f32; 2] {
    match position {
        Position::FRONT_LEFT | Position::FRONT_LEFT_CENTER => [1.0, 0.0],
        Position::FRONT_RIGHT | Position::FRONT_RIGHT_CENTER => [0.0, 1.0],
        Position::FRONT_CENTER => [FRAC_1_SQRT_2; 2],
        Position::SIDE_LEFT
        | Position::REAR_LEFT
        | Position::TOP_FRONT_LEFT
        | Position::TOP_REAR_LEFT => [FRAC_1_SQRT_2, 0.0],
        Position::SIDE_RIGHT
        | Position::REAR_RIGHT
        | Position::TOP_FRONT_RIGHT
        | Position::TOP_REAR_RIGHT => [0.0, FRAC_1_SQRT_2],
        _ => [0.5; 2],
    }
}
