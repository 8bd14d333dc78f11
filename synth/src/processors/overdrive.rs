use std::array;
use std::f64::consts::PI;
use std::marker::PhantomData;
use std::sync::LazyLock;

use fearless_simd::Simd;
use wirework::{Time, Wire};

use crate::dsp::{Kernel, Nature, Processor, Setting, math};
use crate::{AudioFrame, Param};

/// How many finer samples stand for one.
const FINER: usize = 8;
/// The filter's length, in samples.
const TAPS: usize = 32;

type Filter = [[f32; FINER]; TAPS];

/// A sinc in a Blackman window, which is flat up to 0.35 of the sample rate and stops from 0.53.
static FILTER: LazyLock<Filter> = LazyLock::new(|| {
    let len = (TAPS * FINER) as f64;
    let weight = |index: usize| {
        let from_middle = index as f64 - (len - 1.0) / 2.0;
        let (turn, x) = (
            2.0 * PI * from_middle / len,
            PI * from_middle / FINER as f64,
        );
        let window = 0.42 + 0.5 * libm::cos(turn) + 0.08 * libm::cos(2.0 * turn);
        (libm::sin(0.88 * x) / x * window) as f32
    };
    array::from_fn(|tap| array::from_fn(|finer| weight(tap * FINER + finer)))
});

/// [`saturate`](super::saturate) at eight times the sample rate, so that hard drive does not alias.
/// It is 31 samples late, and can overshoot ±1 as any band-limited square does.
///
/// ```
/// # use {wirework::prelude::*, wirework_synth::prelude::*};
/// let driven = Render::new().seconds(0.01).samples(constant(0.1) >> overdrive(5.0)).unwrap();
/// assert!((driven[100] - 0.5_f32.tanh()).abs() < 1e-3);
/// ```
#[doc(alias = "distortion")]
#[cfg_attr(feature = "inspect", track_caller)]
pub fn overdrive<F: AudioFrame>(drive: impl Param<()>) -> Wire<Processor<Overdrive<F>, 1>> {
    let kernel = Overdrive {
        filter: &FILTER,
        channels: Default::default(),
        newest: 0,
        frame: PhantomData,
    };
    Processor::wire(&("overdrive", ["drive"]), kernel, [drive.into_control()])
}

/// The kernel of [`overdrive`].
#[derive(Clone)]
pub struct Overdrive<F> {
    filter: &'static Filter,
    channels: [Past; 2],
    /// Older samples come after it, and wrap round.
    newest: usize,
    frame: PhantomData<F>,
}

#[derive(Clone, Default)]
struct Past {
    inputs: [f32; TAPS],
    /// Each sample's finer ones after the curve, latest first.
    shaped: [[f32; FINER]; TAPS],
}

impl Past {
    #[inline(always)]
    fn next(&mut self, filter: &Filter, newest: usize, input: f32) -> f32 {
        self.inputs[newest] = math::settled(input);
        let mut finer = [0.0; FINER];
        for (age, weights) in filter.iter().enumerate() {
            let input = self.inputs[(newest + age) % TAPS];
            finer = array::from_fn(|lane| finer[lane] + weights[lane] * input);
        }
        self.shaped[newest] = array::from_fn(|lane| math::tanh(finer[FINER - 1 - lane]));
        let mut sums = [0.0; FINER];
        for (age, weights) in filter.iter().enumerate() {
            let shaped = &self.shaped[(newest + age) % TAPS];
            sums = array::from_fn(|lane| sums[lane] + weights[lane] * shaped[lane]);
        }
        sums.iter().sum::<f32>() / FINER as f32
    }
}

impl<F: AudioFrame> Kernel<1> for Overdrive<F> {
    type Frame = F;
    const NATURE: Nature = Nature::Pure;

    #[inline(always)]
    fn run<S: Simd, const MAX: usize>(
        &mut self,
        _: S,
        _: Time,
        [drive]: [Setting<'_>; 1],
        frames: &mut [F],
    ) -> usize {
        for (index, frame) in frames.iter_mut().enumerate() {
            self.newest = (self.newest + TAPS - 1) % TAPS;
            for (channel, past) in self.channels[..F::CHANNELS].iter_mut().enumerate() {
                let sample = frame.channel(channel);
                *sample = past.next(self.filter, self.newest, *sample * drive.at(index) as f32);
            }
        }
        frames.len()
    }
}
