//! Integrated loudness, by ITU-R BS.1770.
//!
//! Every render is measured, so this uses our own vectorised filters. The ebur128 crate took three
//! times as long as rendering a simple sound.

use std::f64::consts::PI;

use wirework::{Block, BoxWire, MAX_BLOCK, Steps};

use crate::SampleRate;
use crate::dsp::simd::vectorised;
use crate::methods::SoundMethods;
use crate::processors::{high_shelf, highpass};

/// The seconds in a block, which is four quarters. A shorter sound is measured as if silence followed it.
pub const BLOCK: f64 = 0.4;

pub struct Integrated {
    rate: SampleRate,
    /// The K-weighting of each channel.
    filters: Vec<BoxWire<f32, f32>>,
    /// What their output's energy is multiplied by.
    scale: f64,
    /// The energy of each quarter of a block.
    quarters: Vec<f64>,
    frames: usize,
}

impl Integrated {
    /// There is none at a rate too low for its filters.
    pub fn new(rate: SampleRate, channels: usize) -> Option<Self> {
        // The standard gives coefficients at 48 kHz. These are the analogue filters that they come from.
        let (shelf_hz, shelf_q, shelf_db, cut_hz, cut_q) =
            (1681.9745, 0.707_175_2, 3.999_844, 38.135_47, 0.500_327);
        let hz = f64::from(rate.hz());
        let warped = |corner: f64| libm::tan(PI * corner / hz);
        // Its shelf is named by the poles' frequency, and ours by the middle of the slope.
        let middle = libm::atan(warped(shelf_hz) / libm::exp10(shelf_db / 80.0)) * hz / PI;
        let filter = (high_shelf(middle, shelf_q, shelf_db) >> highpass(cut_hz, cut_q)).optimised();
        // Its high-pass is not scaled to a gain of 1.
        let gain = 1.0 + warped(cut_hz) / cut_q + warped(cut_hz) * warped(cut_hz);
        (hz >= 8000.0).then(|| Self {
            rate,
            filters: vec![filter; channels],
            scale: gain * gain,
            quarters: Vec::new(),
            frames: 0,
        })
    }

    fn quarter(&self) -> usize {
        (self.rate.hz() as usize + 5) / 10
    }

    /// Takes the same number of samples of each channel.
    pub fn add(&mut self, channels: &[&[f32]]) {
        let (quarter, mut done) = (self.quarter(), 0);
        while done < channels[0].len() {
            let len = (channels[0].len() - done)
                .min(quarter - self.frames % quarter)
                .min(MAX_BLOCK);
            self.quarters.resize(self.frames / quarter + 1, 0.0);
            for (filter, samples) in self.filters.iter_mut().zip(channels) {
                let (mut input, mut weighted) = (Block::new(), Block::new());
                input.fill_from(Steps::all(len), &samples[done..done + len]);
                filter.block(self.rate.step(), &mut input, &mut weighted);
                self.quarters[self.frames / quarter] +=
                    sum(weighted.values(), |sample| sample * sample);
            }
            (self.frames, done) = (self.frames + len, done + len);
        }
    }

    /// In LUFS, unless no block is above -70.
    pub fn finish(mut self) -> Option<f64> {
        let quarter = self.quarter();
        let silence = vec![0.0; (4 * quarter).saturating_sub(self.frames)];
        self.add(&[&silence, &silence]);
        let whole = &self.quarters[..self.frames / quarter];
        let powers = whole
            .windows(4)
            .map(|block| block.iter().sum::<f64>() * self.scale / (4 * quarter) as f64);
        let mean_above = |gate: f64| {
            let passed = powers.clone().filter(|&power| power > gate);
            passed.clone().sum::<f64>() / passed.count() as f64
        };
        let audible = libm::exp10((-70.0 + 0.691) / 10.0);
        // Meters round the gate, so they disagree over a block that is right on it. This lies between them.
        let gate = mean_above(audible) / 10.0;
        let [with, without] = [0.995, 1.005].map(|shift| mean_above(audible.max(gate * shift)));
        let power = (with * without).sqrt();
        Some(10.0 * libm::log10(power) - 0.691).filter(|lufs| lufs.is_finite())
    }
}

/// In lanes, so that it vectorises.
#[inline(always)]
pub fn sum(samples: &[f32], term: impl Fn(f32) -> f32) -> f64 {
    let ((groups, rest), mut lanes) = (samples.as_chunks::<16>(), [0.0; 16]);
    vectorised!(_ => for group in groups {
        for (lane, &sample) in lanes.iter_mut().zip(group) {
            *lane += term(sample);
        }
    });
    lanes
        .into_iter()
        .chain(rest.iter().map(|&sample| term(sample)))
        .map(f64::from)
        .sum()
}
