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

/// No point is farther from the line between its neighbours than this times the greatest second
/// difference of the samples that go into it.
const MOST_BULGE: f32 = 0.5;
/// How many samples' peaks are found at once.
const RUN: usize = 32;

/// Calls `found` with the place of each run of samples, and the greatest magnitude from each up to the
/// next, except where those are sure to be under `floor`. `samples` has `REACH - 1` more before
/// those, and `REACH` more after.
#[inline(always)]
pub fn peaks(floor: f32, samples: &[f32], mut found: impl FnMut(usize, &[f32])) {
    let (filters, len) = (&*FILTERS, samples.len() + 1 - 2 * REACH);
    vectorised!(simd => {
        for start in (0..len).step_by(RUN) {
            let mut padded;
            let near = match samples[start..].first_chunk() {
                Some(near) => near,
                None => {
                    padded = [0.0; NEAR];
                    padded[..samples.len() - start].copy_from_slice(&samples[start..]);
                    &padded
                }
            };
            if may_pass(simd, floor, near) {
                found(start, &levels(simd, filters, near)[..RUN.min(len - start)]);
            }
        }
    })
}

/// The highest of those peaks, or else `floor`, to within 0.01 dB.
pub fn highest_above(floor: f32, samples: &[f32]) -> f32 {
    // Without some slack, each cycle of a steady tone would have to be looked into.
    const SLACK: f32 = 1.001;
    const STRETCH: usize = 8 * RUN;
    let mut most = floor;
    for start in (0..samples.len() + 1 - 2 * REACH).step_by(STRETCH) {
        let near = &samples[start..samples.len().min(start + STRETCH + 2 * REACH - 1)];
        if vectorised!(_ => highest(near) + greatest_bend(near) * MOST_BULGE) > most * SLACK {
            peaks(
                most * SLACK,
                near,
                #[inline(always)]
                |_, levels| most = most.max(highest(levels)),
            );
        }
    }
    most
}

/// The greatest magnitude of any second difference.
#[inline(always)]
fn greatest_bend(samples: &[f32]) -> f32 {
    let threes = samples.iter().zip(&samples[1..]).zip(&samples[2..]);
    let bends = threes.map(|((before, middle), after)| before + after - middle - middle);
    f32::from_bits(bends.fold(0, |most, bend| most.max(bend.abs().to_bits() as i32)) as u32)
}

/// The samples that go into a run, and enough more to make whole vectors.
const NEAR: usize = RUN + 2 * REACH + 2;

#[inline(always)]
fn lanes<S: Simd>(simd: S, near: &[f32; NEAR], first: usize) -> f32x16<S> {
    f32x16::from_slice(simd, &near[first..first + 16])
}

#[inline(always)]
fn may_pass<S: Simd>(simd: S, floor: f32, near: &[f32; NEAR]) -> bool {
    let mut bend = f32x16::splat(simd, 0.0);
    for first in [0, 16, 32, 48] {
        let middle = lanes(simd, near, first + 1);
        bend = bend
            .max((lanes(simd, near, first) + lanes(simd, near, first + 2) - middle - middle).abs());
    }
    highest(&near[REACH - 1..REACH + RUN]) + highest(bend.as_slice()) * MOST_BULGE > floor
}

#[inline(always)]
fn levels<S: Simd>(simd: S, filters: &[[f32; 2 * REACH]; 3], near: &[f32; NEAR]) -> [f32; RUN] {
    let mut levels = [0.0; RUN];
    for first in [0, 16] {
        let [mut quarter, mut half, mut last] = [f32x16::splat(simd, 0.0); 3];
        let [to_quarter, to_half, to_last] = filters;
        for tap in 0..2 * REACH {
            let samples = lanes(simd, near, first + tap);
            quarter += samples * to_quarter[tap];
            half += samples * to_half[tap];
            last += samples * to_last[tap];
        }
        let own = lanes(simd, near, first + REACH - 1);
        let most = own.abs().max(quarter.abs()).max(half.abs().max(last.abs()));
        most.store_slice(&mut levels[first..first + 16]);
    }
    levels
}

/// The greatest magnitude. Magnitudes order as their bits do, and integers vectorise freely.
#[inline(always)]
pub fn highest(samples: &[f32]) -> f32 {
    f32::from_bits(
        samples
            .iter()
            .fold(0, |most, sample| most.max(sample.abs().to_bits() as i32)) as u32,
    )
}

#[test]
fn no_filter_bulges_more_than_is_assumed() {
    for (mut filter, share) in FILTERS.into_iter().zip([0.25, 0.5, 0.75]) {
        filter[REACH - 1] -= 1.0 - share;
        filter[REACH] -= share;
        // Summing twice gives the weights of the second differences.
        let (mut once, mut twice, mut bulge) = (0.0, 0.0_f32, 0.0);
        for weight in filter {
            once += weight;
            twice += once;
            bulge += twice.abs();
        }
        assert!(bulge < MOST_BULGE && twice.abs() < 1e-3, "{bulge}, {twice}");
    }
}
