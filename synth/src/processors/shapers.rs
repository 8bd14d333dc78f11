//! Processors that change each sample by itself.

use std::marker::PhantomData;

use fearless_simd::Simd;
use wirework::{Time, Wire};

use crate::dsp::{Kernel, Nature, Processor, Setting, math};
use crate::{AudioFrame, Param};

type Shaped<C, F> = Wire<Processor<Shaper<C, F>, 1>>;

/// Rounds each sample down to a multiple of `step`. A step of 0 changes nothing.
///
/// ```
/// # use {wirework::prelude::*, wirework_synth::prelude::*};
/// assert_eq!(quantize(0.25).trace(1.0, [0.3, -0.3]), [Some(0.25), Some(-0.5)]);
/// ```
#[cfg_attr(feature = "inspect", track_caller)]
pub fn quantize<F: AudioFrame>(step: impl Param<()>) -> Shaped<Quantize, F> {
    Processor::wire(
        &("quantize", ["step"]),
        Shaper(PhantomData),
        [step.into_control()],
    )
}

/// Passes the samples at or above `level`. The rest, negative ones too, become 0.
///
/// ```
/// # use {wirework::prelude::*, wirework_synth::prelude::*};
/// assert_eq!(gate(0.5).trace(1.0, [0.5, 0.4, -0.9]), [0.5, 0.0, 0.0].map(Some));
/// ```
#[cfg_attr(feature = "inspect", track_caller)]
pub fn gate<F: AudioFrame>(level: impl Param<()>) -> Shaped<Gate, F> {
    Processor::wire(
        &("gate", ["level"]),
        Shaper(PhantomData),
        [level.into_control()],
    )
}

/// Limits each sample to ±`level`.
///
/// ```
/// # use {wirework::prelude::*, wirework_synth::prelude::*};
/// assert_eq!(clip(0.5).trace(1.0, [0.9, 0.1, -0.9]), [0.5, 0.1, -0.5].map(Some));
/// ```
#[cfg_attr(feature = "inspect", track_caller)]
pub fn clip<F: AudioFrame>(level: impl Param<()>) -> Shaped<Clip, F> {
    Processor::wire(
        &("clip", ["level"]),
        Shaper(PhantomData),
        [level.into_control()],
    )
}

/// Rounds off a sound's peaks: `tanh(drive × sample)`, which never passes ±1.
///
/// ```
/// # use {wirework::prelude::*, wirework_synth::prelude::*};
/// assert_eq!(saturate(4.0).trace(1.0, [0.0, 9.0, -9.0]), [0.0, 1.0, -1.0].map(Some));
/// ```
#[doc(alias = "tanh")]
#[cfg_attr(feature = "inspect", track_caller)]
pub fn saturate<F: AudioFrame>(drive: impl Param<()>) -> Shaped<Saturate, F> {
    Processor::wire(
        &("saturate", ["drive"]),
        Shaper(PhantomData),
        [drive.into_control()],
    )
}

/// A function of a sample and one parameter.
pub trait Curve: Clone + Send + Sync + 'static {
    /// The changed sample.
    fn apply(sample: f32, parameter: f32) -> f32;

    /// What is left to do to up to `MAX` frames of those.
    #[inline(always)]
    fn finish<F: AudioFrame, const MAX: usize>(_frames: &mut [F]) {}
}

/// The curve of [`quantize`].
#[derive(Clone)]
pub struct Quantize;

impl Curve for Quantize {
    #[inline(always)]
    fn apply(sample: f32, step: f32) -> f32 {
        let step = step.abs();
        let rounded = (sample / step).floor() * step;
        if step < f32::MIN_POSITIVE.sqrt() {
            sample
        } else {
            rounded
        }
    }
}

/// The curve of [`gate`].
#[derive(Clone)]
pub struct Gate;

impl Curve for Gate {
    #[inline(always)]
    fn apply(sample: f32, level: f32) -> f32 {
        let gated = if sample < level { 0.0 } else { sample };
        if level.is_nan() { level } else { gated }
    }
}

/// The curve of [`clip`].
#[derive(Clone)]
pub struct Clip;

impl Curve for Clip {
    #[inline(always)]
    fn apply(sample: f32, level: f32) -> f32 {
        let clipped = math::clamp(sample, -level.abs(), level.abs());
        if level.is_nan() { level } else { clipped }
    }
}

/// The curve of [`saturate`].
#[derive(Clone)]
pub struct Saturate;

impl Curve for Saturate {
    #[inline(always)]
    fn apply(sample: f32, drive: f32) -> f32 {
        sample * drive
    }

    #[inline(always)]
    fn finish<F: AudioFrame, const MAX: usize>(frames: &mut [F]) {
        if MAX == 1 {
            return frames
                .iter_mut()
                .for_each(|frame| *frame = frame.map(math::tanh));
        }
        F::with_channels(
            frames,
            #[inline(always)]
            |_, samples| math::tanh_each::<MAX>(samples),
        );
    }
}

/// The kernel that applies a [`Curve`].
#[derive(Clone)]
pub struct Shaper<C, F>(PhantomData<(C, F)>);

impl<C: Curve, F: AudioFrame> Kernel<1> for Shaper<C, F> {
    type Frame = F;
    const NATURE: Nature = Nature::Pure;

    #[inline(always)]
    fn run<S: Simd, const MAX: usize>(
        &mut self,
        _: S,
        _: Time,
        [setting]: [Setting<'_>; 1],
        frames: &mut [F],
    ) -> usize {
        setting.zip(frames, |frame, value| {
            *frame = frame.map(|sample| C::apply(sample, value))
        });
        C::finish::<F, MAX>(frames);
        frames.len()
    }
}
