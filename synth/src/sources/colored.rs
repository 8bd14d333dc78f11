//! Noises other than white. Their levels are the same at any sample rate.

use std::array;

use wirework::{Random, Setup, Time, Wire};

use crate::Param;
use crate::dsp::{Nature, Source, Tuned, Tuner, in_turn, math};

/// Noise that falls by 3 dB an octave, like rain, with an RMS level of about 0.2.
///
/// ```
/// # use {wirework::prelude::*, wirework_synth::prelude::*};
/// let peak = Render::new().seconds(1.0).measure(pink_noise()).unwrap().peak();
/// assert!((0.4..1.0).contains(&peak));
/// ```
#[cfg_attr(feature = "inspect", track_caller)]
pub fn pink_noise<I: Clone + 'static>() -> Wire<Source<Tuner<Colored<7>>, I, 0>> {
    // Low-passes two octaves apart, each half as strong as the last. The top one is wide open.
    let mut bands =
        array::from_fn(|index| (8.0 * f64::from(1 << (2 * index)), 3.0 / (1 << index) as f32));
    bands[6].0 = f64::INFINITY;
    Source::wire(&("pink_noise", []), Tuner::new(Colored::new(bands)), [])
}

/// Noise that falls by 6 dB an octave from 20 Hz, like thunder, with an RMS level of about 0.2.
///
/// ```
/// # use {wirework::prelude::*, wirework_synth::prelude::*};
/// let rumble = Render::new().seconds(1.0).samples(brown_noise()).unwrap();
/// assert!(rumble.windows(2).all(|pair| (pair[0] - pair[1]).abs() < 0.03));
/// ```
#[cfg_attr(feature = "inspect", track_caller)]
pub fn brown_noise<I: Clone + 'static>() -> Wire<Source<Tuner<Colored<1>>, I, 0>> {
    Source::wire(
        &("brown_noise", []),
        Tuner::new(Colored::new([(20.0, 9.5)])),
        [],
    )
}

/// The noise of an old console: -1 or 1, from a 15-bit shift register that moves on `hz` times
/// a second (and at most once a sample). Lower is deeper.
///
/// ```
/// # use {wirework::prelude::*, wirework_synth::prelude::*};
/// let crunch = Render::new().seconds(0.1).samples(chip_noise(4000.0)).unwrap();
/// assert!(crunch.contains(&1.0) && crunch.iter().all(|sample| sample.abs() == 1.0));
/// ```
#[cfg_attr(feature = "inspect", track_caller)]
pub fn chip_noise<I: Clone + 'static>(hz: impl Param<I>) -> Wire<Source<Tuner<Chip>, I, 1>> {
    Source::wire(
        &("chip_noise", ["hz"]),
        Tuner::new(Chip {
            register: 1,
            progress: 0.0,
        }),
        [hz.into_control()],
    )
}

/// White noise through a sum of one-pole low-passes.
#[derive(Clone)]
pub struct Colored<const BANDS: usize> {
    /// Each one's cutoff and gain.
    bands: [(f64, f32); BANDS],
    levels: [f32; BANDS],
    random: Random,
}

impl<const BANDS: usize> Colored<BANDS> {
    fn new(bands: [(f64, f32); BANDS]) -> Self {
        Self {
            bands,
            levels: [0.0; BANDS],
            random: Random::default(),
        }
    }
}

impl<const BANDS: usize> Tuned<0> for Colored<BANDS> {
    type Frame = f32;
    /// The white noise's gain, and each low-pass's share.
    type Tuning = (f32, [f32; BANDS]);
    const NATURE: Nature = Nature::Endless;

    fn start(&mut self, setup: &mut Setup) {
        self.random = setup.random();
    }

    fn tune(&mut self, dt: Time, []: [f64; 0]) -> Self::Tuning {
        let dt = dt.max(Time::from_ticks(1));
        (
            (48_000.0 * dt.as_secs()).sqrt().recip() as f32,
            self.bands.map(|(hz, _)| math::follow(hz, dt)),
        )
    }

    #[inline]
    fn run<const MAX: usize>(
        &mut self,
        (gain, shares): &Self::Tuning,
        frames: &mut [f32],
    ) -> usize {
        in_turn(frames, |_| {
            let (white, mut sum) = (self.random.range(-1.0..1.0) * gain, 0.0);
            for ((level, share), (_, weight)) in self.levels.iter_mut().zip(shares).zip(self.bands)
            {
                *level += (white - *level) * share;
                sum += *level * weight;
            }
            Some(sum)
        })
    }
}

/// The kernel of [`chip_noise`].
#[derive(Clone)]
pub struct Chip {
    register: u16,
    progress: f64,
}

impl Tuned<1> for Chip {
    type Frame = f32;
    type Tuning = f64;
    const NATURE: Nature = Nature::Endless;

    fn start(&mut self, setup: &mut Setup) {
        self.register = 1 + setup.random().below(0x7fff) as u16;
    }

    fn tune(&mut self, dt: Time, [hz]: [f64; 1]) -> f64 {
        (hz.abs() * dt.as_secs()).min(1.0)
    }

    #[inline]
    fn run<const MAX: usize>(&mut self, shifts: &f64, frames: &mut [f32]) -> usize {
        in_turn(frames, |_| {
            self.progress += shifts;
            if self.progress >= 1.0 {
                self.progress -= 1.0;
                self.register =
                    (self.register >> 1) | (((self.register ^ (self.register >> 1)) & 1) << 14);
            }
            Some(if self.register & 1 == 1 { 1.0 } else { -1.0 })
        })
    }
}
