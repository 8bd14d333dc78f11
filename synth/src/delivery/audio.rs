use wirework::BoxWire;

use super::{DeliveryError, Watch};
use crate::{AudioFrame, Render, RenderError, SampleRate};

/// The most samples that are held in memory: 400 MB.
const MOST_SAMPLES: usize = 100_000_000;

/// A whole sound, in memory.
#[derive(Clone)]
pub struct Audio {
    pub rate: SampleRate,
    /// One or two, of the same length.
    pub channels: Vec<Vec<f32>>,
}

impl Audio {
    pub fn render<F: AudioFrame>(
        sound: BoxWire<(), F>,
        render: Render,
        rate: SampleRate,
        watch: Watch,
    ) -> Result<Self, DeliveryError> {
        let mut channels = vec![Vec::new(); F::CHANNELS];
        let rendered = render.stream(sound, |frames, so_far| {
            for (index, channel) in channels.iter_mut().enumerate() {
                channel.extend(frames.iter().map(|&(mut frame)| *frame.channel(index)));
            }
            let is_full = channels[0].len() * F::CHANNELS > MOST_SAMPLES;
            if is_full || watch(so_far.length()).is_break() {
                Err(RenderError::Cancelled)
            } else {
                Ok(())
            }
        });
        if channels[0].len() * F::CHANNELS > MOST_SAMPLES {
            let seconds = MOST_SAMPLES / F::CHANNELS / rate.hz() as usize;
            return Err(DeliveryError::Impossible(format!(
                "this is worked out in memory, which holds {seconds} seconds of this sound; only a plain WAV file can be longer"
            )));
        }
        rendered?;
        Ok(Self { rate, channels })
    }

    pub fn len(&self) -> usize {
        self.channels[0].len()
    }

    /// How many frames there are in so many seconds.
    pub fn frames_in(&self, seconds: f64) -> usize {
        (seconds * f64::from(self.rate.hz())).round() as usize
    }

    /// Cuts it, or adds silence.
    pub fn resize(&mut self, len: usize) {
        for channel in &mut self.channels {
            channel.resize(len, 0.0);
        }
    }

    /// The greater magnitude of a frame's samples.
    pub fn level(&self, index: usize) -> f32 {
        self.channels
            .iter()
            .fold(0.0, |level, channel| level.max(channel[index].abs()))
    }

    pub fn peak(&self) -> f32 {
        self.channels
            .iter()
            .flatten()
            .fold(0.0, |peak, sample| peak.max(sample.abs()))
    }

    /// `gain` gives that of each frame.
    pub fn amplify(&mut self, gain: impl Fn(usize) -> f32) {
        for channel in &mut self.channels {
            for (index, sample) in channel.iter_mut().enumerate() {
                *sample *= gain(index);
            }
        }
    }

    /// Adds another sound, times `gain`.
    pub fn add(&mut self, other: &Self, gain: f32) {
        for (channel, other) in self.channels.iter_mut().zip(&other.channels) {
            for (sample, other) in channel.iter_mut().zip(other) {
                *sample += other * gain;
            }
        }
    }

    /// The sum of the products of two stretches that are `len` long.
    pub fn product(&self, [first, second]: [usize; 2], len: usize) -> f64 {
        let pairs = self
            .channels
            .iter()
            .flat_map(|channel| channel[first..].iter().zip(&channel[second..]).take(len));
        pairs.map(|(&a, &b)| f64::from(a) * f64::from(b)).sum()
    }
}
