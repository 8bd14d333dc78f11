//! Silence at a sound's ends, and its offset from zero.

use std::ops::Range;

use super::audio::Audio;

/// The part from the first to the last frame that is within 60 dB of the peak.
pub fn audible(audio: &Audio) -> Range<usize> {
    let floor = audio.peak() / 1000.0;
    let mut loud = (0..audio.len()).filter(|&index| audio.level(index) > floor);
    let first = loud.next();
    first.map_or(0..0, |first| first..loud.next_back().unwrap_or(first) + 1)
}

/// Takes away the mean of the nearest tenth of a second. Unlike a high-pass, that shifts no phase and
/// leaves no tail.
pub fn remove_dc(audio: &mut Audio, loops: bool) {
    let (reach, taper, len) = (audio.frames_in(0.025), audio.frames_in(0.005), audio.len());
    // The ends of a sound that is played once must stay where they are, or they would click.
    let weight = |index: usize| match loops {
        true => 1.0,
        false => ((index.min(len - 1 - index) + 1) as f32 / (taper + 1) as f32).min(1.0),
    };
    for channel in &mut audio.channels {
        let offsets = moving_mean(&moving_mean(channel, reach, loops), reach, loops);
        let (mut left, mut weights) = (0.0, 0.0);
        for (index, (sample, offset)) in channel.iter_mut().zip(offsets).enumerate() {
            *sample -= offset * weight(index);
            left += f64::from(*sample);
            weights += f64::from(weight(index));
        }
        for (index, sample) in channel.iter_mut().enumerate() {
            *sample -= (left / weights) as f32 * weight(index);
        }
    }
}

fn moving_mean(samples: &[f32], reach: usize, loops: bool) -> Vec<f32> {
    let (len, reach) = (samples.len() as isize, reach as isize);
    let at = |index: isize| {
        let index = if loops {
            index.checked_rem_euclid(len).unwrap_or(0)
        } else {
            index
        };
        samples.get(index as usize).copied().map_or(0.0, f64::from)
    };
    let mut sum: f64 = (-reach - 1..reach).map(at).sum();
    let means = (0..len).map(|index| {
        sum += at(index + reach) - at(index - reach - 1);
        (sum / (2 * reach + 1) as f64) as f32
    });
    means.collect()
}
