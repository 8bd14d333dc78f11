use std::fmt;

use super::Delivery;
use crate::WavFormat;

/// The length and levels of a file. `Display` gives them in a line.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Report {
    /// The number of samples, counting all channels as one.
    pub frames: u64,
    /// One or two.
    pub channels: usize,
    /// Samples a second.
    pub rate: u32,
    /// The greatest magnitude of any sample.
    pub peak: f32,
    /// How many samples lay beyond ±1.
    pub clipped: u64,
    /// The integrated loudness by ITU-R BS.1770, if it is above -70 and the rate is 8 kHz or more.
    pub lufs: Option<f64>,
    /// The peak at four times the sample rate, in dB. That of silence is minus infinity.
    pub true_peak: f64,
    /// The mean of the samples, in the channel where that is farthest from zero.
    pub dc: f64,
    /// What its maker should know.
    pub warnings: Vec<String>,
}

impl Report {
    /// How long it lasts.
    pub fn seconds(&self) -> f64 {
        self.frames as f64 / f64::from(self.rate)
    }

    /// Adds the warnings that the measurements call for.
    pub(super) fn judged(mut self, delivery: &Delivery) -> Self {
        if self.clipped > 0 {
            let fate = if delivery.format == WavFormat::F32 {
                "will clip when played"
            } else {
                "were clipped"
            };
            // Rounded down to three figures, so that following the advice is enough.
            let digits = (libm::log10(self.peak.into()).ceil() + 2.0).max(3.0);
            let gain = (libm::exp10(digits) / f64::from(self.peak)).floor() / libm::exp10(digits);
            self.warnings.push(format!(
                "clipping: {} samples are beyond ±1 and {fate}; multiply the sound by {gain:.*} or less, or use --normalize",
                self.clipped, digits as usize
            ));
        }
        if self.frames == 0
            && delivery
                .seconds
                .is_none_or(|seconds| seconds * f64::from(self.rate) >= 1.0)
        {
            self.warnings.push(match delivery.trim {
                true => "the sound is empty, because it has nothing but silence".into(),
                false => "the sound is empty, because it inhibits on its first sample; to wait in silence, write `(after(1) >> sound).or(0)`".into(),
            });
        }
        self
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            frames,
            rate,
            peak,
            true_peak,
            dc,
            ..
        } = *self;
        let kind = if self.channels == 2 { "stereo" } else { "mono" };
        write!(
            f,
            "{:.3} s ({frames} {kind} samples at {rate} Hz), peak {peak:.3} ",
            self.seconds()
        )?;
        if peak == 0.0 {
            return f.write_str("(silence)");
        }
        write!(
            f,
            "({:+.1} dB), true peak {true_peak:+.1} dB, ",
            20.0 * libm::log10(peak.into())
        )?;
        match self.lufs {
            Some(lufs) => write!(f, "loudness {lufs:.1} LUFS, DC {dc:+.4}"),
            None => write!(f, "no measurable loudness, DC {dc:+.4}"),
        }
    }
}
