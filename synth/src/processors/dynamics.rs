//! Processors that follow a sound's level. Both channels get the same gain.

use std::marker::PhantomData;

use fearless_simd::Simd;
use wirework::prelude::constant;
use wirework::{Time, Wire};

use crate::dsp::{Kernel, Nature, Processor, Setting, Tuned, Tuner, in_turn, math};
use crate::param::Control;
use crate::{AudioFrame, Param, Seconds};

/// Removes a sound's offset from zero, with a gentle high-pass at 10 Hz.
///
/// ```
/// # use {wirework::prelude::*, wirework_synth::prelude::*};
/// let centred = Render::new().seconds(1.0).samples(constant(0.5) >> dc_block()).unwrap();
/// assert!(centred[47_999].abs() < 1e-4);
/// ```
#[cfg_attr(feature = "inspect", track_caller)]
pub fn dc_block<F: AudioFrame>() -> Wire<Processor<Tuner<DcBlock<F>>, 0>> {
    Processor::wire(&("dc_block", []), Tuner::new(DcBlock::default()), [])
}

/// Turns down what is above `threshold` (in dB), so that `ratio` dB more in gives 1 dB more out.
/// The gain follows with the time constants `attack` and `release`.
///
/// ```
/// # use {wirework::prelude::*, wirework_synth::prelude::*};
/// let squeezed = compress(-40.0, 2.0, 0.0, 0.1).trace(1.0, [1.0])[0].unwrap();
/// assert!((squeezed - 0.1).abs() < 1e-4);
/// ```
#[cfg_attr(feature = "inspect", track_caller)]
pub fn compress<F: AudioFrame>(
    threshold: impl Param<()>,
    ratio: impl Param<()>,
    attack: impl Seconds<()>,
    release: impl Seconds<()>,
) -> Wire<Processor<Tuner<Compressor<F>>, 4>> {
    let controls = [
        threshold.into_control(),
        ratio.into_control(),
        attack.into_control(),
        release.into_control(),
    ];
    Processor::wire(
        &("compress", ["threshold", "ratio", "attack", "release"]),
        Tuner::new(Compressor::default()),
        controls,
    )
}

/// As [`compress`], but it is the level of `key`, another sound, that turns this one down. That
/// makes room for a kick or a voice. A key that has ended is silence.
///
/// ```
/// # use {wirework::prelude::*, wirework_synth::prelude::*};
/// let key = constant(1.0) >> lasting(1.0);
/// let ducked = sidechain(key, -40.0, 2.0, 0.0, 0.0).map(f32::round).trace(1.0, [50.0; 2]);
/// assert_eq!(ducked, [5.0, 50.0].map(Some));
/// ```
#[doc(alias = "duck")]
#[cfg_attr(feature = "inspect", track_caller)]
pub fn sidechain<F: AudioFrame>(
    key: impl Param<()>,
    threshold: impl Param<()>,
    ratio: impl Param<()>,
    attack: impl Seconds<()>,
    release: impl Seconds<()>,
) -> Wire<Processor<Sidechain<F>, 5>> {
    let key = match key.into_control() {
        Control::Moving(key) => Control::Moving(key.or(constant(0.0)).boxed()),
        fixed => fixed,
    };
    let controls = [
        key,
        threshold.into_control(),
        ratio.into_control(),
        attack.into_control(),
        release.into_control(),
    ];
    Processor::wire(
        &(
            "sidechain",
            ["key", "threshold", "ratio", "attack", "release"],
        ),
        Sidechain(Tuner::new(Compressor::default()), PhantomData),
        controls,
    )
}

/// Keeps a sound within ±`level` by turning it down at once, and back up over a tenth of a
/// second. It adds no delay, and leaves a quieter sound as it is.
///
/// ```
/// # use {wirework::prelude::*, wirework_synth::prelude::*};
/// assert_eq!(limit(0.5).trace(0.001, [0.25, 2.0, 1.0]), [0.25, 0.5, 0.25].map(Some));
/// ```
#[cfg_attr(feature = "inspect", track_caller)]
pub fn limit<F: AudioFrame>(level: impl Param<()>) -> Wire<Processor<Tuner<Limiter<F>>, 1>> {
    Processor::wire(
        &("limit", ["level"]),
        Tuner::new(Limiter::default()),
        [level.into_control()],
    )
}

/// The share of a gap that is closed in one step, for a time constant.
fn share(seconds: f64, dt: Time) -> f32 {
    if seconds > 0.0 {
        math::follow(1.0 / (std::f64::consts::TAU * seconds), dt)
    } else {
        1.0
    }
}

/// The kernel of [`dc_block`]: the offset.
#[derive(Clone, Default)]
pub struct DcBlock<F>(F);

impl<F: AudioFrame> Tuned<0> for DcBlock<F> {
    type Frame = F;
    type Tuning = f32;
    const NATURE: Nature = Nature::Pure;

    fn tune(&mut self, dt: Time, []: [f64; 0]) -> f32 {
        math::follow(10.0, dt)
    }

    #[inline]
    fn run<const MAX: usize>(&mut self, &share: &f32, frames: &mut [F]) -> usize {
        in_turn(frames, |frame| {
            let blocked = frame - self.0;
            self.0 = (self.0 + blocked.amplified(share)).map(math::settled);
            Some(blocked)
        })
    }
}

/// The kernel of [`sidechain`].
#[derive(Clone)]
pub struct Sidechain<F>(Tuner<Compressor<f32, true>>, PhantomData<F>);

impl<F: AudioFrame> Kernel<5> for Sidechain<F> {
    type Frame = F;
    const NATURE: Nature = Nature::Pure;

    #[inline(always)]
    fn run<S: Simd, const MAX: usize>(
        &mut self,
        simd: S,
        dt: Time,
        [key, settings @ ..]: [Setting<'_>; 5],
        frames: &mut [F],
    ) -> usize {
        let gains = &mut [0.0; MAX][..frames.len()];
        key.zip(gains, |gain, level| *gain = level);
        self.0.run::<S, MAX>(simd, dt, settings, gains);
        for (frame, &gain) in frames.iter_mut().zip(&*gains) {
            *frame = frame.amplified(gain);
        }
        frames.len()
    }
}

/// The kernel of [`compress`], which can give its gain in place of the sound. Both fields are
/// reductions in dB.
#[derive(Clone, Default)]
pub struct Compressor<F, const GIVES_GAIN: bool = false> {
    wanted: f32,
    applied: f32,
    frame: PhantomData<F>,
}

impl<F: AudioFrame, const GIVES_GAIN: bool> Tuned<4> for Compressor<F, GIVES_GAIN> {
    type Frame = F;
    type Tuning = [f32; 4];
    const VECTORISES: bool = true;
    const NATURE: Nature = Nature::Pure;

    fn tune(&mut self, dt: Time, [threshold, ratio, attack, release]: [f64; 4]) -> [f32; 4] {
        [
            threshold as f32,
            (1.0 - 1.0 / ratio.max(1.0)) as f32,
            share(attack, dt),
            share(release, dt),
        ]
    }

    #[inline(always)]
    fn run<const MAX: usize>(
        &mut self,
        &[threshold, slope, attack, release]: &[f32; 4],
        frames: &mut [F],
    ) -> usize {
        // Too little to change the gain, and enough to keep clear of denormals.
        const LEAST: f32 = 1e-12;
        let decibels = &mut [0.0; MAX][..frames.len()];
        for (excess, frame) in decibels.iter_mut().zip(&*frames) {
            *excess = frame.peak();
        }
        for excess in &mut *decibels {
            *excess = ((math::decibels(*excess) - threshold).max(0.0) * slope).max(LEAST);
        }
        let (mut wanted, mut applied) = (self.wanted, self.applied);
        for excess in &mut *decibels {
            wanted = math::at_least(wanted + (*excess - wanted) * release, *excess);
            applied += (wanted - applied) * attack;
            *excess = -applied * math::OCTAVES_PER_DECIBEL;
        }
        (self.wanted, self.applied) = (wanted, applied);
        math::exp2_each::<MAX>(decibels);
        for (frame, &gain) in frames.iter_mut().zip(&*decibels) {
            *frame = if GIVES_GAIN {
                frame.map(|_| gain)
            } else {
                frame.amplified(gain)
            };
        }
        frames.len()
    }
}

/// The kernel of [`limit`].
#[derive(Clone, Default)]
pub struct Limiter<F> {
    /// How far the recent peak is above the level.
    excess: f32,
    holding: Time,
    frame: PhantomData<F>,
}

impl<F: AudioFrame> Tuned<1> for Limiter<F> {
    type Frame = F;
    type Tuning = (Time, f32, f32);
    const VECTORISES: bool = true;
    const NATURE: Nature = Nature::Pure;

    fn tune(&mut self, dt: Time, [level]: [f64; 1]) -> Self::Tuning {
        (
            dt,
            (level.abs() as f32).clamp(1e-20, 1e20),
            1.0 - share(0.1, dt),
        )
    }

    #[inline(always)]
    fn run<const MAX: usize>(
        &mut self,
        &(dt, level, kept): &Self::Tuning,
        frames: &mut [F],
    ) -> usize {
        if self.excess == 0.0
            && frames
                .iter()
                .fold(true, |below, frame| below & (frame.peak() < level))
        {
            self.holding -= dt * frames.len() as i64;
            return frames.len();
        }
        in_turn(frames, |frame| {
            // Holding the gain for a cycle of 20 Hz's peaks keeps it from riding low notes.
            const HOLD: Time = Time::from_ticks(Time::TICKS_PER_SECOND / 40);
            self.holding -= dt;
            if self.holding <= Time::ZERO {
                self.excess *= kept;
                if level + self.excess == level {
                    self.excess = 0.0;
                }
            }
            if frame.peak() - level >= self.excess {
                (self.excess, self.holding) = (frame.peak() - level, HOLD);
            }
            // The clamp takes up the last bit of rounding.
            Some(
                frame
                    .amplified(level / (level + self.excess))
                    .map(|sample| math::clamp(sample, -level, level)),
            )
        })
    }
}
