//! Recorded sound.

mod codec;
mod decode;
mod downmix;
mod error;
#[cfg(feature = "all-formats")]
mod opus;
mod player;
mod source;

use std::fmt;
use std::io::Cursor;
use std::path::Path;
use std::sync::{Arc, OnceLock};

pub(crate) use codec::Decoded;
pub(crate) use decode::Decoder;
pub(crate) use error::MOST_SAMPLES;
pub use error::SampleError;
pub use player::{loop_sample, play_sample};
use rubato::audioadapter_buffers::direct::InterleavedSlice;
use rubato::{Fft, FixedSync, Resampler};
use wirework::Time;

use crate::{AudioFrame, Stereo};

/// In samples. The longest file at 44.1 kHz fits at 48.
const LARGEST_COPY: u64 = 36_000_000;

/// A recording from a file, as mono (`f32`) or [`Stereo`] frames. Copies share their memory.
///
/// It reads WAV, Ogg Vorbis, FLAC and MP3. The `all-formats` feature adds Opus, AAC, ALAC, ADPCM,
/// MP2, AIFF, CAF, MP4 and Matroska.
///
/// ```
/// # use {wirework::prelude::*, wirework_synth::prelude::*};
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("beep.wav");
/// Render::new().save(sine(440.0) >> decay(0.5), &path)?;
/// let beep = Sample::<f32>::load(&path)?;
/// assert_eq!(Render::new().samples(play_sample(&beep, 2.0))?.len(), 12_000);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Sample<F> {
    recorded: Take<F>,
    /// The same at other sample rates. Once one is made, finding it takes no lock.
    resampled: Arc<[OnceLock<Take<F>>; 4]>,
}

#[derive(Clone)]
struct Take<F> {
    hz: u32,
    frames: Arc<[F]>,
}

impl<F: AudioFrame> Sample<F> {
    /// Reads a file. Surround sound is mixed down.
    ///
    /// # Errors
    ///
    /// If it cannot be opened, is not sound, has any damage, or is too long.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, SampleError> {
        Ok(Self::new(
            &Decoder::open(path.as_ref())?.whole(MOST_SAMPLES)?,
        ))
    }

    /// Reads a file's bytes, as from `include_bytes!`.
    ///
    /// # Errors
    ///
    /// If the format is not one that this build reads, or the sound is damaged or too long.
    pub fn from_bytes(
        bytes: impl AsRef<[u8]> + Send + Sync + 'static,
    ) -> Result<Self, SampleError> {
        Ok(Self::new(
            &Decoder::new(Box::new(Cursor::new(bytes)))?.whole(MOST_SAMPLES)?,
        ))
    }

    pub(crate) fn new(decoded: &Decoded) -> Self {
        Self {
            recorded: Take::of(decoded.hz, decoded.channels, &decoded.samples),
            resampled: Arc::default(),
        }
    }

    /// How long it lasts.
    pub fn length(&self) -> Time {
        Time::from_secs(self.recorded.frames.len() as f64 / f64::from(self.recorded.hz))
    }

    pub(crate) fn samples(&self) -> usize {
        self.recorded.frames.len() * F::CHANNELS
    }

    /// The take to play at a step, resampled to it if that is an audio rate and there is room.
    fn take_for(&self, step: Option<Time>) -> &Take<F> {
        let hz = step.map(|step| (1.0 / step.as_secs()).round() as u32);
        // Where a copy would be huge, the player interpolates the recording.
        let samples = self.samples().max(1) as u64;
        let highest = (u64::from(self.recorded.hz) * LARGEST_COPY / samples).min(192_000) as u32;
        let Some(hz) = hz.filter(|&hz| hz != self.recorded.hz && (8000..=highest).contains(&hz))
        else {
            return &self.recorded;
        };
        let mut takes = self.resampled.iter().map(|slot| {
            slot.get_or_init(|| {
                self.recorded
                    .resampled(hz)
                    .unwrap_or_else(|| self.recorded.clone())
            })
        });
        takes.find(|take| take.hz == hz).unwrap_or(&self.recorded)
    }
}

/// There are one or two channels.
pub(crate) fn frames_of<F: AudioFrame>(
    channels: usize,
    samples: &[f32],
) -> impl Iterator<Item = F> {
    samples.chunks_exact(channels).map(move |samples| {
        F::from_stereo(Stereo {
            left: samples[0],
            right: samples[channels - 1],
        })
    })
}

impl<F: AudioFrame> Take<F> {
    fn of(hz: u32, channels: usize, samples: &[f32]) -> Self {
        Self {
            hz,
            frames: frames_of(channels, samples).collect(),
        }
    }

    fn resampled(&self, hz: u32) -> Option<Self> {
        let channels = |mut frame: F| (0..F::CHANNELS).map(move |channel| *frame.channel(channel));
        let samples: Vec<f32> = self.frames.iter().copied().flat_map(channels).collect();
        let input = InterleavedSlice::new(&samples, F::CHANNELS, self.frames.len()).ok()?;
        // Its delay is half a chunk, which only an even number of the two rates' common periods
        // makes a whole number of frames on both sides.
        let period = (1..=self.hz as usize)
            .find(|frames| (*frames as u64 * u64::from(hz)).is_multiple_of(self.hz.into()))?;
        let chunk = 1024_usize.next_multiple_of(2 * period);
        let mut resampler = Fft::<f32>::new(
            self.hz as usize,
            hz as usize,
            chunk,
            F::CHANNELS,
            FixedSync::Both,
        )
        .ok()?;
        let output = resampler
            .process_all(&input, self.frames.len(), None)
            .ok()?;
        Some(Self::of(hz, F::CHANNELS, &output.take_data()))
    }
}

impl<F> fmt::Debug for Sample<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "Sample({} frames at {} Hz)",
            self.recorded.frames.len(),
            self.recorded.hz
        )
    }
}
