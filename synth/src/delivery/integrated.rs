//! Integrated loudness, by ITU-R BS.1770.
//!
//! Every render is measured, so it must be quick. The ebur128 crate took three times as long as
//! rendering a simple sound.

use super::weighting::{STRETCHES, Weighting};
use crate::SampleRate;

/// The seconds in a block, which is four quarters. A shorter sound is measured as if silence followed it.
pub const BLOCK: f64 = 0.4;

pub struct Integrated {
    weighting: Weighting,
    /// Each channel's samples that have not been weighed, after the last few that have.
    waiting: Vec<Vec<f32>>,
    /// The energy of each quarter of a block.
    quarters: Vec<f64>,
    frames: usize,
}

impl Integrated {
    /// There is none at a rate too low for its filters.
    pub fn new(rate: SampleRate, channels: usize) -> Option<Self> {
        let weighting = (rate.hz() >= 8000).then(|| Weighting::new(rate))?;
        Some(Self {
            waiting: vec![vec![0.0; weighting.lead_in]; channels],
            weighting,
            quarters: Vec::new(),
            frames: 0,
        })
    }

    /// Takes the same number of samples of each channel.
    pub fn add(&mut self, channels: &[&[f32]]) {
        let (len, mut done) = (channels[0].len(), 0);
        while done < len {
            let room = self.weighting.batch() - self.waiting[0].len();
            let part = done..len.min(done + room);
            for (waiting, samples) in self.waiting.iter_mut().zip(channels) {
                waiting.extend_from_slice(&samples[part.clone()]);
            }
            if part.len() == room {
                self.weigh();
            }
            done = part.end;
        }
        self.frames += len;
    }

    fn weigh(&mut self) {
        let (mut energies, batch) = ([[0.0; 2]; STRETCHES], self.weighting.batch());
        for waiting in &mut self.waiting {
            waiting.resize(batch, 0.0);
            self.weighting.add_energies(waiting, &mut energies);
            waiting.drain(..batch - self.weighting.lead_in);
        }
        self.quarters.extend(energies.as_flattened());
    }

    /// In LUFS, unless no block is above -70.
    pub fn finish(mut self) -> Option<f64> {
        self.weigh();
        let quarter = self.weighting.quarter;
        let powers = self.quarters[..(self.frames / quarter).max(4)]
            .windows(4)
            .map(|block| block.iter().sum::<f64>() / (4 * quarter) as f64);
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
