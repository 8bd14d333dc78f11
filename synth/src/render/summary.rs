use dasp::Frame as _;
use wirework::Time;

use super::RenderError;
use crate::dsp::simd::vectorised;
use crate::{AudioFrame, SampleRate};

/// The length and level of a rendered sound.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Summary {
    rate: SampleRate,
    channels: usize,
    frames: u64,
    peak: f32,
    clipped: u64,
}

impl Summary {
    pub(super) fn new<F: AudioFrame>(rate: SampleRate) -> Self {
        Self {
            rate,
            channels: F::CHANNELS,
            frames: 0,
            peak: 0.0,
            clipped: 0,
        }
    }

    /// The number of frames: samples, counting all channels as one.
    pub fn frames(&self) -> u64 {
        self.frames
    }

    /// The number of channels.
    pub fn channels(&self) -> usize {
        self.channels
    }

    /// How long the sound lasts.
    pub fn length(&self) -> Time {
        self.rate.step() * self.frames as i64
    }

    /// The greatest magnitude of any sample.
    pub fn peak(&self) -> f32 {
        self.peak
    }

    /// How many samples lie beyond ±1.
    pub fn clipped(&self) -> u64 {
        self.clipped
    }

    pub(super) fn add<F: AudioFrame>(&mut self, frames: &[F]) -> Result<(), RenderError> {
        // Magnitudes order as their bits do, with NaN above all, and integers vectorise freely.
        let (highest, clipped) = vectorised!(_ => {
            let (mut highest, mut clipped) = (0_i32, 0_u32);
            for frame in frames {
                for sample in frame.samples().channels() {
                    highest = highest.max(sample.abs().to_bits() as i32);
                    clipped += u32::from(sample.abs() > 1.0);
                }
            }
            (highest, clipped)
        });
        let peak = f32::from_bits(highest as u32);
        if !peak.is_finite() {
            let samples = frames.iter().flat_map(|frame| frame.samples().channels());
            let (index, value) = samples
                .enumerate()
                .find(|(_, sample)| !sample.is_finite())
                .unwrap_or((0, peak));
            self.frames += (index / F::CHANNELS) as u64;
            return Err(RenderError::NotFinite {
                value,
                frame: self.frames,
                at: self.length(),
            });
        }
        self.frames += frames.len() as u64;
        self.peak = self.peak.max(peak);
        self.clipped += u64::from(clipped);
        Ok(())
    }
}
