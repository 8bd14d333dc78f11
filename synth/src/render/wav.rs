use std::io::{self, BufWriter, Seek, Write};

use dasp::sample::I24;
use dasp::{Frame as _, Sample};
use hound::{SampleFormat, WavSpec, WavWriter};

use crate::{Frame, SampleRate};

/// How a WAV file stores its samples.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Format {
    /// 16-bit integers, clipped at ±1
    #[default]
    S16,
    /// 24-bit integers, clipped at ±1
    S24,
    /// 32-bit floats, exactly as produced
    F32,
}

impl Format {
    fn bits(self) -> u16 {
        match self {
            Self::S16 => 16,
            Self::S24 => 24,
            Self::F32 => 32,
        }
    }

    /// How many frames fit in a file, whose sizes are 32-bit.
    pub(super) fn most_frames<F: Frame>(self) -> u64 {
        const HEADER: u64 = 68;
        (u64::from(u32::MAX) - HEADER) / (u64::from(self.bits() / 8) * F::CHANNELS as u64)
    }
}

pub(super) struct Writer<W: Write + Seek> {
    wav: WavWriter<BufWriter<W>>,
    format: Format,
}

impl<W: Write + Seek> Writer<W> {
    pub fn new<F: Frame>(file: W, rate: SampleRate, format: Format) -> io::Result<Self> {
        let spec = WavSpec {
            channels: F::CHANNELS as u16,
            sample_rate: rate.hz(),
            bits_per_sample: format.bits(),
            sample_format: if format == Format::F32 {
                SampleFormat::Float
            } else {
                SampleFormat::Int
            },
        };
        let wav = WavWriter::new(BufWriter::with_capacity(1 << 16, file), spec).map_err(to_io)?;
        Ok(Self { wav, format })
    }

    pub fn write<F: Frame>(&mut self, frames: &[F]) -> io::Result<()> {
        let mut samples = frames.iter().flat_map(|frame| frame.samples().channels());
        let written = match self.format {
            Format::S16 => {
                let mut block = self.wav.get_i16_writer((frames.len() * F::CHANNELS) as u32);
                samples
                    .for_each(|sample| block.write_sample(rounded(sample, 16).to_sample::<i16>()));
                block.flush()
            }
            Format::S24 => samples.try_for_each(|sample| {
                self.wav
                    .write_sample(rounded(sample, 24).to_sample::<I24>().inner())
            }),
            Format::F32 => samples.try_for_each(|sample| self.wav.write_sample(sample)),
        };
        written.map_err(to_io)
    }

    pub fn finish(self) -> io::Result<()> {
        self.wav.finalize().map_err(to_io)
    }
}

/// Readies a sample for dasp, which truncates, and overflows on 1.0.
#[inline]
fn rounded(sample: f32, bits: u32) -> f64 {
    let step = 1.0 / f64::from(1 << (bits - 1));
    let sample = f64::from(sample);
    (sample + (step / 2.0).copysign(sample)).clamp(-1.0, 1.0 - step)
}

fn to_io(error: hound::Error) -> io::Error {
    match error {
        hound::Error::IoError(error) => error,
        other => io::Error::other(other),
    }
}
