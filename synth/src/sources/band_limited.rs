//! Waveforms with jumps or corners, which would alias if they were sampled as they are.
//!
//! Each sample is the plain waveform plus a residual for every edge within the filter's reach.
//! The distance to edges, past and future, is judged from the present pitch, so there is no
//! latency and no state but the phase.

use std::marker::PhantomData;

use fearless_simd::Simd;
use wirework::{Time, Wire};

use super::phase::{Phase, mark_faults, wrap};
use super::residual::{Residuals, reach_in_samples, residuals};
use crate::Param;
use crate::dsp::math::{self, CYCLE, QUARTER};
use crate::dsp::{Kernel, Setting, Source};

/// A sawtooth that rises from 0 to 1, drops to -1 halfway through its cycle, and rises again.
///
/// It is band-limited, so it overshoots to about 1.2, and is silent above half the sample rate.
///
/// ```
/// # use {wirework::prelude::*, wirework_synth::prelude::*};
/// let cycle = Render::new().seconds(0.01).samples(saw(100.0)).unwrap();
/// assert!((cycle[119] - 0.5).abs() < 1e-4 && (cycle[359] + 0.5).abs() < 1e-4);
/// ```
#[cfg_attr(feature = "inspect", track_caller)]
pub fn saw<I: Clone + 'static>(hz: impl Param<I>) -> Wire<Source<BandLimited<Saw>, I, 1>> {
    Source::wire(&("saw", ["hz"]), BandLimited::new(), [hz.into_control()])
}

/// A square wave, at 1 for the first half of its cycle and at -1 for the second.
///
/// It is band-limited, as [`saw`] is.
///
/// ```
/// # use {wirework::prelude::*, wirework_synth::prelude::*};
/// let cycle = Render::new().seconds(0.01).samples(square(100.0)).unwrap();
/// assert_eq!([cycle[120], cycle[360]], [1.0, -1.0]);
/// ```
#[cfg_attr(feature = "inspect", track_caller)]
pub fn square<I: Clone + 'static>(hz: impl Param<I>) -> Wire<Source<BandLimited<Square>, I, 1>> {
    Source::wire(&("square", ["hz"]), BandLimited::new(), [hz.into_control()])
}

/// A pulse wave, at 1 for the first `width` of its cycle (from 0 to 1) and at -1 for the rest.
/// It is band-limited, as [`saw`] is.
///
/// ```
/// # use {wirework::prelude::*, wirework_synth::prelude::*};
/// let cycle = Render::new().seconds(0.01).samples(pulse(100.0, 0.25)).unwrap();
/// assert_eq!([cycle[60], cycle[180]], [1.0, -1.0]);
/// ```
#[cfg_attr(feature = "inspect", track_caller)]
pub fn pulse<I: Clone + 'static>(
    hz: impl Param<I>,
    width: impl Param<I>,
) -> Wire<Source<BandLimited<Square>, I, 2>> {
    Source::wire(
        &("pulse", ["hz", "width"]),
        BandLimited::new(),
        [hz.into_control(), width.into_control()],
    )
}

/// A triangle wave, with its peaks where a sine's are. It is band-limited, as [`saw`] is.
///
/// ```
/// # use {wirework::prelude::*, wirework_synth::prelude::*};
/// let cycle = Render::new().seconds(0.01).samples(triangle(100.0)).unwrap();
/// assert!((cycle[59] - 0.5).abs() < 1e-4 && cycle[119] > 0.99);
/// ```
#[cfg_attr(feature = "inspect", track_caller)]
pub fn triangle<I: Clone + 'static>(
    hz: impl Param<I>,
) -> Wire<Source<BandLimited<Triangle>, I, 1>> {
    Source::wire(
        &("triangle", ["hz"]),
        BandLimited::new(),
        [hz.into_control()],
    )
}

/// A waveform made of straight lines.
pub trait Shape: Clone + Send + Sync + 'static {
    /// Whether its edges are changes of slope (per cycle), rather than of level.
    const CORNERS: bool;
    /// Each edge's size, and its place: a phase, or `None` for the end of the width.
    const EDGES: &[(f32, Option<u32>)];
    /// Its level before band-limiting. On a jump, the level after it.
    fn level(phase: u32, width: u32) -> f32;
}

/// The shape of [`saw`].
#[derive(Clone)]
pub struct Saw;

impl Shape for Saw {
    const CORNERS: bool = false;
    const EDGES: &[(f32, Option<u32>)] = &[(-2.0, Some(2 * QUARTER))];

    #[inline(always)]
    fn level(phase: u32, _: u32) -> f32 {
        phase as i32 as f32 * (2.0 / CYCLE)
    }
}

/// The shape of [`square`] and [`pulse`].
#[derive(Clone)]
pub struct Square;

impl Shape for Square {
    const CORNERS: bool = false;
    const EDGES: &[(f32, Option<u32>)] = &[(2.0, Some(0)), (-2.0, None)];

    #[inline(always)]
    fn level(phase: u32, width: u32) -> f32 {
        if phase < width { 1.0 } else { -1.0 }
    }
}

/// The shape of [`triangle`].
#[derive(Clone)]
pub struct Triangle;

impl Shape for Triangle {
    const CORNERS: bool = true;
    const EDGES: &[(f32, Option<u32>)] = &[(-8.0, Some(QUARTER)), (8.0, Some(3 * QUARTER))];

    #[inline(always)]
    fn level(phase: u32, _: u32) -> f32 {
        math::triangle(phase)
    }
}

/// The kernel of a band-limited oscillator.
#[derive(Clone)]
pub struct BandLimited<W> {
    phase: Phase,
    residuals: &'static Residuals,
    shape: PhantomData<W>,
}

impl<W: Shape> BandLimited<W> {
    fn new() -> Self {
        Self {
            phase: Phase::default(),
            residuals: residuals(),
            shape: PhantomData,
        }
    }

    /// The residuals of a unit edge that recurs every `period`, and was last or will next be
    /// passed `nearest` ago. Both are in units of the filter's reach.
    #[inline(always)]
    fn sum_of_residuals(&self, nearest: f32, period: f32) -> f32 {
        let table = if W::CORNERS {
            &self.residuals.corner
        } else {
            &self.residuals.jump
        };
        let (mut near, mut far) = (nearest.abs(), period - nearest.abs());
        let (mut near_side, mut far_side) = (0.0, 0.0);
        while near < 1.0 {
            near_side += table.at(near);
            if far < 1.0 {
                far_side += table.at(far);
            }
            near += period;
            far += period;
        }
        match (W::CORNERS, nearest < 0.0) {
            (true, _) => (near_side + far_side) / period,
            (false, true) => near_side - far_side,
            (false, false) => far_side - near_side,
        }
    }
}

impl<W: Shape, const N: usize> Kernel<N> for BandLimited<W> {
    type Frame = f32;

    #[inline(always)]
    fn run<S: Simd, const MAX: usize>(
        &mut self,
        simd: S,
        dt: Time,
        settings: [Setting<'_>; N],
        samples: &mut [f32],
    ) -> usize {
        let (hz, len) = (settings[0], samples.len());
        let mut widths = [2 * QUARTER; MAX];
        if let Some(width) = settings.get(1) {
            width.zip(&mut widths[..len], |end, width| {
                *end = wrap(f64::from(math::clamp(width, 0.0, 1.0)) * f64::from(u32::MAX))
            });
        }
        let phases = self.phase.advance::<S, MAX>(simd, dt, hz, len);
        for (sample, (&phase, &width)) in samples.iter_mut().zip(phases.iter().zip(&widths)) {
            *sample = W::level(phase, width);
        }

        let (seconds, reach) = (dt.as_secs() as f32, reach_in_samples(dt.as_secs()) as f32);
        let mut periods = [0.0; MAX];
        // The limit bounds the edges within reach, at pitches that are silenced below.
        hz.zip(&mut periods[..len], |period, hz| {
            *period = 1.0 / ((hz.abs() * seconds).min(0.5) * reach)
        });
        for &(size, edge) in W::EDGES {
            let mut distances = [0.0; MAX];
            for index in 0..len {
                let cycles =
                    phases[index].wrapping_sub(edge.unwrap_or(widths[index])) as i32 as f32 / CYCLE;
                distances[index] = cycles * periods[index];
            }
            for index in 0..len {
                if distances[index].abs() < 1.0 {
                    samples[index] +=
                        size * self.sum_of_residuals(distances[index], periods[index]);
                }
            }
        }

        if !matches!(hz, Setting::Fixed(hz) if (hz as f32).abs() * seconds < 0.5) {
            hz.zip(samples, |sample, hz| {
                *sample = if hz.abs() * seconds < 0.5 {
                    *sample
                } else {
                    0.0
                }
            });
        }
        for setting in settings {
            mark_faults(setting, samples);
        }
        len
    }
}
