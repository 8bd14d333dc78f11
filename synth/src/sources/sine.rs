use fearless_simd::Simd;
use wirework::{Time, Wire};

use super::phase::{Phase, mark_faults, pushed};
use crate::Param;
use crate::dsp::{Kernel, Nature, Setting, Source, math};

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

/// A sine wave whose phase is pushed ahead by `radians`. With another oscillator as the push,
/// this is what is sold as FM synthesis: its pitch holds however strong the push.
///
/// ```
/// # use {wirework::prelude::*, wirework_synth::prelude::*};
/// let cosine = phase_mod(1.0, std::f64::consts::FRAC_PI_2).map(f32::round);
/// assert_eq!(cosine.trace(0.5, [(); 2]), [-1.0, 1.0].map(Some));
/// ```
#[doc(alias = "fm")]
#[cfg_attr(feature = "inspect", track_caller)]
pub fn phase_mod<I: Clone + 'static>(
    hz: impl Param<I>,
    radians: impl Param<I>,
) -> Wire<Source<Sine, I, 2>> {
    Source::wire(
        &("phase_mod", ["hz", "radians"]),
        Sine::default(),
        [hz.into_control(), radians.into_control()],
    )
}

/// The kernel of [`sine`] and [`phase_mod`].
#[derive(Clone, Default)]
pub struct Sine(Phase);

impl<const N: usize> Kernel<N> for Sine {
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
        let (hz, radians) = (settings[0], settings.get(1));
        if let Some(&radians) = radians {
            // A sample holds its phase until it is pushed.
            self.0.advance(simd, dt, hz, samples, f32::from_bits);
            radians.zip(samples, |sample, push| {
                *sample = math::triangle(pushed(sample.to_bits(), push.into()));
            });
        } else {
            self.0.advance(simd, dt, hz, samples, math::triangle);
        }
        match radians.copied().unwrap_or(hz) {
            Setting::Moving(values) => {
                // As `mark_faults`, in the same pass.
                for (sample, value) in samples.iter_mut().zip(values) {
                    *sample = math::rounded_off(*sample) + value * 0.0;
                }
            }
            fixed => {
                for sample in &mut *samples {
                    *sample = math::rounded_off(*sample);
                }
                mark_faults(fixed, samples);
            }
        }
        if radians.is_some() {
            mark_faults(hz, samples);
        }
        samples.len()
    }
}
