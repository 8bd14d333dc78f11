use std::any::Any;

use wirework::{Time, Wire};

use crate::dsp::{Lane, Nature, Processor, Recurrence, Setting, Tuned, Tuner, in_turn, math};
use crate::{AudioFrame, Param};

/// A low-pass of four poles, as in a transistor ladder: 24 dB an octave, and softly saturating.
///
/// `resonance` is from 0 to 1.2. It thins the bass as it grows, and from 1 up the filter sings at
/// `hz` by itself.
///
/// ```
/// # use {wirework::prelude::*, wirework_synth::prelude::*};
/// let quiet = sine(1000.0) * 0.01 >> ladder(1000.0, 0.0) >> after(0.1).or(constant(0.0));
/// let peak = Render::new().seconds(0.2).measure(quiet).unwrap().peak();
/// assert!((peak / 0.01 - 0.25).abs() < 0.005);
/// ```
#[doc(alias = "moog")]
#[cfg_attr(feature = "inspect", track_caller)]
pub fn ladder<F: AudioFrame>(
    hz: impl Param<()>,
    resonance: impl Param<()>,
) -> Wire<Processor<Tuner<Ladder<F>>, 2>> {
    Processor::wire(
        &("ladder", ["hz", "resonance"]),
        Tuner::new(Ladder::default()),
        [hz.into_control(), resonance.into_control()],
    )
}

/// The kernel of [`ladder`]: four trapezoidal integrators, in a loop that is solved with no delay.
#[derive(Clone, Default)]
pub struct Ladder<F>([F; 4]);

/// The share of its input that a stage passes at once, the gain of the loop, and what solves that.
type Tuning = [f32; 3];

#[inline(always)]
fn tuning(dt: Time, [hz, resonance]: [f64; 2]) -> Tuning {
    let turn = (hz.clamp(0.0, 1e9) * dt.as_secs()).min(0.49) / 2.0;
    let turn = math::wrap(turn * f64::from(math::CYCLE));
    let (sine, cosine) = (math::sine(turn), math::sine(math::QUARTER - turn));
    let (share, gain) = (
        sine / (sine + cosine),
        4.0 * resonance.clamp(0.0, 1.2) as f32,
    );
    [
        share,
        gain,
        1.0 / (1.0 + gain * share * share * share * share),
    ]
}

#[inline(always)]
fn filter<F: AudioFrame>(stages: &mut [F; 4], [share, gain, solved]: Tuning, frame: F) -> F {
    let mut stored = F::default();
    for stage in &*stages {
        stored = stored.amplified(share) + stage.amplified(1.0 - share);
    }
    let input = (frame - stored.amplified(gain)).amplified(solved);
    let mut signal = input.map(
        #[inline(always)]
        |sample| 2.0 * math::tanh(sample / 2.0),
    );
    for stage in stages {
        let change = (signal - *stage).amplified(share);
        signal = *stage + change;
        *stage = (signal + change).map(math::settled);
    }
    signal
}

impl Recurrence<2> for Ladder<f32> {
    type Number = f32;

    #[inline(always)]
    fn tune(dt: Time, values: [f64; 2]) -> Tuning {
        tuning(dt, values)
    }

    #[inline(always)]
    fn step(mut stages: [f32; 4], tuning: Tuning, sample: f32) -> ([f32; 4], f32) {
        let sample = filter(&mut stages, tuning, sample);
        (stages, sample)
    }
}

impl<F: AudioFrame> Tuned<2> for Ladder<F> {
    type Frame = F;
    type Tuning = Tuning;
    const NATURE: Nature = Nature::Pure;
    const HAS_LANE: bool = F::CHANNELS == 1;

    fn lane<'a>(
        &'a mut self,
        _: Time,
        settings: [Setting<'a>; 2],
        samples: &'a mut [f32],
    ) -> Option<Lane<'a>> {
        let Ladder(stages) = (self as &mut dyn Any).downcast_mut()?;
        Some(Lane::new::<Ladder<f32>, 2>(stages, settings, samples))
    }

    fn tune(&mut self, dt: Time, values: [f64; 2]) -> Tuning {
        tuning(dt, values)
    }

    #[inline]
    fn run<const MAX: usize>(&mut self, &tuning: &Tuning, frames: &mut [F]) -> usize {
        in_turn(frames, |frame| Some(filter(&mut self.0, tuning, frame)))
    }
}
