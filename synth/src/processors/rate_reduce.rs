use fearless_simd::Simd;
use wirework::{Time, Wire};

use crate::dsp::{Kernel, Nature, Processor, Setting};
use crate::{AudioFrame, Param};

/// Takes a sample `hz` times a second, starting with the first, and holds it until the next.
///
/// ```
/// # use {wirework::prelude::*, wirework_synth::prelude::*};
/// let held = rate_reduce(2.0).trace(0.25, [0.1, 0.2, 0.3, 0.4]);
/// assert_eq!(held, [0.1, 0.1, 0.3, 0.3].map(Some));
/// ```
#[doc(alias = "sample_and_hold")]
#[cfg_attr(feature = "inspect", track_caller)]
pub fn rate_reduce<F: AudioFrame>(hz: impl Param<()>) -> Wire<Processor<RateReduce<F>, 1>> {
    let kernel = RateReduce {
        held: F::default(),
        progress: HOLD,
    };
    Processor::wire(&("rate_reduce", ["hz"]), kernel, [hz.into_control()])
}

/// One hold, in hertz times ticks. In that unit, whole frequencies add up exactly.
const HOLD: f64 = Time::TICKS_PER_SECOND as f64;

/// The kernel of [`rate_reduce`].
#[derive(Clone)]
pub struct RateReduce<F> {
    held: F,
    progress: f64,
}

impl<F: AudioFrame> Kernel<1> for RateReduce<F> {
    type Frame = F;
    const NATURE: Nature = Nature::Pure;

    #[inline(always)]
    fn run<S: Simd, const MAX: usize>(
        &mut self,
        _: S,
        dt: Time,
        [hz]: [Setting<'_>; 1],
        frames: &mut [F],
    ) -> usize {
        hz.zip(frames, |frame, hz| {
            if self.progress >= HOLD {
                self.progress -= HOLD;
                self.held = *frame;
            }
            self.progress += (f64::from(hz.abs()) * dt.ticks() as f64).min(HOLD);
            *frame = if hz.is_nan() {
                frame.amplified(hz)
            } else {
                self.held
            };
        });
        frames.len()
    }
}
