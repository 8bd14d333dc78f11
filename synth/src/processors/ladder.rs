use wirework::{Time, Wire};

use crate::dsp::{Nature, Processor, Tuned, Tuner, in_turn, math};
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

impl<F: AudioFrame> Tuned<2> for Ladder<F> {
    type Frame = F;
    /// The share of its input that a stage passes at once, and the gain of the loop.
    type Tuning = [f32; 2];
    const NATURE: Nature = Nature::Pure;

    fn tune(&mut self, dt: Time, [hz, resonance]: [f64; 2]) -> [f32; 2] {
        let turn = (hz.clamp(0.0, 1e9) * dt.as_secs()).min(0.49) / 2.0;
        let turn = math::wrap(turn * f64::from(math::CYCLE));
        let (sine, cosine) = (math::sine(turn), math::sine(math::QUARTER - turn));
        [
            sine / (sine + cosine),
            4.0 * resonance.clamp(0.0, 1.2) as f32,
        ]
    }

    #[inline]
    fn run<const MAX: usize>(&mut self, &[share, gain]: &[f32; 2], frames: &mut [F]) -> usize {
        let solved = 1.0 / (1.0 + gain * share * share * share * share);
        in_turn(frames, |frame| {
            let stored = self.0.iter().fold(F::default(), |sum, stage| {
                sum.amplified(share) + stage.amplified(1.0 - share)
            });
            let input = (frame - stored.amplified(gain)).amplified(solved);
            let mut signal = input.map(|sample| 2.0 * math::tanh(sample / 2.0));
            for stage in &mut self.0 {
                let change = (signal - *stage).amplified(share);
                signal = *stage + change;
                *stage = (signal + change).map(math::settled);
            }
            Some(signal)
        })
    }
}
