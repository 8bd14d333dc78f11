use ebur128::{EbuR128, Mode};

use super::Report;
use super::audio::Audio;
use super::true_peak::{self, REACH, highest};
use crate::{AudioFrame, SampleRate};

/// The seconds in a block of loudness. A shorter sound is measured as if silence followed it.
pub const BLOCK: f64 = 0.4;
/// How many frames are measured at once.
const BATCH: usize = 4096;
/// The samples of one batch that the next needs.
const CARRIED: usize = 2 * REACH - 1;

/// Measures a sound as it goes by, in constant memory.
pub struct Meter {
    /// There is none at a rate too low for its filters.
    loudness: Option<EbuR128>,
    /// The end of the last batch, and then what has not been measured yet.
    channels: Vec<Vec<f32>>,
    sums: [f64; 2],
    true_peak: f32,
    report: Report,
}

impl Meter {
    pub fn new(rate: SampleRate, channels: usize) -> Self {
        let loudness = EbuR128::new(channels as u32, rate.hz(), Mode::I).ok();
        Self {
            loudness: loudness.filter(|_| rate.hz() >= 8000),
            channels: vec![vec![0.0; CARRIED]; channels],
            sums: [0.0; 2],
            true_peak: 0.0,
            report: Report {
                rate: rate.hz(),
                channels,
                ..Report::default()
            },
        }
    }

    pub fn measure(audio: &Audio) -> Report {
        Self::new(audio.rate, audio.channels.len()).read(audio)
    }

    /// Quicker, since it looks for no true peak.
    pub fn loudness(audio: &Audio) -> Option<f64> {
        let meter = Self {
            true_peak: f32::INFINITY,
            ..Self::new(audio.rate, audio.channels.len())
        };
        meter.read(audio).lufs
    }

    fn read(mut self, audio: &Audio) -> Report {
        for start in (0..audio.len()).step_by(BATCH) {
            for (batch, channel) in self.channels.iter_mut().zip(&audio.channels) {
                batch.extend(&channel[start..audio.len().min(start + BATCH)]);
            }
            self.measure_batch();
        }
        self.finish()
    }

    pub fn add<F: AudioFrame>(&mut self, frames: &[F]) {
        for (index, batch) in self.channels.iter_mut().enumerate() {
            batch.extend(frames.iter().map(|&(mut frame)| *frame.channel(index)));
        }
        if self.channels[0].len() >= BATCH {
            self.measure_batch();
        }
    }

    fn measure_batch(&mut self) {
        let fresh: Vec<_> = self
            .channels
            .iter()
            .map(|batch| &batch[CARRIED..])
            .collect();
        let mut peaks = vec![0.0; fresh[0].len()];
        self.report.frames += peaks.len() as u64;
        self.loudness
            .take_if(|meter| meter.add_frames_planar_f32(&fresh).is_err());
        for (batch, sum) in self.channels.iter_mut().zip(&mut self.sums) {
            let fresh = &batch[CARRIED..];
            *sum += fresh.iter().copied().map(f64::from).sum::<f64>();
            self.report.peak = self.report.peak.max(highest(fresh));
            self.report.clipped += fresh.iter().filter(|sample| sample.abs() > 1.0).count() as u64;
            if self.true_peak.is_finite() {
                true_peak::raise(&mut peaks, batch, self.true_peak);
            }
            batch.drain(..peaks.len());
        }
        self.true_peak = self.true_peak.max(highest(&peaks));
    }

    pub fn finish(mut self) -> Report {
        self.measure_batch();
        let frames = self.report.frames;
        let block = (BLOCK * f64::from(self.report.rate)).ceil() as u64;
        // The last few samples' peaks are still to come.
        let mut peaks = [0.0; REACH];
        for batch in &mut self.channels {
            batch.resize(CARRIED + REACH, 0.0);
            true_peak::raise(&mut peaks, batch, self.true_peak);
        }
        let silence = vec![0.0; block.saturating_sub(frames) as usize * self.channels.len()];
        let lufs = self.loudness.and_then(|mut meter| {
            meter.add_frames_f32(&silence).ok()?;
            meter.loudness_global().ok()
        });
        let [left, right] = self.sums.map(|sum| sum / frames.max(1) as f64);
        Report {
            lufs: lufs.filter(|lufs| lufs.is_finite()),
            true_peak: 20.0 * libm::log10(self.true_peak.max(highest(&peaks)).into()),
            dc: if left.abs() >= right.abs() {
                left
            } else {
                right
            },
            ..self.report
        }
    }
}
