//! Waveforms with jumps or corners, which would alias if they were sampled as they are.
//!
//! Each sample is the plain waveform plus a residual for every edge within the filter's reach.
//! The distance to edges, past and future, is judged from the present pitch, so there is no
//! latency and no state but the phase.

use std::marker::PhantomData;
use std::num::NonZero;

use fearless_simd::Simd;
use wirework::{Time, Wire};

use super::phase::{Phase, increment, mark_faults};
use super::residual::{REACH, Residual, TAPS, Tables};
use crate::Param;
use crate::dsp::math::{self, CYCLE, QUARTER};
use crate::dsp::{Kernel, Nature, Setting, Source};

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
    tables: &'static Tables,
    shape: PhantomData<W>,
}

impl<W: Shape> BandLimited<W> {
    fn new() -> Self {
        Self {
            phase: Phase::default(),
            tables: Tables::get(),
            shape: PhantomData,
        }
    }

    #[inline(always)]
    fn residual(&self, dt: Time) -> &'static Residual {
        let residuals = self.tables.at(dt);
        if W::CORNERS {
            &residuals.corner
        } else {
            &residuals.jump
        }
    }

    /// At a steady pitch and width, the edges are found one by one, and each is added whole.
    #[inline(always)]
    fn run_steady<S: Simd>(&mut self, simd: S, dt: Time, hz: f64, width: u32, samples: &mut [f32]) {
        let (before, increment) = (self.phase.0, increment(dt, hz) as i32);
        self.phase
            .advance(simd, dt, Setting::Fixed(hz), samples, |phase| {
                W::level(phase, width)
            });
        let Some(speed) = NonZero::new(increment.unsigned_abs()) else {
            return;
        };
        let residual = self.residual(dt);
        for &(size, edge) in W::EDGES {
            // A corner's size is per cycle, and its residual per sample. A jump that is met
            // backwards goes the other way.
            let size = size
                * if W::CORNERS {
                    speed.get() as f32 / CYCLE
                } else {
                    increment.signum() as f32
                };
            // Running backwards is running forwards in a mirror.
            let past = before.wrapping_sub(edge.unwrap_or(width));
            let past = if increment < 0 { !past } else { past };
            // `end` is the sample after an edge's last tap. It begins with one just out of reach.
            let (mut past, mut end) = (
                past.wrapping_sub(speed.get().wrapping_mul(REACH as u32 - 1)),
                0,
            );
            loop {
                // The phase wraps, so `!past` is how much of the cycle is left before the edge.
                let wait = !past / speed;
                if wait as usize >= samples.len() + TAPS - 1 - end {
                    break;
                }
                past = past.wrapping_add(speed.get().wrapping_mul(wait + 1));
                end += wait as usize + 1;
                let reached = end.saturating_sub(TAPS)..end.min(samples.len());
                let taps = reached.start + TAPS - end..reached.end + TAPS - end;
                residual.add(
                    size,
                    past as f32 / speed.get() as f32,
                    taps,
                    &mut samples[reached],
                );
            }
        }
    }

    /// Otherwise each sample looks for the edges within reach of it.
    #[inline(always)]
    fn run_moving<S: Simd, const MAX: usize>(
        &mut self,
        simd: S,
        dt: Time,
        hz: Setting<'_>,
        width: Setting<'_>,
        samples: &mut [f32],
    ) {
        let len = samples.len().min(MAX);
        let (mut phases, mut widths, mut periods) = ([0.0; MAX], [0; MAX], [0.0; MAX]);
        self.phase
            .advance(simd, dt, hz, &mut phases[..len], f32::from_bits);
        width.zip(&mut widths[..len], |end, width| *end = end_of(width));
        // The limit bounds the edges within reach, at pitches that are silenced anyway.
        let seconds = dt.as_secs() as f32;
        hz.zip(&mut periods[..len], |period, hz| {
            *period = 1.0 / (hz.abs() * seconds).min(0.5)
        });
        for index in 0..len {
            samples[index] = W::level(phases[index].to_bits(), widths[index]);
        }

        let (residual, mut distances) = (self.residual(dt), [0.0; MAX]);
        for &(size, edge) in W::EDGES {
            for index in 0..len {
                let cycles = phases[index]
                    .to_bits()
                    .wrapping_sub(edge.unwrap_or(widths[index])) as i32
                    as f32
                    / CYCLE;
                distances[index] = cycles * periods[index];
            }
            for index in 0..len {
                if distances[index].abs() < REACH as f32 {
                    let sum = sum_of_residuals(residual, distances[index], periods[index]);
                    samples[index] += size
                        * if W::CORNERS {
                            sum / periods[index]
                        } else {
                            sum
                        };
                }
            }
        }
    }
}

/// The residuals of an edge that recurs every `period` samples, and was `nearest` samples ago.
#[inline(always)]
fn sum_of_residuals(residual: &Residual, nearest: f32, period: f32) -> f32 {
    let mut sum = residual.at(nearest);
    if period - nearest.abs() < REACH as f32 {
        for period in [period, -period] {
            let mut distance = nearest + period;
            while distance.abs() < REACH as f32 {
                sum += residual.at(distance);
                distance += period;
            }
        }
    }
    sum
}

/// The phase at which a pulse of this width ends.
#[inline(always)]
fn end_of(width: f32) -> u32 {
    math::wrap(f64::from(math::clamp(width, 0.0, 1.0)) * f64::from(u32::MAX))
}

impl<W: Shape, const N: usize> Kernel<N> for BandLimited<W> {
    type Frame = f32;
    const NATURE: Nature = Nature::Pure;

    #[inline(always)]
    fn run<S: Simd, const MAX: usize>(
        &mut self,
        simd: S,
        dt: Time,
        settings: [Setting<'_>; N],
        samples: &mut [f32],
    ) -> usize {
        let (hz, width) = (
            settings[0],
            settings.get(1).copied().unwrap_or(Setting::Fixed(0.5)),
        );
        let seconds = dt.as_secs() as f32;
        let is_heard = |hz: f32| hz.abs() * seconds < 0.5;
        match (hz, width) {
            (Setting::Fixed(hz), Setting::Fixed(width)) if is_heard(hz as f32) => {
                self.run_steady(simd, dt, hz, end_of(width as f32), samples);
            }
            _ => {
                self.run_moving::<S, MAX>(simd, dt, hz, width, samples);
                hz.zip(samples, |sample, hz| {
                    *sample = if is_heard(hz) { *sample } else { 0.0 }
                });
            }
        }
        for setting in settings {
            mark_faults(setting, samples);
        }
        samples.len()
    }
}
