//! A feedback delay network: eight lines that feed each other through a Hadamard matrix, behind
//! all-pass filters that smear each sound into many.

use std::array;

use wirework::{Setup, Time, Wire};

use super::stereo::widened;
use crate::dsp::{Line, Processor, Recurrence, Serial, math};
use crate::{Frame, Param, Seconds, Stereo};

/// The largest room, in metres.
pub const LARGEST_ROOM: f64 = 200.0;

/// The lines' lengths, in rooms. They share no simple ratio, so their echoes do not line up.
const PATHS: [f64; 8] = [1.0, 1.153, 1.327, 1.499, 1.723, 1.951, 2.239, 2.549];
/// The all-passes' delays in seconds, for each side.
const SMEARS: [[f64; 4]; 2] = [
    [0.00213, 0.00359, 0.00731, 0.01193],
    [0.00241, 0.00397, 0.00677, 0.01277],
];
const SPEED_OF_SOUND: f64 = 343.0;
/// High notes die away this many times sooner, from about this frequency.
const HIGH_LOSS: f64 = 2.5;
const HIGH_HZ: f64 = 4000.0;

/// Puts a sound in a room `size` metres across (1 to 200), where it takes `decay` to die away by
/// 60 dB. `wet` is the room's share, from 0 to 1. It rings out after the sound has ended.
///
/// ```
/// # use {wirework::prelude::*, wirework_synth::prelude::*};
/// let clap = noise() >> decay(0.05) >> reverb(10.0, 1.0, 0.3);
/// let length = Render::new().measure(clap).unwrap().length().as_secs();
/// assert!((1.0..2.0).contains(&length));
/// ```
#[cfg_attr(feature = "inspect", track_caller)]
pub fn reverb<F: Frame>(
    size: f64,
    decay: impl Seconds<()>,
    wet: impl Param<()>,
) -> Wire![F => Stereo] {
    let size = if size.is_nan() {
        1.0
    } else {
        size.clamp(1.0, LARGEST_ROOM)
    };
    let room = Room {
        paths: PATHS.map(|path| path * size / SPEED_OF_SOUND),
        ..Room::default()
    };
    let controls = [
        crate::param::Control::Fixed(size),
        decay.into_control(),
        wet.into_control(),
    ];
    widened()
        >> Processor::wire(
            &("reverb", ["size", "decay", "wet"]),
            Serial::new(room),
            controls,
        )
}

/// The seconds of mono sound that a room holds.
pub fn room_memory(size: f64) -> f64 {
    PATHS.iter().sum::<f64>() * size / SPEED_OF_SOUND + SMEARS.as_flattened().iter().sum::<f64>()
}

#[derive(Default)]
struct Room {
    /// In seconds.
    paths: [f64; 8],
    lines: [Line<f32>; 8],
    /// The low part of each line's sound.
    lows: [f32; 8],
    smears: [[Line<f32>; 4]; 2],
}

wirework::clone_in_place!([] Room { paths, lines, lows, smears });

struct Acoustics {
    delays: [usize; 8],
    smear_delays: [[usize; 4]; 2],
    /// What each line keeps of its low and high sound.
    kept: [[f32; 2]; 8],
    crossover: f32,
    dry: f32,
    wet: f32,
}

impl Recurrence<3> for Room {
    type Frame = Stereo;
    type Tuning = Acoustics;
    const RINGS: bool = true;

    fn start(&mut self, setup: &mut Setup) {
        let smears = self
            .smears
            .as_flattened_mut()
            .iter_mut()
            .zip(SMEARS.as_flattened());
        for (line, &seconds) in self.lines.iter_mut().zip(&self.paths).chain(smears) {
            line.start(setup, seconds);
        }
    }

    fn tune(&mut self, dt: Time, [_, decay, wet]: [f64; 3]) -> Acoustics {
        let (decay, wet) = (decay.clamp(0.01, 100.0), wet.clamp(0.0, 1.0) as f32);
        let kept = self.paths.map(|path| {
            [1.0, HIGH_LOSS].map(|loss| math::gain((-60.0 * loss * path / decay) as f32))
        });
        // A room that loses little fills up, so its share is scaled to be about as loud as the sound.
        let loudness = (1.0 - kept[4][0] * kept[4][0]).sqrt() / 2.0;
        Acoustics {
            delays: array::from_fn(|line| self.lines[line].fit(dt, self.paths[line]) as usize),
            smear_delays: array::from_fn(|side| {
                array::from_fn(|at| self.smears[side][at].fit(dt, SMEARS[side][at]) as usize)
            }),
            kept,
            crossover: math::follow(HIGH_HZ, dt),
            dry: 1.0 - wet,
            wet: wet * loudness,
        }
    }

    #[inline]
    fn next(&mut self, acoustics: &Acoustics, frame: Stereo) -> Option<Stereo> {
        let mut sides = frame.samples();
        for ((sample, smears), delays) in sides
            .iter_mut()
            .zip(&mut self.smears)
            .zip(acoustics.smear_delays)
        {
            for (smear, delay) in smears.iter_mut().zip(delays) {
                let (old, share) = (smear.read(delay), 0.65);
                let new = *sample + old * share;
                smear.write(new, delay);
                *sample = old - new * share;
            }
        }

        let heard: [f32; 8] = array::from_fn(|line| self.lines[line].read(acoustics.delays[line]));
        let mut mixed: [f32; 8] = array::from_fn(|line| {
            let (low, [keep_low, keep_high]) = (&mut self.lows[line], acoustics.kept[line]);
            *low = math::settled(*low + (heard[line] - *low) * acoustics.crossover);
            (*low * keep_low + (heard[line] - *low) * keep_high) / 8.0_f32.sqrt()
        });
        for stride in [1, 2, 4] {
            mixed = array::from_fn(|line| {
                mixed[line ^ stride]
                    + if line & stride == 0 {
                        mixed[line]
                    } else {
                        -mixed[line]
                    }
            });
        }
        for (index, line) in self.lines.iter_mut().enumerate() {
            line.write(mixed[index] + sides[index % 2], acoustics.delays[index]);
        }

        let [a, b, c, d, e, f, g, h] = heard;
        let room = Stereo {
            left: (a - c) + (e - g),
            right: (b - d) + (h - f),
        };
        Some(frame.amplified(acoustics.dry) + room.amplified(acoustics.wet))
    }

    fn tail_left(&self) -> usize {
        self.lines
            .iter()
            .chain(self.smears.as_flattened())
            .map(Line::loud_for)
            .fold(0, usize::max)
    }
}
