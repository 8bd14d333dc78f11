use std::io::{self, Seek, Write};

use dasp::Sample;
use dasp::sample::I24;
use hound::{SampleFormat, WavSpec};

use crate::{AudioFrame, SampleRate};

/// How a WAV file stores its samples.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(
    feature = "delivery",
    derive(serde::Deserialize),
    serde(rename_all = "lowercase")
)]
#[non_exhaustive]
pub enum WavFormat {
    /// 16-bit integers, clipped at ±1
    #[default]
    S16,
    /// 24-bit integers, clipped at ±1.
    S24,
    /// 32-bit floats, exactly as produced.
    F32,
}

impl WavFormat {
    pub(crate) fn bits(self) -> u16 {
        match self {
            Self::S16 => 16,
            Self::S24 => 24,
            Self::F32 => 32,
        }
    }

    /// How many frames fit in a file, whose sizes are 32-bit.
    pub(super) fn most_frames<F: AudioFrame>(self) -> u64 {
        const HEADER: u64 = 68;
        (u64::from(u32::MAX) - HEADER) / (u64::from(self.bits() / 8) * F::CHANNELS as u64)
    }
}

/// hound makes the header. The samples go out in blocks, since writing them singly through it
/// takes longer than making them.
pub struct Writer<W: Write + Seek> {
    file: W,
    format: WavFormat,
    header: Vec<u8>,
    unwritten: Vec<u8>,
}

/// The bytes that are gathered for one write.
const BATCH: usize = 1 << 16;

impl<W: Write + Seek> Writer<W> {
    pub fn new<F: AudioFrame>(
        mut file: W,
        rate: SampleRate,
        format: WavFormat,
    ) -> io::Result<Self> {
        let spec = WavSpec {
            channels: F::CHANNELS as u16,
            sample_rate: rate.hz(),
            bits_per_sample: format.bits(),
            sample_format: if format == WavFormat::F32 {
                SampleFormat::Float
            } else {
                SampleFormat::Int
            },
        };
        let header = spec.into_header_for_infinite_file();
        file.write_all(&header)?;
        Ok(Self {
            file,
            format,
            header,
            unwritten: Vec::new(),
        })
    }

    pub fn write<F: AudioFrame>(&mut self, frames: &[F]) -> io::Result<()> {
        match self.format {
            WavFormat::S16 => self.encode(frames, |sample| {
                rounded(sample, 16).to_sample::<i16>().to_le_bytes()
            }),
            WavFormat::S24 => self.encode(frames, |sample| {
                let [low, middle, high, _] =
                    rounded(sample, 24).to_sample::<I24>().inner().to_le_bytes();
                [low, middle, high]
            }),
            WavFormat::F32 => self.encode(frames, f32::to_le_bytes),
        }
        if self.unwritten.len() >= BATCH {
            self.file.write_all(&self.unwritten)?;
            self.unwritten.clear();
        }
        Ok(())
    }

    /// Fills in the header's two sizes.
    pub fn finish(mut self) -> io::Result<()> {
        self.file.write_all(&self.unwritten)?;
        let data_end = self.file.stream_position()?;
        // A chunk of odd size is followed by a byte that only the whole file's size counts.
        let padding = data_end % 2;
        self.file.write_all(&[0][..padding as usize])?;
        for (place, end) in [(4, data_end + padding), (self.header.len() - 4, data_end)] {
            let rest = u32::try_from(end - (place as u64 + 4)).map_err(io::Error::other)?;
            self.header[place..place + 4].copy_from_slice(&rest.to_le_bytes());
        }
        self.file.rewind()?;
        self.file.write_all(&self.header)
    }

    fn encode<F: AudioFrame, const BYTES: usize>(
        &mut self,
        frames: &[F],
        encode: impl Fn(f32) -> [u8; BYTES],
    ) {
        let start = self.unwritten.len();
        self.unwritten
            .resize(start + frames.len() * F::CHANNELS * BYTES, 0);
        let (samples, _) = self.unwritten[start..].as_chunks_mut::<BYTES>();
        for (bytes, &(mut frame)) in samples.chunks_exact_mut(F::CHANNELS).zip(frames) {
            for (channel, bytes) in bytes.iter_mut().enumerate() {
                *bytes = encode(*frame.channel(channel));
            }
        }
    }
}

/// Readies a sample for dasp, which truncates, and overflows on 1.0.
#[inline]
pub fn rounded(sample: f32, bits: u32) -> f64 {
    let step = 1.0 / f64::from(1 << (bits - 1));
    let sample = f64::from(sample);
    (sample + (step / 2.0).copysign(sample)).clamp(-1.0, 1.0 - step)
}
