//! Gains that fall from 1.

use std::marker::PhantomData;

use fearless_simd::Simd;
use wirework::{Time, Wire};

use crate::dsp::{Kernel, Processor, Setting, math};
use crate::{Frame, Seconds};

/// Fades a sound out in a straight line, from a gain of exactly 1, and ends it after `duration`.
///
/// ```
/// # use {wirework::prelude::*, wirework_synth::prelude::*};
/// assert_eq!(decay(1.0).trace(0.5, [0.8; 3]), [Some(0.8), Some(0.4), None]);
/// ```
#[cfg_attr(feature = "inspect", track_caller)]
pub fn decay<F: Frame>(duration: impl Seconds<()>) -> Wire<Processor<Decay<F>, 1>> {
    let kernel = Decay {
        elapsed: Time::ZERO,
        ended: false,
        frame: PhantomData,
    };
    Processor::wire(&("decay", ["duration"]), kernel, [duration.into_control()])
}

/// Halves a sound's gain every `duration`, starting from exactly 1. It never ends the sound.
///
/// ```
/// # use {wirework::prelude::*, wirework_synth::prelude::*};
/// assert_eq!(half_life(1.0).trace(1.0, [0.8; 3]), [0.8, 0.4, 0.2].map(Some));
/// ```
#[cfg_attr(feature = "inspect", track_caller)]
pub fn half_life<F: Frame>(duration: impl Seconds<()>) -> Wire<Processor<HalfLife<F>, 1>> {
    let kernel = HalfLife {
        elapsed: Time::ZERO,
        halvings: 0.0,
        frame: PhantomData,
    };
    Processor::wire(
        &("half_life", ["duration"]),
        kernel,
        [duration.into_control()],
    )
}

/// Amplifies each frame by a function of the ticks before it, and advances `elapsed`.
#[inline(always)]
fn amplify_by_time<F: Frame>(
    elapsed: &mut Time,
    dt: Time,
    frames: &mut [F],
    gain: impl Fn(f64) -> f32,
) {
    // Ticks are whole numbers, which `f64` adds exactly for over a hundred days.
    let (start, step) = (elapsed.ticks() as f64, dt.ticks() as f64);
    for (frame, index) in frames.iter_mut().zip(0_i32..i32::MAX) {
        *frame = frame.amplified(gain(start + f64::from(index) * step));
    }
    *elapsed += dt * frames.len() as i64;
}

/// The kernel of [`decay`].
#[derive(Clone)]
pub struct Decay<F> {
    elapsed: Time,
    ended: bool,
    frame: PhantomData<F>,
}

impl<F: Frame> Kernel<1> for Decay<F> {
    type Frame = F;

    #[inline(always)]
    fn run<S: Simd, const MAX: usize>(
        &mut self,
        _: S,
        dt: Time,
        [duration]: [Setting<'_>; 1],
        frames: &mut [F],
    ) -> usize {
        match duration {
            Setting::Fixed(duration) => {
                let duration = Time::from_secs(duration);
                let len = (duration - self.elapsed)
                    .steps_of(dt)
                    .min(frames.len() as u64) as usize;
                let per_tick = 1.0 / duration.ticks() as f64;
                amplify_by_time(&mut self.elapsed, dt, &mut frames[..len], |ticks| {
                    (1.0 - ticks * per_tick) as f32
                });
                len
            }
            Setting::Moving(durations) => {
                for (index, (frame, &duration)) in frames.iter_mut().zip(durations).enumerate() {
                    // Compared as `f32`, so that the duration's rounding adds no sample.
                    let elapsed = self.elapsed.as_secs() as f32;
                    self.ended |= elapsed >= duration;
                    if self.ended {
                        return index;
                    }
                    *frame = frame.amplified(1.0 - elapsed / duration);
                    self.elapsed += dt;
                }
                frames.len()
            }
        }
    }
}

/// The kernel of [`half_life`].
#[derive(Clone)]
pub struct HalfLife<F> {
    /// Used when the duration is fixed.
    elapsed: Time,
    /// Used when it moves, so that the gain never jumps.
    halvings: f64,
    frame: PhantomData<F>,
}

/// Stands in for a duration of zero or less, which leaves only the first sample.
const SHORTEST: f32 = 1e-12;

impl<F: Frame> Kernel<1> for HalfLife<F> {
    type Frame = F;

    #[inline(always)]
    fn run<S: Simd, const MAX: usize>(
        &mut self,
        _: S,
        dt: Time,
        [duration]: [Setting<'_>; 1],
        frames: &mut [F],
    ) -> usize {
        match duration {
            Setting::Fixed(duration) => {
                let per_tick =
                    Time::from_ticks(1).as_secs() / duration.clamp(SHORTEST.into(), f64::MAX);
                amplify_by_time(&mut self.elapsed, dt, frames, |ticks| {
                    math::exp2((-ticks * per_tick) as f32)
                });
            }
            Setting::Moving(durations) => {
                let mut halvings = [0.0; MAX];
                for (so_far, &duration) in halvings.iter_mut().zip(durations) {
                    *so_far = self.halvings as f32;
                    self.halvings += dt.as_secs() / f64::from(math::at_least(duration, SHORTEST));
                }
                for (frame, halvings) in frames.iter_mut().zip(&halvings) {
                    *frame = frame.amplified(math::exp2(-halvings));
                }
            }
        }
        frames.len()
    }
}
