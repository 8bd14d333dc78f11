use std::f64::consts::TAU;

use fearless_simd::Simd;
use wirework::{Description, Random, Setup, Time, Wire};

use crate::dsp::{Kernel, Nature, Setting, Source, math};
use crate::{Param, Seconds};

/// sfxr's inner steps in a second: eight for each sample at 44.1 kHz.
const RATE: f64 = 352_800.0;
const STEP_TICKS: i64 = Time::TICKS_PER_SECOND / RATE as i64;
/// The longest delay of the phaser, and one, in inner steps.
const PHASER: usize = 1024;

/// A waveform of [`sfxr`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SfxrWave {
    /// At 0.5 for the duty, and at -0.5 for the rest of the cycle.
    Square,
    /// Rises for the duty, and falls for the rest of the cycle.
    Saw,
    /// A sine.
    Sine,
    /// 32 random levels in each cycle.
    Noise,
}

/// The voice of sfxr and jsfxr, with their grain: an oscillator whose period is a whole number of
/// steps at 352.8 kHz, then a low-pass, a high-pass and a phaser. Imported sounds are made of it.
///
/// `duty` is from 0 to 0.5. The low-pass at `low` has a peak that is `damping` Hz wide, and is off
/// from 20 kHz up. The phaser adds a copy that is late by `offset`, of up to 2.9 ms.
///
/// ```
/// # use {wirework::prelude::*, wirework_synth::prelude::*};
/// let square = sfxr(SfxrWave::Square, 441.0, 0.5, 20_000.0, 0.0, 0.0, 0.0);
/// let cycle = Render::new().seconds(0.002).samples(square).unwrap();
/// assert!((cycle[20] - 1.0).abs() < 0.01 && (cycle[80] + 1.0).abs() < 0.01);
/// ```
#[cfg_attr(feature = "inspect", track_caller)]
pub fn sfxr<I: Clone + 'static>(
    wave: SfxrWave,
    hz: impl Param<I>,
    duty: impl Param<I>,
    low: impl Param<I>,
    damping: impl Param<I>,
    high: impl Param<I>,
    offset: impl Seconds<I>,
) -> Wire<Source<Sfxr, I, 6>> {
    let controls = [
        hz.into_control(),
        duty.into_control(),
        low.into_control(),
        damping.into_control(),
        high.into_control(),
        offset.into_control(),
    ];
    let voice = Sfxr {
        wave,
        random: Random::default(),
        levels: [0.0; 32],
        phase: 0,
        low: [0.0; 2],
        high: 0.0,
        past: [0.0; PHASER],
        newest: 0,
        held: (0.0, 0),
    };
    Source::wire(
        &("sfxr", ["hz", "duty", "low", "damping", "high", "offset"]),
        voice,
        controls,
    )
}

/// The kernel of [`sfxr`].
#[derive(Clone)]
pub struct Sfxr {
    wave: SfxrWave,
    random: Random,
    levels: [f32; 32],
    phase: u32,
    /// The low-pass's place and speed.
    low: [f32; 2],
    high: f32,
    past: [f32; PHASER],
    newest: usize,
    /// The latest inner step's value, and how many ticks of it are left.
    held: (f32, i64),
}

/// The parameters, for each inner step.
struct Tuning {
    period: u32,
    duty: f32,
    /// The low-pass's pull and drag.
    low: Option<[f32; 2]>,
    leak: f32,
    offset: usize,
}

impl Tuning {
    fn new([hz, duty, low, damping, high, offset]: [f64; 6]) -> Self {
        let radians = |hz: f64| TAU * hz / RATE;
        let pull = (radians(low) * radians(low)).min(0.1);
        Self {
            period: ((RATE / hz.abs()) as u32).clamp(8, 200_000),
            duty: duty.clamp(0.0, 0.5) as f32,
            low: (low < 20_000.0).then(|| [pull as f32, radians(damping).clamp(0.0, 0.8) as f32]),
            leak: radians(high).clamp(1e-5, 0.1) as f32,
            offset: ((offset.abs() * RATE) as usize).min(PHASER - 1),
        }
    }
}

impl Sfxr {
    fn draw_levels(&mut self) {
        self.levels.fill_with(|| self.random.range(-1.0..1.0));
    }

    fn oscillate(&mut self, &Tuning { period, duty, .. }: &Tuning) -> f32 {
        self.phase += 1;
        if self.phase >= period {
            self.phase %= period;
            if self.wave == SfxrWave::Noise {
                self.draw_levels();
            }
        }
        let share = self.phase as f32 / period as f32;
        match self.wave {
            SfxrWave::Square if share < duty => 0.5,
            SfxrWave::Square => -0.5,
            SfxrWave::Saw if share < duty => 2.0 * share / duty - 1.0,
            SfxrWave::Saw => 1.0 - 2.0 * (share - duty) / (1.0 - duty),
            SfxrWave::Sine => math::sine((share * math::CYCLE) as u32),
            SfxrWave::Noise => self.levels[(self.phase * 32 / period) as usize],
        }
    }

    fn inner_step(&mut self, tuning: &Tuning) -> f32 {
        let (wave, [place, speed]) = (self.oscillate(tuning), self.low);
        self.low = tuning.low.map_or([wave, 0.0], |[pull, drag]| {
            let speed = math::settled((speed + (wave - place) * pull) * (1.0 - drag));
            [place + speed, speed]
        });
        self.high = math::settled((self.high + (self.low[0] - place)) * (1.0 - tuning.leak));
        self.newest = (self.newest + 1) % PHASER;
        self.past[self.newest] = self.high;
        self.high + self.past[(self.newest + PHASER - tuning.offset) % PHASER]
    }
}

impl Kernel<6> for Sfxr {
    type Frame = f32;
    const VECTORISES: bool = false;
    const NATURE: Nature = Nature::Endless;

    fn start(&mut self, setup: &mut Setup) {
        self.random = setup.random();
        self.draw_levels();
    }

    fn run<S: Simd, const MAX: usize>(
        &mut self,
        _: S,
        dt: Time,
        settings: [Setting<'_>; 6],
        samples: &mut [f32],
    ) -> usize {
        // A sample is the mean of the inner steps that it covers, up to a millisecond of them.
        let ticks = dt.ticks().clamp(1, Time::TICKS_PER_SECOND / 1000);
        for (index, sample) in samples.iter_mut().enumerate() {
            let values = settings.map(|setting| setting.at(index));
            if values.iter().any(|value| value.is_nan()) {
                *sample = f32::NAN;
                continue;
            }
            let (tuning, mut left) = (Tuning::new(values), ticks);
            while left > 0 {
                if self.held.1 == 0 {
                    self.held = (self.inner_step(&tuning), STEP_TICKS);
                }
                let taken = left.min(self.held.1);
                *sample += self.held.0 * taken as f32;
                (left, self.held.1) = (left - taken, self.held.1 - taken);
            }
            *sample /= ticks as f32;
        }
        samples.len()
    }

    fn describe(&self, node: Description) -> Description {
        node.parameter("wave", self.wave)
    }
}
