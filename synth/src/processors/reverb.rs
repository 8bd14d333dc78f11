//! A feedback delay network: eight lines that feed each other through a Hadamard matrix, behind
//! all-pass filters that smear each sound into many.

use std::array;

use fearless_simd::f32x8;
use fearless_simd::prelude::*;
use wirework::{Setup, Time, Wire};

use super::stereo::widened;
use crate::dsp::simd::{Aligned, transposed, vectorised};
use crate::dsp::{Line, Processor, Tuned, Tuner, math, stride};
use crate::{AudioFrame, Param, Seconds, Stereo};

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
pub fn reverb<F: AudioFrame>(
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
            Tuner::new(room),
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
    /// The step and the parameters that it was last tuned for, and what came of them.
    tuned: Option<(Time, [f64; 3], Acoustics)>,
}

wirework::clone_in_place!([] Room { paths, lines, lows, smears, tuned });

#[derive(Clone, Copy)]
struct Acoustics {
    delays: [usize; 8],
    smear_delays: [[usize; 4]; 2],
    /// What each line keeps of its low and high sound, less the gain of mixing them.
    kept: [[f32; 2]; 8],
    crossover: f32,
    dry: f32,
    wet: f32,
}

impl Tuned<3> for Room {
    type Frame = Stereo;
    type Tuning = Acoustics;
    const VECTORISES: bool = true;
    const RINGS: bool = true;

    fn start(&mut self, setup: &mut Setup) {
        self.tuned = None;
        let smears = self
            .smears
            .as_flattened_mut()
            .iter_mut()
            .zip(SMEARS.as_flattened());
        for (line, &seconds) in self.lines.iter_mut().zip(&self.paths).chain(smears) {
            line.start(setup, seconds);
        }
    }

    fn tune(&mut self, dt: Time, values @ [_, decay, wet]: [f64; 3]) -> Acoustics {
        if let Some((step, known, acoustics)) = self.tuned
            && (step, known.map(f64::to_bits)) == (dt, values.map(f64::to_bits))
        {
            return acoustics;
        }
        let (decay, wet) = (decay.clamp(0.01, 100.0), wet.clamp(0.0, 1.0) as f32);
        let kept = self.paths.map(|path| {
            [1.0, HIGH_LOSS].map(|loss| math::gain((-60.0 * loss * path / decay) as f32))
        });
        // A room that loses little fills up, so its share is scaled to be about as loud as the sound.
        let loudness = (1.0 - kept[4][0] * kept[4][0]).sqrt() / 2.0;
        let acoustics = Acoustics {
            delays: array::from_fn(|line| self.lines[line].fit(dt, self.paths[line]) as usize),
            smear_delays: array::from_fn(|side| {
                array::from_fn(|at| self.smears[side][at].fit(dt, SMEARS[side][at]) as usize)
            }),
            kept: kept.map(|kept| kept.map(|kept| kept / 8.0_f32.sqrt())),
            crossover: math::follow(HIGH_HZ, dt),
            dry: 1.0 - wet,
            wet: wet * loudness,
        };
        self.tuned = Some((dt, values, acoustics));
        acoustics
    }

    #[inline(always)]
    fn run<const MAX: usize>(&mut self, acoustics: &Acoustics, frames: &mut [Stereo]) -> usize {
        let Aligned(sides) = &mut Aligned([[0.0; MAX]; 2]);
        let Aligned(fed) = &mut Aligned([[0.0; MAX]; 8]);
        let (s0, s1, s2, s3) = (&mut None::<[f32; MAX]>, &mut None, &mut None, &mut None);
        let mut spares = [s0, s1, s2, s3, &mut None, &mut None, &mut None, &mut None];
        // The first line is the shortest.
        for part in frames.chunks_mut(stride(acoustics.delays[0], MAX)) {
            let len = part.len().min(MAX);
            for (index, frame) in part[..len].iter().enumerate() {
                [sides[0][index], sides[1][index]] = frame.samples();
            }
            for (side, samples) in sides.iter_mut().enumerate() {
                for (line, &delay) in self.smears[side]
                    .iter_mut()
                    .zip(&acoustics.smear_delays[side])
                {
                    smear(line, delay, &mut samples[..len], &mut fed[0]);
                }
            }
            let mut heard: [&[f32]; 8] = [&[]; 8];
            for (line, spare) in spares.iter_mut().enumerate() {
                heard[line] = self.lines[line].ahead(acoustics.delays[line], len, spare);
            }
            let [a, b, c, d, e, f, g, h] = heard;
            // So that the optimiser knows their lengths.
            let heard @ [a, b, c, d, e, f, g, h] = [
                &a[..len],
                &b[..len],
                &c[..len],
                &d[..len],
                &e[..len],
                &f[..len],
                &g[..len],
                &h[..len],
            ];
            find_lows(&mut self.lows, acoustics.crossover, heard, fed, len);
            for index in 0..len {
                let mut kept = [0.0; 8];
                for (line, [keep_low, keep_high]) in acoustics.kept.into_iter().enumerate() {
                    let low = fed[line][index];
                    kept[line] = low * keep_low + (heard[line][index] - low) * keep_high;
                }
                for (line, mixed) in hadamard(kept).into_iter().enumerate() {
                    fed[line][index] = mixed + sides[line % 2][index];
                }
            }
            for (at, frame) in part[..len].iter_mut().enumerate() {
                let room = Stereo {
                    left: (a[at] - c[at]) + (e[at] - g[at]),
                    right: (b[at] - d[at]) + (h[at] - f[at]),
                };
                *frame = frame.amplified(acoustics.dry) + room.amplified(acoustics.wet);
            }
            for ((line, fed), &delay) in self.lines.iter_mut().zip(&*fed).zip(&acoustics.delays) {
                line.write_all(&fed[..len], delay);
            }
        }
        frames.len()
    }

    fn memory(&self) -> f64 {
        self.paths.iter().chain(SMEARS.as_flattened()).sum()
    }

    fn tail_left(&self) -> usize {
        self.lines
            .iter()
            .chain(self.smears.as_flattened())
            .map(Line::loud_for)
            .fold(0, usize::max)
    }
}

/// Low-passes each line's sound. Each sample waits for the last, so the lines take a lane each.
#[inline(always)]
fn find_lows<const MAX: usize>(
    states: &mut [f32; 8],
    share: f32,
    heard: [&[f32]; 8],
    lows: &mut [[f32; MAX]; 8],
    len: usize,
) {
    let tiles = len / 8;
    if MAX > 1 {
        vectorised!(simd => {
            let mut low = f32x8::load_array(simd, *states);
            for at in 0..tiles {
                let mut tile = transposed(simd, #[inline(always)] |line| &heard[line].as_chunks().0[at]);
                for samples in &mut tile {
                    low = low * (1.0 - share) + (f32x8::load_array(simd, *samples) * share + math::FLOOR);
                    low.store_array(samples);
                }
                let tile = transposed(simd, #[inline(always)] |index| &tile[index]);
                for (lows, row) in lows.iter_mut().zip(tile) {
                    lows.as_chunks_mut().0[at] = row;
                }
            }
            low.store_array(states);
        });
    }
    for index in 8 * tiles..len {
        for (line, low) in states.iter_mut().enumerate() {
            *low = *low * (1.0 - share) + (heard[line][index] * share + math::FLOOR);
            lows[line][index] = *low;
        }
    }
}

/// An all-pass filter.
#[inline(always)]
fn smear<const MAX: usize>(
    line: &mut Line<f32>,
    delay: usize,
    samples: &mut [f32],
    scratch: &mut [f32; MAX],
) {
    const SHARE: f32 = 0.65;
    for part in samples.chunks_mut(stride(delay, MAX)) {
        let (new, mut done) = (&mut scratch[..part.len()], 0);
        for stored in line.pieces(delay, part.len()) {
            for ((sample, new), stored) in part[done..].iter_mut().zip(&mut new[done..]).zip(stored)
            {
                *new = *sample + stored * SHARE;
                *sample = stored - *new * SHARE;
            }
            done += stored.len();
        }
        line.write_all(new, delay);
    }
}

/// Mixes each value into all. The power goes up eight times.
#[inline(always)]
fn hadamard([a, b, c, d, e, f, g, h]: [f32; 8]) -> [f32; 8] {
    let [a, b, c, d, e, f, g, h] = [a + b, a - b, c + d, c - d, e + f, e - f, g + h, g - h];
    let [a, b, c, d, e, f, g, h] = [a + c, b + d, a - c, b - d, e + g, f + h, e - g, f - h];
    [a + e, b + f, c + g, d + h, a - e, b - f, c - g, d - h]
}
