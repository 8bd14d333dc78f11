use fearless_simd::Simd;
use wirework::{Random, Setup, Time, Wire};

use crate::dsp::{Kernel, Nature, Setting, Source};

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
pub struct Noise {
    random: Random,
    /// Each draw is enough for two samples. This is the second, until it is used.
    spare: Option<u32>,
}

impl Kernel<0> for Noise {
    type Frame = f32;
    const NATURE: Nature = Nature::Endless;

    fn start(&mut self, setup: &mut Setup) {
        self.random = setup.random();
    }

    #[inline(always)]
    fn run<S: Simd, const MAX: usize>(
        &mut self,
        _: S,
        _: Time,
        []: [Setting<'_>; 0],
        samples: &mut [f32],
    ) -> usize {
        let (len, halves) = (samples.len(), &mut [0; MAX]);
        let used = usize::from(len > 0 && self.spare.is_some());
        if used == 1 {
            halves[0] = self.spare.take().unwrap_or(0);
        }
        // A local copy stays in registers.
        let mut random = self.random.clone();
        let mut draw = || {
            let bits = random.bits();
            [bits as u32, (bits >> 32) as u32]
        };
        let (pairs, odd) = halves[used..len].as_chunks_mut();
        pairs.fill_with(&mut draw);
        if let [last] = odd {
            let [first, second] = draw();
            (*last, self.spare) = (first, Some(second));
        }
        self.random = random;
        for (sample, &bits) in samples.iter_mut().zip(&*halves) {
            *sample = (bits as i32 >> 8) as f32 / (1 << 23) as f32;
        }
        len
    }
}
