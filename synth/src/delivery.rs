//! Making a patch into the files that a game ships: loops, loudness, stems, Ogg and FLAC.
//!
//! ```
//! # use wirework_synth::{Patch, delivery::Delivery};
//! # let folder = tempfile::tempdir()?;
//! let mut delivery = Delivery::default();
//! (delivery.looped, delivery.lufs) = (Some(2.0), Some(-18.0));
//! let saved = delivery.save(&Patch::parse("saw(55) >> lowpass(300, 2)")?, folder.path().join("hum.flac"))?;
//! let (_, report) = &saved[0];
//! assert!(report.frames == 96_000 && (report.lufs.unwrap() + 18.0).abs() < 0.1);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod audio;
mod edges;
mod encode;
mod error;
mod integrated;
mod looping;
mod loudness;
mod meter;
mod parallel;
mod report;
mod seam;
mod steps;
mod true_peak;
mod weighting;

use std::io::Write;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

pub use encode::FileType;
pub use error::DeliveryError;
#[doc(hidden)]
pub use parallel::in_parallel;
pub use report::Report;
use wirework::{Time, disk};

use crate::{Patch, Render, RenderError, SampleRate, WavFormat};

/// What is done to a sound on its way to a file. By default, nothing is.
///
/// The fields are the flags of `wiresynth render`, and the keys of a manifest.
#[derive(Clone, Debug, PartialEq, serde::Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
#[non_exhaustive]
pub struct Delivery {
    /// Samples a second.
    pub rate: u32,
    /// How WAV and FLAC store samples.
    pub format: WavFormat,
    /// Ogg's quality, from 0 to 10. The default is 6.
    pub quality: f64,
    /// Stops the sound after at most this long.
    pub seconds: Option<f64>,
    /// The seed of its random wires.
    pub seed: u64,
    /// Makes exactly so many seconds that repeat without a seam.
    #[serde(rename = "loop")]
    pub looped: Option<f64>,
    /// The integrated loudness to reach, with a true peak under -1 dB.
    pub lufs: Option<f64>,
    /// Scales the peak to 0.99.
    pub normalize: bool,
    /// Removes DC and, unless a level is asked for, comes as near as it can to
    /// [`READY_LUFS`](Self::READY_LUFS).
    pub ready: bool,
    /// Drops what is 60 dB below the peak from both ends.
    pub trim: bool,
    /// Takes the mean of the sides.
    pub mono: bool,
    /// Removes the offset from zero.
    pub remove_dc: bool,
    /// Adds triangular noise of one step, where samples are rounded to integers.
    pub dither: bool,
    /// Makes a file of each track of the final `mix` too.
    pub stems: bool,
}

impl Default for Delivery {
    fn default() -> Self {
        Self {
            rate: SampleRate::default().hz(),
            format: WavFormat::default(),
            quality: 6.0,
            seconds: None,
            seed: 0,
            looped: None,
            lufs: None,
            normalize: false,
            ready: false,
            trim: false,
            mono: false,
            remove_dc: false,
            dither: false,
            stems: false,
        }
    }
}

/// A file, in memory.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SoundFile {
    /// The name of its track, unless it is the whole sound.
    pub stem: Option<String>,
    /// Its contents.
    pub bytes: Vec<u8>,
    /// Its length and levels.
    pub report: Report,
}

/// Is told how much sound has been rendered, and may cancel.
pub(crate) type Watch<'a> = &'a mut dyn FnMut(Time) -> ControlFlow<()>;

impl Delivery {
    /// The loudness of a sound that is made [`ready`](Self::ready).
    pub const READY_LUFS: f64 = -20.0;

    /// Writes a file of the type that its name ends in, and each stem as `NAME-TRACK` beside it. No
    /// file is touched until they have all been made.
    ///
    /// # Errors
    ///
    /// As for [`files`](Self::files), and if one cannot be written.
    pub fn save(
        &self,
        patch: &Patch,
        path: impl AsRef<Path>,
    ) -> Result<Vec<(PathBuf, Report)>, DeliveryError> {
        self.save_watched(patch, path, |_| ControlFlow::Continue(()))
    }

    /// As [`save`](Self::save), for a progress bar.
    ///
    /// # Errors
    ///
    /// As for `save`, and if it is cancelled.
    pub fn save_watched(
        &self,
        patch: &Patch,
        path: impl AsRef<Path>,
        mut watch: impl FnMut(Time) -> ControlFlow<()>,
    ) -> Result<Vec<(PathBuf, Report)>, DeliveryError> {
        self.save_to(patch, path.as_ref(), &mut watch)
    }

    /// Not generic, so that the encoders are compiled once.
    fn save_to(
        &self,
        patch: &Patch,
        path: &Path,
        watch: Watch,
    ) -> Result<Vec<(PathBuf, Report)>, DeliveryError> {
        let file_type = FileType::of(path)?;
        if file_type == FileType::Wav && self.can_stream() {
            let report = disk::replace(path, |file| self.stream(patch, file, watch))?;
            return Ok(vec![(path.into(), report)]);
        }
        let files = self.make(patch, file_type, watch)?;
        let saved = files.into_iter().map(
            |SoundFile {
                 stem,
                 bytes,
                 report,
             }| {
                let path = stem.map_or(path.into(), |stem| with_suffix(path, &stem));
                disk::replace(&path, |file| file.write_all(&bytes))?;
                Ok((path, report))
            },
        );
        saved.collect()
    }

    /// The whole sound's file, and then those of any stems.
    ///
    /// # Errors
    ///
    /// If the sound cannot be rendered, or cannot be made as is asked.
    pub fn files(
        &self,
        patch: &Patch,
        file_type: FileType,
    ) -> Result<Vec<SoundFile>, DeliveryError> {
        self.make(patch, file_type, &mut |_| ControlFlow::Continue(()))
    }

    /// The sound itself for 0, and otherwise a near variation with noise of its own.
    pub fn variant(&self, patch: &Patch, number: u64) -> (Self, Patch) {
        let seed = self.seed.wrapping_add(number);
        let varied = (number > 0).then(|| patch.mutated(seed, 0.08)).flatten();
        (
            Self {
                seed,
                ..self.clone()
            },
            varied.unwrap_or_else(|| patch.clone()),
        )
    }

    /// The render of a patch at this rate, seed and length.
    ///
    /// # Errors
    ///
    /// If a setting is wrong, or the patch's text shows that it is too long.
    pub fn render(&self, patch: &Patch) -> Result<Render, DeliveryError> {
        self.check()?;
        let render = Render::new()
            .rate(SampleRate::new(self.rate)?)
            .format(self.format)
            .seed(self.seed);
        match self.looped.map(seam::seconds_needed).or(self.seconds) {
            Some(seconds) => Ok(render.seconds(seconds)),
            None if patch.lasts_at_least() > Render::DEFAULT_LIMIT => {
                // A fault at the very start is the more useful news.
                render.seconds(0.01).measure(patch.mono())?;
                Err(RenderError::Endless.into())
            }
            None => Ok(render),
        }
    }

    /// Looks at the settings alone.
    ///
    /// # Errors
    ///
    /// If one is out of its range, or two contradict each other.
    pub fn check(&self) -> Result<(), DeliveryError> {
        SampleRate::new(self.rate)?;
        let outside = |value: Option<f64>, low: f64, high: f64| {
            value.is_some_and(|value| !(low..=high).contains(&value))
        };
        let faults = [
            (
                outside(self.looped, 0.001, 600.0),
                "a loop lasts from 0.001 to 600 seconds",
            ),
            (
                outside(self.lufs, -60.0, 0.0),
                "a loudness is from -60 to 0 LUFS, such as -16",
            ),
            (
                outside(Some(self.quality), 0.0, 10.0),
                "the quality is from 0 to 10",
            ),
            (
                outside(self.seconds, 0.0, f64::MAX),
                "the seconds are 0 or more",
            ),
            (
                self.lufs.is_some() && self.normalize,
                "`lufs` and `normalize` both set the level; choose one",
            ),
            (
                self.looped.is_some() && self.trim,
                "`loop` and `trim` both set the length; choose one",
            ),
            (
                self.looped.is_some() && self.seconds.is_some(),
                "`loop` and `seconds` both set the length; choose one",
            ),
        ];
        match faults.into_iter().find(|&(is_wrong, _)| is_wrong) {
            Some((_, message)) => Err(DeliveryError::Setting(message)),
            None => Ok(()),
        }
    }
}

/// `theme.ogg` and `bass` give `theme-bass.ogg`.
fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push(format!("-{suffix}"));
    path.with_file_name(name)
        .with_added_extension(path.extension().unwrap_or_default())
}
