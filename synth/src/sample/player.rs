use wirework::{Setup, Time, Wire};

use super::{Sample, Take};
use crate::dsp::{Source, Tuned, Tuner, in_turn};
use crate::{AudioFrame, Param};

type Played<I, F> = Wire<Source<Tuner<Player<F>>, I, 1>>;

/// Plays a [`Sample`] once, at `rate` times its speed and pitch, and ends. That type has an example.
/// A `rate` that starts below 0 plays it backwards, from its end.
#[cfg_attr(feature = "inspect", track_caller)]
pub fn play_sample<I: Clone + 'static, F: AudioFrame>(
    sample: &Sample<F>,
    rate: impl Param<I>,
) -> Played<I, F> {
    Source::wire(
        &("play_sample", ["rate"]),
        Player::new(sample, false),
        [rate.into_control()],
    )
}

/// Plays a [`Sample`] over and over, with no seam. A negative `rate` plays it backwards.
///
/// ```
/// # use {wirework::prelude::*, wirework_synth::prelude::*};
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("hum.wav");
/// Render::new().save(sine(100.0) >> lasting(0.01), &path)?;
/// let hum = Render::new().seconds(0.02).samples(loop_sample(&Sample::<f32>::load(&path)?, 1.0))?;
/// assert_eq!(hum[..480], hum[480..]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[cfg_attr(feature = "inspect", track_caller)]
pub fn loop_sample<I: Clone + 'static, F: AudioFrame>(
    sample: &Sample<F>,
    rate: impl Param<I>,
) -> Played<I, F> {
    Source::wire(
        &("loop_sample", ["rate"]),
        Player::new(sample, true),
        [rate.into_control()],
    )
}

/// The kernel of [`play_sample`] and [`loop_sample`].
#[derive(Clone)]
pub struct Player<F> {
    sample: Sample<F>,
    take: Take<F>,
    loops: bool,
    /// In frames of the take.
    position: f64,
    has_begun: bool,
}

impl<F: AudioFrame> Player<F> {
    fn new(sample: &Sample<F>, loops: bool) -> Tuner<Self> {
        Tuner::new(Self {
            take: sample.recorded.clone(),
            sample: sample.clone(),
            loops,
            position: 0.0,
            has_begun: false,
        })
    }

    #[inline]
    fn frame(&self, index: i64) -> F {
        let frames = &self.take.frames;
        let index = if self.loops && !(0..frames.len() as i64).contains(&index) {
            index.rem_euclid(frames.len() as i64)
        } else {
            index
        };
        frames.get(index as usize).copied().unwrap_or_default()
    }
}

impl<F: AudioFrame> Tuned<1> for Player<F> {
    type Frame = F;
    type Tuning = f64;

    fn start(&mut self, setup: &mut Setup) {
        // The resampler takes silence to lie beyond the ends, which would put a seam in a loop.
        if !self.loops {
            self.take = self.sample.take_for(setup.step()).clone();
        }
    }

    fn tune(&mut self, dt: Time, [rate]: [f64; 1]) -> f64 {
        dt.ticks() as f64 * f64::from(self.take.hz) / Time::TICKS_PER_SECOND as f64
            * rate.clamp(-1e6, 1e6)
    }

    #[inline]
    fn run<const MAX: usize>(&mut self, stride: &f64, frames: &mut [F]) -> usize {
        let len = self.take.frames.len() as f64;
        if !std::mem::replace(&mut self.has_begun, true) && !self.loops && *stride < 0.0 {
            self.position = len - 1.0;
        }
        in_turn(frames, |_| {
            if !(0.0..len).contains(&self.position) {
                self.position = self.loops.then(|| self.position.rem_euclid(len))?;
            }
            let index = self.position as i64;
            let x = (self.position - index as f64) as f32;
            self.position += stride;
            // The cubic through four frames.
            let weights = [
                -x * (x - 1.0) * (x - 2.0) / 6.0,
                (x + 1.0) * (x - 1.0) * (x - 2.0) / 2.0,
                -(x + 1.0) * x * (x - 2.0) / 2.0,
                (x + 1.0) * x * (x - 1.0) / 6.0,
            ];
            Some(
                (-1..)
                    .zip(weights)
                    .fold(F::default(), |sum, (offset, weight)| {
                        sum + self.frame(index + offset).amplified(weight)
                    }),
            )
        })
    }
}
