use super::Report;
use super::audio::Audio;
use super::integrated::Integrated;
use super::true_peak::{self, REACH, highest};
use crate::dsp::simd::vectorised;
use crate::{AudioFrame, SampleRate};

/// How many frames are measured at once.
const BATCH: usize = 4096;
/// The samples of one batch that the next needs.
const CARRIED: usize = 2 * REACH - 1;

/// Measures a sound as it goes by.
pub struct Meter {
    loudness: Option<Integrated>,
    /// The end of the last batch, and then what has not been measured yet.
    channels: Vec<Vec<f32>>,
    sums: [f64; 2],
    true_peak: f32,
    report: Report,
}

impl Meter {
    pub fn new(rate: SampleRate, channels: usize) -> Self {
        Self {
            loudness: Integrated::new(rate, channels),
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
        let mut meter = Self::new(audio.rate, audio.channels.len());
        for start in (0..audio.len()).step_by(BATCH) {
            for (batch, channel) in meter.channels.iter_mut().zip(&audio.channels) {
                batch.extend(&channel[start..audio.len().min(start + BATCH)]);
            }
            meter.measure_batch();
        }
        meter.finish()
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
        let len = fresh[0].len();
        self.report.frames += len as u64;
        self.loudness
            .iter_mut()
            .for_each(|loudness| loudness.add(&fresh));
        for (batch, total) in self.channels.iter_mut().zip(&mut self.sums) {
            let (fresh, peak) = (
                &batch[CARRIED..],
                vectorised!(_ => highest(&batch[CARRIED..])),
            );
            *total += vectorised!(_ => sum(fresh));
            self.report.peak = self.report.peak.max(peak);
            if peak > 1.0 {
                self.report.clipped +=
                    fresh.iter().filter(|sample| sample.abs() > 1.0).count() as u64;
            }
            self.true_peak = true_peak::highest_above(self.true_peak.max(peak), batch);
            batch.drain(..len);
        }
    }

    pub fn finish(mut self) -> Report {
        self.measure_batch();
        // The last few samples' peaks are still to come.
        for batch in &mut self.channels {
            batch.resize(CARRIED + REACH, 0.0);
            self.true_peak = true_peak::highest_above(self.true_peak, batch);
        }
        let [left, right] = self.sums.map(|sum| sum / self.report.frames.max(1) as f64);
        Report {
            lufs: self.loudness.and_then(Integrated::finish),
            true_peak: 20.0 * libm::log10(self.true_peak.into()),
            dc: if left.abs() >= right.abs() {
                left
            } else {
                right
            },
            ..self.report
        }
    }
}

/// In lanes, so that it vectorises.
#[inline(always)]
fn sum(samples: &[f32]) -> f64 {
    let ((groups, rest), mut lanes) = (samples.as_chunks::<32>(), [0.0; 32]);
    for group in groups {
        for (lane, sample) in lanes.iter_mut().zip(group) {
            *lane += sample;
        }
    }
    lanes.iter().chain(rest).copied().map(f64::from).sum()
}
