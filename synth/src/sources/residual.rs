//! What band-limiting adds to a waveform near a jump or a corner.
//!
//! The filter is a sinc in a Kaiser window. A residual is the filtered edge less the sharp one,
//! as a function of the samples since the edge.

use std::array;
use std::f64::consts::PI;
use std::ops::Range;
use std::sync::LazyLock;

use wirework::Time;

/// The filter's reach either side, in cycles of the lowest frequency that it stops.
const CYCLES: f64 = 12.0;
/// The window's shape, for a stop band 105 dB down.
const BETA: f64 = 10.6;
/// The most samples that the filter reaches either side of an edge.
pub const REACH: usize = 24;
/// The samples around an edge. Number [`REACH`] is the first at or after it.
pub const TAPS: usize = 2 * REACH;
/// The cubics between one sample and the next.
const PIECES: usize = 16;

/// For each piece, the coefficients of its cubic at every tap. At a steady pitch all the taps of
/// an edge use the same piece, so they are read as vectors.
#[repr(align(64))]
pub struct Residual([[[f32; TAPS]; 4]; PIECES]);

/// The residuals of a unit jump, and of a unit change of slope per sample.
pub struct Residuals {
    pub jump: Residual,
    pub corner: Residual,
}

/// Residuals for filters that reach from [`REACH`] samples down.
pub struct Tables(Vec<Residuals>);

impl Tables {
    /// Oscillators fetch them when they are made, so that no audio thread waits here.
    pub fn get() -> &'static Self {
        static TABLES: LazyLock<Tables> = LazyLock::new(|| {
            Tables(
                (0..4)
                    .map(|less| Residuals::reaching(REACH - less))
                    .collect(),
            )
        });
        &TABLES
    }

    /// Those that let nothing above half the sample rate pass.
    pub fn strictest(&self) -> &Residuals {
        &self.0[0]
    }

    /// Those for a sample rate.
    #[inline(always)]
    pub fn at(&self, dt: Time) -> &Residuals {
        // Harmonics above half the rate fold back. Up to 28 kHz, those that stay above 20 kHz may
        // pass, which leaves the audible ones at full strength.
        let stop = (1.0 - 20_000.0 * dt.as_secs()).min(28_000.0 * dt.as_secs());
        let allowed = |less: &usize| (REACH - less) as f64 * stop >= CYCLES;
        &self.0[(1..self.0.len()).take_while(allowed).count()]
    }
}

impl Residual {
    /// The value so many samples after the edge, within [`REACH`].
    #[inline(always)]
    pub fn at(&self, distance: f32) -> f32 {
        let position = distance * PIECES as f32;
        let piece = (position.floor() as i32 + (REACH * PIECES) as i32) as usize;
        let (tap, [a, b, c, d]) = ((piece / PIECES).min(TAPS - 1), &self.0[piece % PIECES]);
        cubic(
            [a[tap], b[tap], c[tap], d[tap]],
            position - position.floor(),
        )
    }

    /// Adds `size` times some taps of an edge that came `late` of a sample before tap [`REACH`].
    #[inline(always)]
    pub fn add(&self, size: f32, late: f32, taps: Range<usize>, samples: &mut [f32]) {
        let piece = ((late * PIECES as f32) as i32).min(PIECES as i32 - 1);
        let x = late * PIECES as f32 - piece as f32;
        let ([a, b, c, d], mut whole) = (&self.0[piece as usize % PIECES], [0.0; TAPS]);
        for (tap, value) in whole.iter_mut().enumerate() {
            *value = size * cubic([a[tap], b[tap], c[tap], d[tap]], x);
        }
        if let Ok(samples) = <&mut [f32; TAPS]>::try_from(&mut *samples) {
            for (sample, value) in samples.iter_mut().zip(whole) {
                *sample += value;
            }
        } else {
            for (sample, value) in samples.iter_mut().zip(&whole[taps.start.min(TAPS)..]) {
                *sample += value;
            }
        }
    }

    /// From the value and slope at the ends of the pieces before the edge, going away from it.
    /// Those after it are the same, times `mirror`.
    fn through(ends: &[[f64; 2]], mirror: f64) -> Self {
        let cubic = |piece: usize| {
            let at = |end: usize| ends.get(end).copied().unwrap_or_default();
            let [[from, first], [to, last]] = match piece.checked_sub(REACH * PIECES) {
                Some(after) => [after, after + 1].map(|end| at(end).map(|part| part * mirror)),
                None => [piece, piece + 1].map(|end| {
                    let [value, slope] = at(REACH * PIECES - end);
                    [value, -slope]
                }),
            };
            let rise = to - from;
            [
                from,
                first,
                3.0 * rise - 2.0 * first - last,
                first + last - 2.0 * rise,
            ]
        };
        let mut table = [[[0.0; TAPS]; 4]; PIECES];
        for piece in 0..TAPS * PIECES {
            for (taps, coefficient) in table[piece % PIECES].iter_mut().zip(cubic(piece)) {
                taps[piece / PIECES] = coefficient as f32;
            }
        }
        Self(table)
    }
}

#[inline(always)]
fn cubic([a, b, c, d]: [f32; 4], x: f32) -> f32 {
    (a + b * x) + (c + d * x) * (x * x)
}

impl Residuals {
    fn reaching(samples: usize) -> Self {
        let pieces = samples * PIECES;
        let response = |at: f64| impulse_response(at / pieces as f64);
        // The response, its integral and the integral of that, by Simpson's rule from the far end.
        let mut ends = vec![[response(pieces as f64), 0.0, 0.0]; pieces + 1];
        for at in (0..pieces).rev() {
            let [far, jump, corner] = ends[at + 1];
            let [near, middle] = array::from_fn(|half| response(at as f64 + half as f64 / 2.0));
            ends[at] = [
                near,
                jump + (near + 4.0 * middle + far) / 6.0,
                corner + jump + (2.0 * middle + far) / 6.0,
            ];
        }
        let table = |integral: usize, area: f64, mirror: f64| {
            let ends = ends
                .iter()
                .map(|end| [end[integral] / area, -end[integral - 1] / area]);
            Residual::through(&ends.collect::<Vec<_>>(), mirror)
        };
        let area = 2.0 * ends[0][1];
        Self {
            jump: table(1, area, -1.0),
            corner: table(2, area * PIECES as f64, 1.0),
        }
    }
}

/// At a distance of which 1 is the filter's reach.
fn impulse_response(distance: f64) -> f64 {
    // The cutoff lies below the stop band by half the width of the window's main lobe.
    let cycles = CYCLES - (BETA * BETA + PI * PI).sqrt() / (2.0 * PI);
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
