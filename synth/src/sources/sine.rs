use fearless_simd::Simd;
use wirework::{Time, Wire};

use super::phase::{Phase, mark_faults};
use crate::Param;
use crate::dsp::{Kernel, Setting, Source, math};

/// A sine wave of amplitude 1.
///
/// The phase starts at 0 and advances before each output. A negative frequency runs backwards.
///
/// ```
/// # use {wirework::prelude::*, wirework_synth::prelude::*};
/// let quarters = sine(1.0).map(f32::round).trace(0.25, [(); 4]);
/// assert_eq!(quarters, [1.0, 0.0, -1.0, 0.0].map(Some));
/// ```
#[cfg_attr(feature = "inspect", track_caller)]
pub fn sine<I: Clone + 'static>(hz: impl Param<I>) -> Wire<Source<Sine, I, 1>> {
    Source::wire(&("sine", ["hz"]), Sine::default(), [hz.into_control()])
}

/// The kernel of [`sine`].
#[derive(Clone, Default)]
pub struct Sine(Phase);

impl Kernel<1> for Sine {
    type Frame = f32;

    #[inline(always)]
    fn run<S: Simd, const MAX: usize>(
        &mut self,
        simd: S,
        dt: Time,
        [hz]: [Setting<'_>; 1],
        samples: &mut [f32],
    ) -> usize {
        let phases = self.0.advance::<S, MAX>(simd, dt, hz, samples.len());
        for (sample, &phase) in samples.iter_mut().zip(&phases) {
            *sample = math::sine(phase);
        }
        mark_faults(hz, samples);
        samples.len()
    }
}
