//! The level that a sound reaches between its samples.

use std::array;
use std::f64::consts::PI;
use std::sync::LazyLock;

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

/// Raises each of `peaks` to the greatest magnitude from a sample up to the next. `samples` has
/// `REACH - 1` more before those, and `REACH` more after.
pub fn raise(peaks: &mut [f32], samples: &[f32]) {
    const LANES: usize = 32;
    let filters = &*FILTERS;
    vectorised!(_simd => {
        let mut near = [0.0; LANES + 2 * REACH - 1];
        for (peaks, start) in peaks.chunks_mut(LANES).zip((0..).step_by(LANES)) {
            let len = peaks.len() + 2 * REACH - 1;
            near[..len].copy_from_slice(&samples[start..start + len]);
            let mut points = [[0.0; LANES]; 3];
            for tap in 0..2 * REACH {
                for (points, filter) in points.iter_mut().zip(filters) {
                    for lane in 0..LANES {
                        points[lane] += filter[tap] * near[tap + lane];
                    }
                }
            }
            for (lane, peak) in peaks.iter_mut().enumerate() {
                let levels = [near[REACH - 1 + lane], points[0][lane], points[1][lane], points[2][lane]];
                *peak = levels.iter().fold(*peak, |peak, level| peak.max(level.abs()));
            }
        }
    })
}
