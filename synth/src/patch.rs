//! Sounds as text. The lexer and parser make a tree, and `build` makes wires of that, by the table.

mod build;
mod edit;
mod error;
mod files;
mod finder;
mod lexer;
mod limits;
mod parser;
mod scope;
mod signature;
mod source;
mod spelling;
#[cfg(feature = "delivery")]
mod stems;
mod syntax;
mod table;
mod watcher;

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub(crate) use edit::three_figures;
pub use error::{PatchError, PatchFileError};
pub use signature::{Parameter, Signature};
pub(crate) use spelling::closest;
#[cfg(feature = "delivery")]
pub(crate) use stems::Tracks;
pub use watcher::PatchWatcher;
use wirework::{BoxWire, Time};

use self::build::{Findings, Request, Value};
use self::finder::Finder;
use self::source::Source;
use crate::dsp::converted;
use crate::mixer::Sound;
use crate::{AudioFrame, Stereo};

/// A sound read from text: `let` bindings and a final expression, in Rust's syntax.
///
/// It is made of the same nodes as the same expression in Rust, and gives the same samples.
/// [`Signature::all`] lists the wires that it may use.
///
/// ```
/// # use wirework_synth::prelude::*;
/// let patch = Patch::parse("let wobble = sine(6) * 20;  saw(220 + wobble) >> decay(0.5)")?;
/// assert_eq!(Render::new().samples(patch.mono())?.len(), 24_000);
///
/// let typo = Patch::parse("noise() >> lowpas(800, 1)").unwrap_err();
/// assert!(typo.to_string().contains("did you mean `lowpass`?"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Patch {
    source: Source,
    wire: Channels,
    lasts_at_least: Time,
    findings: Arc<Findings>,
}

#[derive(Clone, Debug)]
enum Channels {
    Mono(BoxWire<(), f32>),
    Stereo(BoxWire<(), Stereo>),
}

impl Patch {
    /// The largest file that [`load`](Self::load) reads, in bytes.
    pub const MAX_FILE_SIZE: u64 = limits::MAX_FILE_SIZE;
    /// How deep brackets, methods, products and names may nest.
    pub const MAX_DEPTH: usize = limits::MAX_DEPTH;
    /// The most wires and numbers in a patch, counting each use of a name as a copy.
    pub const MAX_NODES: usize = limits::MAX_NODES;

    /// The most seconds of mono sound that its echoes, reverbs and strings may hold in all:
    /// 58 MB at 48 kHz.
    pub const MAX_DELAY: f64 = limits::MAX_DELAY;

    /// Reads a patch from text. Its samples, and the files that it uses, are looked for in the current folder.
    ///
    /// # Errors
    ///
    /// If the text has a mistake, or passes a limit. The error shows the place.
    pub fn parse(text: &str) -> Result<Self, PatchError> {
        Self::parse_named("<patch>", text)
    }

    /// Reads a patch from text, which errors will say came from `name`.
    ///
    /// # Errors
    ///
    /// As for [`parse`](Self::parse).
    pub fn parse_named(name: &str, text: &str) -> Result<Self, PatchError> {
        let text = text.trim_start_matches('\u{feff}').into();
        Self::build(Source::new(name, text, Finder::beside(Path::new(""), None)))
    }

    /// Reads a `.wire` file, in UTF-8 or, with a byte-order mark, UTF-16. Its samples, and the
    /// files that it uses, are looked for in its own folder.
    ///
    /// # Errors
    ///
    /// If the file cannot be read, is too large, or has a mistake.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, PatchFileError> {
        Self::from_file(path.as_ref(), Finder::beside(path.as_ref(), None))
    }

    /// Reads a file that may use any file in a project's folder.
    #[cfg(feature = "manifest")]
    pub(crate) fn load_in(path: &Path, project: &Path) -> Result<Self, PatchFileError> {
        Self::from_file(path, Finder::beside(path, Some(project)))
    }

    /// Reads a file whose samples and used files are wherever `find` says, or are refused for the
    /// reason that it gives. That keeps a stranger's patch to its own folder.
    ///
    /// # Errors
    ///
    /// As for [`load`](Self::load), and if `find` refuses a sample.
    pub fn load_with<E: std::fmt::Display>(
        path: impl AsRef<Path>,
        find: impl Fn(&str) -> Result<PathBuf, E> + Send + Sync + 'static,
    ) -> Result<Self, PatchFileError> {
        let find = move |name: &str| find(name).map_err(|error| error.to_string());
        Self::from_file(path.as_ref(), Finder::Given(Arc::new(find)))
    }

    fn from_file(path: &Path, finder: Finder) -> Result<Self, PatchFileError> {
        let text = files::read(path).map_err(|cause| match cause.kind() {
            ErrorKind::FileTooLarge => PatchFileError::TooLarge { path: path.into() },
            _ => PatchFileError::Read {
                path: path.into(),
                cause,
            },
        })?;
        Ok(Self::build(Source::new(
            &path.to_string_lossy(),
            text,
            finder,
        ))?)
    }

    fn build(mut source: Source) -> Result<Self, PatchError> {
        Self::build_for(&mut source, Request::default())
    }

    fn build_for(source: &mut Source, request: Request) -> Result<Self, PatchError> {
        let (built, findings) = source.build(request)?;
        Ok(Self {
            source: source.clone(),
            wire: match built.value {
                Value::Stereo(wire) => Channels::Stereo(wire),
                Value::Mono(wire) => Channels::Mono(wire),
                _ => unreachable!("a sound is mono or stereo"),
            },
            lasts_at_least: built.lasts,
            findings: Arc::new(findings),
        })
    }

    /// The first twenty things in it that are allowed but seldom meant: a wire that ignores its
    /// input, a tail that `+` cuts off, and a moving delay that is too long.
    ///
    /// ```
    /// # use wirework_synth::Patch;
    /// let warnings = Patch::parse("noise() >> db(-6) >> decay(1)")?.warnings();
    /// assert_eq!(warnings[0].excerpt(), "db(-6)");
    /// # Ok::<(), wirework_synth::PatchError>(())
    /// ```
    pub fn warnings(&self) -> Vec<PatchError> {
        let mut source = self.source.clone();
        let request = Request {
            probes: true,
            ..Request::default()
        };
        let probed = self
            .findings
            .has_parts_to_probe
            .then(|| source.build(request).ok())
            .flatten();
        let warnings = &probed
            .as_ref()
            .map_or(&*self.findings, |(_, findings)| findings)
            .warnings;
        let files = (!warnings.is_empty())
            .then(|| source.files().ok())
            .flatten();
        let shown = warnings
            .values()
            .take(20)
            .filter_map(|warning| Some(files.as_ref()?.error(warning.clone())));
        shown.collect()
    }

    /// The files that it uses, and its samples.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        let Source {
            used, recordings, ..
        } = &self.source;
        used.keys().chain(recordings.keys()).map(PathBuf::as_path)
    }

    /// Its text.
    pub fn text(&self) -> &str {
        &self.source.text
    }

    /// Its wires, as a tree.
    pub fn describe(&self) -> wirework::Description {
        match &self.wire {
            Channels::Mono(wire) => wire.describe(),
            Channels::Stereo(wire) => wire.describe(),
        }
    }

    /// Whether its sound has two channels.
    pub fn is_stereo(&self) -> bool {
        matches!(self.wire, Channels::Stereo(_))
    }

    /// A fresh copy of its sound, in mono. Of a stereo sound, that is the mean of the sides.
    pub fn mono(&self) -> BoxWire<(), f32> {
        match self.wire.clone() {
            Channels::Mono(wire) => wire,
            Channels::Stereo(wire) => converted(wire, f32::from_stereo).boxed(),
        }
    }

    /// A fresh copy of its sound, in stereo.
    pub fn stereo(&self) -> BoxWire<(), Stereo> {
        match self.wire.clone() {
            Channels::Mono(wire) => converted(wire, f32::to_stereo).boxed(),
            Channels::Stereo(wire) => wire,
        }
    }

    /// Its sound, for a mixer.
    pub fn sound(&self) -> Sound {
        Sound::of(self.stereo())
    }

    /// A time for which the sound is sure to go on, judged from its text. [`Time::MAX`] means
    /// that it never ends.
    pub fn lasts_at_least(&self) -> Time {
        self.lasts_at_least
    }
}
