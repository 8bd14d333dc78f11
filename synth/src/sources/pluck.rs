use std::mem;

use wirework::{Random, Setup, Time, Wire};

use crate::dsp::{Line, Source, Timed, Tuned, Tuner, math, stride};
use crate::{Param, Seconds};

/// The lowest pitch, which sets the string's memory.
const LOWEST_HZ: f64 = 20.0;

/// A plucked string (Karplus and Strong's), from 20 Hz up. It dies away by 60 dB in `duration`,
/// or sooner for a high note, and then ends.
///
/// ```
/// # use {wirework::prelude::*, wirework_synth::prelude::*};
/// assert_eq!(Render::new().samples(pluck(220.0, 0.5)).unwrap().len(), 24_000);
/// ```
#[cfg_attr(feature = "inspect", track_caller)]
pub fn pluck<I: Clone + 'static>(
    hz: impl Param<I>,
    duration: impl Seconds<I>,
) -> Wire<Source<Tuner<Pluck>, I, 2>> {
    Source::wire(
        &("pluck", ["hz", "duration"]),
        Tuner::new(Pluck::default()),
        [hz.into_control(), duration.into_control()],
    )
}

/// The kernel of [`pluck`].
#[derive(Default)]
pub struct Pluck {
    string: Line<f32>,
    random: Random,
    elapsed: Time,
    /// The pick's softened noise, the string's last sample, and its offset from zero.
    memory: [f32; 3],
}

wirework::clone_in_place!([] Pluck { string, random, elapsed, memory });

/// A string's pitch and loss.
pub struct Tension {
    dt: Time,
    period: Time,
    duration: Time,
    delay: f64,
    kept: f32,
    softness: f32,
    offset_share: f32,
}

impl Tuned<2> for Pluck {
    type Frame = f32;
    type Tuning = Tension;
    const VECTORISES: bool = true;

    fn start(&mut self, setup: &mut Setup) {
        self.random = setup.random();
        self.string.start(setup, 1.0 / LOWEST_HZ);
    }

    fn memory(&self) -> f64 {
        1.0 / LOWEST_HZ
    }

    fn tune(&mut self, dt: Time, [hz, duration]: [f64; 2]) -> Tension {
        let period = 1.0 / hz.abs().max(LOWEST_HZ);
        Tension {
            dt,
            period: Time::from_secs(period),
            duration: Time::from_secs(duration),
            // Averaging two samples makes up the other half.
            delay: self.string.fit(dt, period - dt.as_secs() / 2.0),
            kept: math::gain((-60.0 * period / duration.max(1e-9)) as f32),
            softness: math::follow(4000.0, dt),
            offset_share: math::follow(LOWEST_HZ, dt),
        }
    }

    #[inline(always)]
    fn run<const MAX: usize>(&mut self, tension: &Tension, frames: &mut [f32]) -> usize {
        let (whole, fraction) = (tension.delay as usize, tension.delay.fract() as f32);
        let [mut pick, mut last, mut offset] = self.memory;
        let mut picking = (tension.period - self.elapsed).steps_of(tension.dt);
        let samples = Timed {
            elapsed: &mut self.elapsed,
            dt: tension.dt,
            frames,
        }
        .until(tension.duration);
        let mut older = [0.0; MAX];
        for part in samples.chunks_mut(stride(whole, MAX)) {
            self.string.read_ahead(whole, part);
            self.string.read_ahead(whole + 1, &mut older[..part.len()]);
            for (sample, older) in part.iter_mut().zip(&older) {
                let returning = *sample + (older - *sample) * fraction;
                *sample = (returning + mem::replace(&mut last, returning)) / 2.0 * tension.kept;
            }
            for sample in part.iter_mut().take(picking.min(MAX as u64) as usize) {
                pick += (self.random.range(-0.9..0.9) - pick) * tension.softness;
                *sample += pick;
                picking -= 1;
            }
            self.string.write_all(part, 0);
            for sample in part {
                offset = offset * (1.0 - tension.offset_share)
                    + (*sample * tension.offset_share + math::FLOOR);
                *sample -= offset;
            }
        }
        self.memory = [pick, last, offset];
        samples.len()
    }
}
