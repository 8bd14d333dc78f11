use wirework::{Random, Setup, Time, Wire};

use crate::dsp::{Line, Recurrence, Serial, Source, math};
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
) -> Wire<Source<Serial<Pluck>, I, 2>> {
    Source::wire(
        &("pluck", ["hz", "duration"]),
        Serial::new(Pluck::default()),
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

impl Recurrence<2> for Pluck {
    type Frame = f32;
    type Tuning = Tension;

    fn start(&mut self, setup: &mut Setup) {
        self.random = setup.random();
        self.string.start(setup, 1.0 / LOWEST_HZ);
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

    #[inline]
    fn next(&mut self, tension: &Tension, _: f32) -> Option<f32> {
        if self.elapsed >= tension.duration {
            return None;
        }
        let [pick, last, offset] = &mut self.memory;
        let returning = self.string.read_between(tension.delay);
        let mut sample = (returning + *last) / 2.0 * tension.kept;
        if self.elapsed < tension.period {
            *pick += (self.random.range(-0.9..0.9) - *pick) * tension.softness;
            sample += *pick;
        }
        self.string.write(sample, 0);
        (*last, self.elapsed) = (returning, self.elapsed + tension.dt);
        *offset = math::settled(*offset + (sample - *offset) * tension.offset_share);
        Some(sample - *offset)
    }
}
