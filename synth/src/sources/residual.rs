//! What band-limiting adds to a waveform near a jump or a corner.
//!
//! The filter is a sinc in a Kaiser window. A residual is the filtered edge less the sharp one,
//! as a function of the distance from the edge, where 1 is the filter's reach.

use std::array;
use std::f64::consts::PI;
use std::sync::LazyLock;

/// The filter's reach either side, in cycles of the lowest frequency that it stops.
const REACH: f64 = 12.0;
/// The window's shape, for a stop band 105 dB down.
const BETA: f64 = 10.6;
const SEGMENTS: usize = 512;

/// How many samples of `dt` seconds the filter reaches either side of an edge.
#[inline(always)]
pub fn reach_in_samples(dt: f64) -> f64 {
    // Harmonics above half the rate fold back. Up to 28 kHz, those that stay above 20 kHz may
    // pass, which leaves the audible ones at full strength.
    let stop = (1.0 - 20_000.0 * dt).min(28_000.0 * dt).max(0.5);
    REACH / stop
}

/// A function from 0 to 1, as cubic pieces.
pub struct Residual([[f32; 4]; SEGMENTS]);

/// The residuals of a unit jump (before it; after it, the negative) and of a unit change of slope.
pub struct Residuals {
    pub jump: Residual,
    pub corner: Residual,
}

/// The tables. Oscillators fetch them when they are made, so that no audio thread waits here.
pub fn residuals() -> &'static Residuals {
    static TABLES: LazyLock<Residuals> = LazyLock::new(Residuals::compute);
    &TABLES
}

impl Residual {
    /// The value at a distance from 0 up to 1.
    #[inline(always)]
    pub fn at(&self, distance: f32) -> f32 {
        let position = distance * SEGMENTS as f32;
        let segment = position as i32;
        let x = position - segment as f32;
        let [a, b, c, d] = self.0[segment as usize % SEGMENTS];
        (a + b * x) + (c + d * x) * (x * x)
    }

    /// The cubics that have these values and slopes at their ends.
    fn through(values: &[f64], slopes: &[f64]) -> Self {
        Self(array::from_fn(|at| {
            let rise = values[at + 1] - values[at];
            let [first, last] = [at, at + 1].map(|end| slopes[end] / SEGMENTS as f64);
            [
                values[at],
                first,
                3.0 * rise - 2.0 * first - last,
                first + last - 2.0 * rise,
            ]
            .map(|x| x as f32)
        }))
    }
}

impl Residuals {
    fn compute() -> Self {
        let width = 1.0 / SEGMENTS as f64;
        let response: [f64; SEGMENTS + 1] =
            array::from_fn(|at| impulse_response(at as f64 * width));
        let (mut jump, mut corner) = ([0.0; SEGMENTS + 1], [0.0; SEGMENTS + 1]);
        // Simpson's rule, from the far end inwards, for the integral and the integral of that.
        for at in (0..SEGMENTS).rev() {
            let middle = impulse_response((at as f64 + 0.5) * width);
            jump[at] =
                jump[at + 1] + (response[at] + 4.0 * middle + response[at + 1]) * width / 6.0;
            let bend = (2.0 * middle + response[at + 1]) * width / 6.0;
            corner[at] = corner[at + 1] + (jump[at + 1] + bend) * width;
        }
        let area = 2.0 * jump[0];
        let scaled =
            |values: [f64; SEGMENTS + 1], sign: f64| values.map(|value| sign * value / area);
        Self {
            jump: Residual::through(&scaled(jump, 1.0), &scaled(response, -1.0)),
            corner: Residual::through(&scaled(corner, 1.0), &scaled(jump, -1.0)),
        }
    }
}

fn impulse_response(distance: f64) -> f64 {
    // The cutoff lies below the stop band by half the width of the window's main lobe.
    let cycles = REACH - (BETA * BETA + PI * PI).sqrt() / (2.0 * PI);
    let angle = 2.0 * PI * cycles * distance;
    let sinc = if angle == 0.0 {
        1.0
    } else {
        libm::sin(angle) / angle
    };
    sinc * bessel_i0(BETA * (1.0 - distance * distance).sqrt())
}

fn bessel_i0(x: f64) -> f64 {
    let terms = (1..30).scan(1.0, |root, k| {
        *root *= x / 2.0 / f64::from(k);
        Some(*root * *root)
    });
    1.0 + terms.sum::<f64>()
}
