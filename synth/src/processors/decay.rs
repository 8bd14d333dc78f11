//! Gains that fall from 1.

use std::marker::PhantomData;

use fearless_simd::Simd;
use wirework::{MAX_BLOCK, Time, Wire};

use crate::dsp::{Kernel, Nature, Processor, Setting, Timed, math};
use crate::{AudioFrame, Seconds};

/// Fades a sound out in a straight line, from a gain of exactly 1, and ends it after `duration`.
///
/// ```
/// # use {wirework::prelude::*, wirework_synth::prelude::*};
/// assert_eq!(decay(1.0).trace(0.5, [0.8; 3]), [Some(0.8), Some(0.4), None]);
/// ```
#[cfg_attr(feature = "inspect", track_caller)]
pub fn decay<F: AudioFrame>(duration: impl Seconds<()>) -> Wire<Processor<Decay<F>, 1>> {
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
pub fn half_life<F: AudioFrame>(duration: impl Seconds<()>) -> Wire<Processor<HalfLife<F>, 1>> {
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

/// The kernel of [`decay`].
#[derive(Clone)]
pub struct Decay<F> {
    elapsed: Time,
    ended: bool,
    frame: PhantomData<F>,
}

impl<F: AudioFrame> Kernel<1> for Decay<F> {
    type Frame = F;
    const NATURE: Nature = Nature::Gain;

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
                let len = frames.len();
                let mut timed = Timed {
                    elapsed: &mut self.elapsed,
                    dt,
                    frames,
                };
                timed.ramp(Time::ZERO..Time::from_secs(duration), |frame, progress| {
                    *frame = frame.amplified((1.0 - progress) as f32)
                });
                len - timed.frames.len()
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

impl<F: AudioFrame> Kernel<1> for HalfLife<F> {
    type Frame = F;
    const NATURE: Nature = Nature::Gain;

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
                halve_steadily::<F, MAX>(self.elapsed, dt, per_tick, frames);
                self.elapsed += dt * frames.len() as i64;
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

/// Frames come in groups, counted from the start. A frame's gain is that of its group times that
/// of its place in the group, so a block needs few powers.
#[inline(always)]
fn halve_steadily<F: AudioFrame, const MAX: usize>(
    elapsed: Time,
    dt: Time,
    per_tick: f64,
    frames: &mut [F],
) {
    const GROUP: usize = 16;
    let place = elapsed.ticks().checked_div(dt.ticks()).unwrap_or(0) as usize % GROUP;
    let (first, step) = (
        (elapsed - dt * place as i64).ticks() as f64,
        dt.ticks() as f64,
    );
    let gain = |ticks: f64| math::exp2((-ticks * per_tick) as f32);
    if MAX == 1 {
        let gain = gain(first) * gain(place as f64 * step);
        return frames
            .iter_mut()
            .for_each(|frame| *frame = frame.amplified(gain));
    }

    // A block that starts within a group reaches into a seventeenth.
    let (mut of_places, mut of_groups) = ([0.0; GROUP], [0.0; 24]);
    for (slot, index) in of_places.iter_mut().zip(0_i32..i32::MAX) {
        *slot = gain(f64::from(index) * step);
    }
    for (slot, index) in of_groups.iter_mut().zip(0_i32..i32::MAX) {
        *slot = gain(first + f64::from(index * GROUP as i32) * step);
    }
    let mut gains = [[0.0; GROUP]; MAX_BLOCK / GROUP + 1];
    for (gains, of_group) in gains.iter_mut().zip(of_groups) {
        for (gain, of_place) in gains.iter_mut().zip(of_places) {
            *gain = of_group * of_place;
        }
    }
    for (frame, &gain) in frames.iter_mut().zip(&gains.as_flattened()[place..]) {
        *frame = frame.amplified(gain);
    }
}
