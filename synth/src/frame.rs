use std::fmt::Debug;
use std::ops::{Add, Div, Mul, Neg, Rem, Sub};

use dasp::Frame as _;
use wirework::{Common, Convert, MAX_BLOCK};

use crate::dsp::simd::Aligned;

/// One instant of sound: an `f32` for mono, or a [`Stereo`]. Processors take either.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a sound",
    label = "expected a wire of `f32` or `Stereo` here",
    note = "turn a wire of `f64` into samples with `.map(|x| x as f32)`"
)]
pub trait AudioFrame:
    Copy + Debug + Default + PartialEq + Add<Output = Self> + Sub<Output = Self> + Send + Sync + 'static
{
    /// The same samples as one of dasp's frames.
    type Samples: dasp::Frame<Sample = f32>;

    /// The number of channels.
    const CHANNELS: usize = Self::Samples::CHANNELS;

    /// The samples, left first.
    fn samples(self) -> Self::Samples;

    /// The frame of these samples.
    fn from_samples(samples: Self::Samples) -> Self;

    /// The sample of one channel. A mono frame gives its only one for any channel.
    fn channel(&mut self, index: usize) -> &mut f32;

    /// Has `change` work on one channel of at most a block of frames.
    #[doc(hidden)]
    #[inline(always)]
    fn with_channel(frames: &mut [Self], index: usize, change: impl FnOnce(&mut [f32])) {
        let samples = &mut [0.0; MAX_BLOCK][..frames.len()];
        for (sample, frame) in samples.iter_mut().zip(&mut *frames) {
            *sample = *frame.channel(index);
        }
        change(samples);
        for (sample, frame) in samples.iter().zip(frames) {
            *frame.channel(index) = *sample;
        }
    }

    /// Has `change` work on each channel of at most a block of frames.
    #[doc(hidden)]
    #[inline(always)]
    fn with_channels(frames: &mut [Self], mut change: impl FnMut(usize, &mut [f32])) {
        for index in 0..Self::CHANNELS {
            Self::with_channel(frames, index, |samples| change(index, samples));
        }
    }

    /// The frame on two channels.
    fn to_stereo(self) -> Stereo;

    /// A stereo frame as this kind. Mono is the mean of the two sides.
    fn from_stereo(frame: Stereo) -> Self;

    /// The greatest magnitude of any channel.
    #[inline(always)]
    fn peak(self) -> f32 {
        let Stereo { left, right } = self.to_stereo();
        left.abs().max(right.abs())
    }

    /// Applies `change` to each channel.
    #[inline(always)]
    #[must_use]
    fn map(self, change: impl FnMut(f32) -> f32) -> Self {
        Self::from_samples(self.samples().map(change))
    }

    /// The frame times `gain`.
    #[inline(always)]
    #[must_use]
    fn amplified(self, gain: f32) -> Self {
        Self::from_samples(self.samples().scale_amp(gain))
    }
}

impl AudioFrame for f32 {
    type Samples = [f32; 1];

    #[inline(always)]
    fn to_stereo(self) -> Stereo {
        Stereo::convert(self)
    }

    #[inline(always)]
    fn from_stereo(frame: Stereo) -> Self {
        (frame.left + frame.right) / 2.0
    }

    #[inline(always)]
    fn samples(self) -> [f32; 1] {
        [self]
    }

    #[inline(always)]
    fn from_samples([sample]: [f32; 1]) -> Self {
        sample
    }

    #[inline(always)]
    fn channel(&mut self, _: usize) -> &mut f32 {
        self
    }

    #[inline(always)]
    fn with_channel(frames: &mut [Self], _: usize, change: impl FnOnce(&mut [f32])) {
        change(frames);
    }

    #[inline(always)]
    fn with_channels(frames: &mut [Self], mut change: impl FnMut(usize, &mut [f32])) {
        change(0, frames);
    }
}

/// A frame of two channels. In arithmetic, a mono wire or a number applies to both.
///
/// ```
/// # use {wirework::prelude::*, wirework_synth::prelude::*};
/// let wide = constant(Stereo { left: 1.0, right: -0.25 }) * 2.0 >> clip(1.0);
/// assert_eq!(wide.trace(1.0, [()]), [Some(Stereo { left: 1.0, right: -0.5 })]);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Stereo {
    /// The left channel's sample.
    pub left: f32,
    /// The right channel's sample.
    pub right: f32,
}

impl AudioFrame for Stereo {
    type Samples = dasp::frame::Stereo<f32>;

    #[inline(always)]
    fn to_stereo(self) -> Stereo {
        self
    }

    #[inline(always)]
    fn from_stereo(frame: Stereo) -> Self {
        frame
    }

    #[inline(always)]
    fn samples(self) -> [f32; 2] {
        [self.left, self.right]
    }

    #[inline(always)]
    fn from_samples([left, right]: [f32; 2]) -> Self {
        Self { left, right }
    }

    #[inline(always)]
    fn channel(&mut self, index: usize) -> &mut f32 {
        if index == 0 {
            &mut self.left
        } else {
            &mut self.right
        }
    }

    // Both at once, since that vectorises.
    #[inline(always)]
    fn with_channels(frames: &mut [Self], mut change: impl FnMut(usize, &mut [f32])) {
        let Aligned([lefts, rights]) = &mut Aligned([[0.0; MAX_BLOCK]; 2]);
        let (lefts, rights) = (&mut lefts[..frames.len()], &mut rights[..frames.len()]);
        for ((left, right), frame) in lefts.iter_mut().zip(&mut *rights).zip(&*frames) {
            (*left, *right) = (frame.left, frame.right);
        }
        change(0, lefts);
        change(1, rights);
        for ((&left, &right), frame) in lefts.iter().zip(&*rights).zip(frames) {
            *frame = Self { left, right };
        }
    }
}

macro_rules! operators {
    ($($operator:ident $method:ident),*) => {$(
        impl $operator for Stereo {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                Self { left: self.left.$method(other.left), right: self.right.$method(other.right) }
            }
        }
    )*};
}
operators!(Add add, Sub sub, Mul mul, Div div, Rem rem);

impl Neg for Stereo {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        self.map(Neg::neg)
    }
}

macro_rules! widen {
    ($($mono:ty),*) => {$(
        impl Convert<$mono> for Stereo {
            #[inline]
            fn convert(sample: $mono) -> Self {
                Self { left: sample as f32, right: sample as f32 }
            }
        }

        impl Common<$mono> for Stereo {
            type Output = Stereo;
        }

        impl Common<Stereo> for $mono {
            type Output = Stereo;
        }
    )*};
}
widen!(f32, f64);
