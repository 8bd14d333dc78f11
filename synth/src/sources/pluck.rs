use std::mem;

use wirework::{MAX_BLOCK, Random, Setup, Time, Wire};

use crate::dsp::simd::vectorised;
use crate::dsp::{Lane, Line, Recurrence, Setting, Source, Timed, Tuned, Tuner, math, stride};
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
    /// The pick's softened noise, and the string's last sample.
    memory: [f32; 2],
    /// The first is its offset from zero.
    centring: [f32; 4],
}

wirework::clone_in_place!([] Pluck { string, random, elapsed, memory, centring });

/// A string's pitch and loss.
pub struct Tension {
    dt: Time,
    period: Time,
    duration: Time,
    delay: f64,
    kept: f32,
    softness: f32,
}

impl Tuned<2> for Pluck {
    type Frame = f32;
    type Tuning = Tension;
    const VECTORISES: bool = true;
    const HAS_LANE: bool = true;

    fn has_lane_now(
        &self,
        dt: Time,
        settings @ [_, duration]: [Setting<'_>; 2],
        len: usize,
    ) -> bool {
        let left = Time::from_secs(duration.at(0)) - self.elapsed;
        settings.iter().all(Setting::is_fixed) && left > dt * len as i64
    }

    fn lane<'a>(
        &'a mut self,
        dt: Time,
        settings: [Setting<'a>; 2],
        samples: &'a mut [f32],
    ) -> Option<Lane<'a>> {
        let tension = self.tune(dt, settings.map(|setting| setting.at(0)));
        vectorised!(_ => self.vibrate::<MAX_BLOCK>(&tension, samples));
        Some(Lane::new::<Centring, 0>(&mut self.centring, [], samples))
    }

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
        }
    }

    #[inline(always)]
    fn run<const MAX: usize>(&mut self, tension: &Tension, frames: &mut [f32]) -> usize {
        let len = self.vibrate::<MAX>(tension, frames);
        let (mut state, tuning) = (self.centring, Centring::tune(tension.dt, []));
        for sample in &mut frames[..len] {
            (state, *sample) = Centring::step(state, tuning, *sample);
        }
        self.centring = state;
        len
    }
}

/// Takes away the string's offset from zero.
struct Centring;

impl Recurrence<0> for Centring {
    type Number = f32;

    #[inline(always)]
    fn tune(dt: Time, []: [f64; 0]) -> [f32; 3] {
        let share = math::follow(LOWEST_HZ, dt);
        [share, 1.0 - share, 0.0]
    }

    #[inline(always)]
    fn step([offset, ..]: [f32; 4], [share, kept, _]: [f32; 3], sample: f32) -> ([f32; 4], f32) {
        let offset = offset * kept + (sample * share + math::FLOOR);
        ([offset, 0.0, 0.0, 0.0], sample - offset)
    }
}

impl Pluck {
    /// The string's own samples. Says how many came before its end.
    #[inline(always)]
    fn vibrate<const MAX: usize>(&mut self, tension: &Tension, frames: &mut [f32]) -> usize {
        let (whole, fraction) = (tension.delay as usize, tension.delay.fract() as f32);
        let [mut pick, mut last] = self.memory;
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
        }
        self.memory = [pick, last];
        samples.len()
    }
}
