use fearless_simd::Simd;
use wirework::{Random, Setup, Time, Wire};

use crate::dsp::{Kernel, Setting, Source};

/// White noise, spread evenly from -1 up to 1. Each `noise()` in a wire is different, and the
/// seed decides them all.
///
/// ```
/// # use {wirework::prelude::*, wirework_synth::prelude::*};
/// let hiss = Render::new().seconds(1.0).samples(noise()).unwrap();
/// assert!(hiss.iter().all(|sample| (-1.0..1.0).contains(sample)));
/// ```
#[cfg_attr(feature = "inspect", track_caller)]
pub fn noise<I: Clone + 'static>() -> Wire<Source<Noise, I, 0>> {
    Source::wire(&("noise", []), Noise::default(), [])
}

/// The kernel of [`noise`].
#[derive(Clone, Default)]
pub struct Noise(Random);

impl Kernel<0> for Noise {
    type Frame = f32;

    fn start(&mut self, setup: &mut Setup) {
        self.0 = setup.random();
    }

    #[inline(always)]
    fn run<S: Simd, const MAX: usize>(
        &mut self,
        _: S,
        _: Time,
        []: [Setting<'_>; 0],
        samples: &mut [f32],
    ) -> usize {
        // A local copy stays in registers.
        let mut random = self.0.clone();
        for sample in &mut *samples {
            *sample = random.range(-1.0..1.0);
        }
        self.0 = random;
        samples.len()
    }
}
