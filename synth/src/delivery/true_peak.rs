//! The level that a sound reaches between its samples.

use std::array;
use std::f64::consts::PI;
use std::sync::LazyLock;

use fearless_simd::f32x16;
use fearless_simd::prelude::*;

use crate::dsp::simd::vectorised;

/// How many samples each side go into a point between two.
pub const REACH: usize = 16;

/// For the points a quarter, a half and three quarters of the way: a sinc in a Blackman window.
static FILTERS: LazyLock<[[f32; 2 * REACH]; 3]> = LazyLock::new(|| {
    let weight = |distance: f64| {
        let (x, turn) = (PI * distance, PI * distance / REACH as f64);
        libm::sin(x) / x * (0.42 + 0.5 * libm::cos(turn) + 0.08 * libm::cos(2.0 * turn))
    };
    [0.25, 0.5, 0.75]
        .map(|share| array::from_fn(|tap| weight(tap as f64 - (REACH - 1) as f64 - share) as f32))
});

/// No point is more than this many times the highest sample that goes into it.
const MOST_OVERSHOOT: f32 = 2.5;
const LANES: usize = 32;

/// Raises each of `peaks` to the greatest magnitude from a sample up to the next, unless that is sure
/// to be under `floor`. `samples` has `REACH - 1` more before those, and `REACH` more after.
pub fn raise(peaks: &mut [f32], samples: &[f32], floor: f32) {
    let (filters, mut near) = (&*FILTERS, [0.0; LANES + 2 * REACH - 1]);
    for (peaks, start) in peaks.chunks_mut(LANES).zip((0..).step_by(LANES)) {
        let samples = &samples[start..start + peaks.len() + 2 * REACH - 1];
        if highest(samples) * MOST_OVERSHOOT > floor {
            near[..samples.len()].copy_from_slice(samples);
            let levels = vectorised!(simd => levels(simd, filters, &near));
            for (peak, level) in peaks.iter_mut().zip(levels) {
                *peak = peak.max(level);
            }
        }
    }
}

#[inline(always)]
fn levels<S: Simd>(
    simd: S,
    filters: &[[f32; 2 * REACH]; 3],
    near: &[f32; LANES + 2 * REACH - 1],
) -> [f32; LANES] {
    let mut levels = [0.0; LANES];
    for first in (0..LANES).step_by(16) {
        let [mut quarter, mut half, mut last] = [f32x16::splat(simd, 0.0); 3];
        for tap in 0..2 * REACH {
            let samples = f32x16::from_slice(simd, &near[first + tap..first + tap + 16]);
            quarter += samples * filters[0][tap];
            half += samples * filters[1][tap];
            last += samples * filters[2][tap];
        }
        let own = f32x16::from_slice(simd, &near[first + REACH - 1..][..16]);
        let most = own.abs().max(quarter.abs()).max(half.abs().max(last.abs()));
        most.store_slice(&mut levels[first..first + 16]);
    }
    levels
}

/// The greatest magnitude. Magnitudes order as their bits do, and integers vectorise freely.
pub fn highest(samples: &[f32]) -> f32 {
    f32::from_bits(
        samples
            .iter()
            .fold(0, |most, sample| most.max(sample.abs().to_bits())),
    )
}

#[test]
fn no_filter_can_overshoot_by_more_than_is_assumed() {
    for filter in *FILTERS {
        assert!(filter.iter().map(|weight| weight.abs()).sum::<f32>() < MOST_OVERSHOOT);
    }
}
