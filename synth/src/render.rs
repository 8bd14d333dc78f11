mod error;
mod summary;
pub(crate) mod wav;

use std::io::{Cursor, Seek, Write};
use std::ops::ControlFlow;
use std::path::Path;

pub use error::RenderError;
pub use summary::Summary;
pub use wav::WavFormat;
use wirework::{Block, IntoTime, MAX_BLOCK, Node, Runner, Setup, Time, Wire, disk};

use crate::optimise::optimise;
use crate::{AudioFrame, SampleRate};

type Sink<'a, F> = dyn FnMut(&[F], &Summary) -> Result<(), RenderError> + 'a;

/// Turns a sound into samples or a WAV file, a block at a time and faster than it plays.
///
/// The result is exactly what the wire produced up to its first inhibition, with no added fade
/// or gain. A sample that is NaN or infinite is an error.
///
/// ```
/// # use {wirework::prelude::*, wirework_synth::prelude::*};
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("beep.wav");
/// let render = Render::new().rate(SampleRate::new(44_100)?).seed(7);
/// let summary = render.save(sine(440.0) >> decay(0.5), &path)?;
/// assert_eq!(summary.frames(), 22_050);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct Render {
    rate: SampleRate,
    seed: u64,
    format: WavFormat,
    longest: Option<Time>,
}

impl Render {
    /// Without [`seconds`](Self::seconds), a sound that goes on for longer than this (ten
    /// minutes) is an error.
    pub const DEFAULT_LIMIT: Time = Time::from_ticks(600 * Time::TICKS_PER_SECOND);

    /// At 48,000 Hz, with seed 0, in 16 bits, until the sound ends.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the sample rate.
    pub fn rate(self, rate: SampleRate) -> Self {
        Self { rate, ..self }
    }

    /// Sets the seed of the sound's random wires.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Sets how a WAV file stores its samples.
    pub fn format(self, format: WavFormat) -> Self {
        Self { format, ..self }
    }

    /// Stops after at most this long, if the sound has not ended.
    pub fn seconds(self, longest: impl IntoTime) -> Self {
        Self {
            longest: Some(longest.into_time()),
            ..self
        }
    }

    /// The sound's frames.
    ///
    /// # Errors
    ///
    /// If the sound gives NaN or infinity, is too long, or has no end and no length was set.
    pub fn samples<F: AudioFrame>(
        &self,
        sound: Wire<impl Node<In = (), Out = F>>,
    ) -> Result<Vec<F>, RenderError> {
        let mut all = Vec::new();
        self.stream(sound, |frames, _| {
            all.extend_from_slice(frames);
            Ok(())
        })?;
        Ok(all)
    }

    /// The sound's length and peak, without keeping it.
    ///
    /// # Errors
    ///
    /// As for [`samples`](Self::samples).
    pub fn measure<F: AudioFrame>(
        &self,
        sound: Wire<impl Node<In = (), Out = F>>,
    ) -> Result<Summary, RenderError> {
        self.stream(sound, |_, _| Ok(()))
    }

    /// Writes a WAV file, in constant memory. The file is replaced only once all has gone well.
    /// A name that ends in another format's extension, such as `.ogg`, is refused.
    ///
    /// # Errors
    ///
    /// As for [`samples`](Self::samples), and if the file cannot be written.
    pub fn save<F: AudioFrame>(
        &self,
        sound: Wire<impl Node<In = (), Out = F>>,
        path: impl AsRef<Path>,
    ) -> Result<Summary, RenderError> {
        self.save_watched(sound, path, |_| ControlFlow::Continue(()))
    }

    /// As [`save`](Self::save), telling `watch` how far it has come after each block. If that
    /// breaks, the render is cancelled.
    ///
    /// # Errors
    ///
    /// As for [`save`](Self::save), and if it is cancelled.
    pub fn save_watched<F: AudioFrame>(
        &self,
        sound: Wire<impl Node<In = (), Out = F>>,
        path: impl AsRef<Path>,
        mut watch: impl FnMut(&Summary) -> ControlFlow<()>,
    ) -> Result<Summary, RenderError> {
        disk::check_extension(&path, &["wav"])?;
        disk::replace(path.as_ref(), |file| {
            self.write(sound, file, |_, so_far| watch(so_far))
        })
    }

    /// The bytes of the file that [`save`](Self::save) would write.
    ///
    /// # Errors
    ///
    /// As for [`samples`](Self::samples).
    pub fn wav<F: AudioFrame>(
        &self,
        sound: Wire<impl Node<In = (), Out = F>>,
    ) -> Result<(Vec<u8>, Summary), RenderError> {
        let mut bytes = Vec::new();
        let summary = self.write(sound, Cursor::new(&mut bytes), |_, _| {
            ControlFlow::Continue(())
        })?;
        Ok((bytes, summary))
    }

    pub(crate) fn write<F: AudioFrame>(
        &self,
        sound: Wire<impl Node<In = (), Out = F>>,
        file: impl Write + Seek,
        mut watch: impl FnMut(&[F], &Summary) -> ControlFlow<()>,
    ) -> Result<Summary, RenderError> {
        let room = self.format.most_frames::<F>();
        if self.most_frames() > room {
            return Err(RenderError::TooLong {
                most: self.rate.step() * room as i64,
            });
        }
        let mut wav = wav::Writer::new::<F>(file, self.rate, self.format)?;
        let summary = self.stream(sound, |frames, so_far| {
            if watch(frames, so_far).is_break() {
                return Err(RenderError::Cancelled);
            }
            Ok(wav.write(frames)?)
        })?;
        wav.finish()?;
        Ok(summary)
    }

    /// Hands each block to `sink`, with the summary up to its end.
    ///
    /// # Errors
    ///
    /// As for [`samples`](Self::samples), and any that `sink` gives.
    pub fn stream<F: AudioFrame>(
        &self,
        mut sound: Wire<impl Node<In = (), Out = F>>,
        mut sink: impl FnMut(&[F], &Summary) -> Result<(), RenderError>,
    ) -> Result<Summary, RenderError> {
        match optimise(&mut sound) {
            Some(quick) => {
                drop(sound);
                self.play(quick, &mut sink)
            }
            None => self.play(sound, &mut sink),
        }
    }

    fn play<F: AudioFrame>(
        &self,
        sound: Wire<impl Node<In = (), Out = F>>,
        sink: &mut Sink<'_, F>,
    ) -> Result<Summary, RenderError> {
        let dt = self.rate.step();
        let mut runner = Runner::with_setup(sound, Setup::new(self.seed).with_step(dt));
        let mut summary = Summary::new::<F>(self.rate);
        let mut out = Block::new();
        while let left @ 1.. = self.most_frames() - summary.frames() {
            let len = left.min(MAX_BLOCK as u64) as usize;
            runner.block(dt, &mut Block::repeat((), len), &mut out);
            let end = out.steps().first_gap();
            let frames = &out.values()[..end.unwrap_or(len)];
            summary.add(frames)?;
            sink(frames, &summary)?;
            if end.is_some() {
                return Ok(summary);
            }
        }
        if self.longest.is_none() && runner.step(dt, ()).is_some() {
            return Err(RenderError::Endless);
        }
        Ok(summary)
    }

    fn most_frames(&self) -> u64 {
        let longest = self.longest.unwrap_or(Self::DEFAULT_LIMIT).max(Time::ZERO);
        (longest.ticks() / self.rate.step().ticks()) as u64
    }
}
