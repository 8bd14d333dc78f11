//! Sounds as text. The lexer and parser make a tree, and `build` makes wires of that, by the table.

mod build;
mod edit;
mod error;
mod finder;
mod lexer;
mod limits;
mod parser;
mod scope;
mod signature;
mod spelling;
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
pub use watcher::PatchWatcher;
use wirework::{BoxWire, Time, disk};

use self::build::Value;
use self::finder::Finder;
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
}

#[derive(Clone, Debug)]
struct Source {
    name: Arc<str>,
    /// As it was written, whatever its line ends.
    text: Arc<str>,
    samples: Finder,
}

#[derive(Clone, Debug)]
enum Channels {
    Mono(BoxWire<(), f32>),
    Stereo(BoxWire<(), Stereo>),
}

impl Source {
    fn error(&self, fault: error::Fault) -> PatchError {
        PatchError::new(&self.name, &self.text, fault)
    }

    fn build(self) -> Result<Patch, PatchError> {
        let built = parser::parse(&self.text)
            .and_then(|tree| build::sound(&tree, &table::TABLE, &*self.samples.0));
        let (wire, lasts_at_least) = match built.map_err(|fault| self.error(fault))? {
            (Value::Stereo(wire), lasts) => (Channels::Stereo(wire), lasts),
            (Value::Mono(wire), lasts) => (Channels::Mono(wire), lasts),
            _ => unreachable!("a sound is mono or stereo"),
        };
        Ok(Patch {
            source: self,
            wire,
            lasts_at_least,
        })
    }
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

    /// Reads a patch from text. Its samples are looked for in the current folder.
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
        Source {
            name: name.into(),
            text: text.trim_start_matches('\u{feff}').into(),
            samples: Finder::beside(Path::new("")),
        }
        .build()
    }

    /// Reads a `.wire` file, in UTF-8 or, with a byte-order mark, UTF-16. Its samples are looked
    /// for in its own folder.
    ///
    /// # Errors
    ///
    /// If the file cannot be read, is too large, or has a mistake.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, PatchFileError> {
        Self::from_file(
            path.as_ref(),
            &read(path.as_ref())?,
            Finder::beside(path.as_ref()),
        )
    }

    /// Reads a file whose samples are wherever `find` says, or are refused for the reason that it
    /// gives. That keeps a stranger's patch to its own folder.
    ///
    /// # Errors
    ///
    /// As for [`load`](Self::load), and if `find` refuses a sample.
    pub fn load_with<E: std::fmt::Display>(
        path: impl AsRef<Path>,
        find: impl Fn(&str) -> Result<PathBuf, E> + Send + Sync + 'static,
    ) -> Result<Self, PatchFileError> {
        let find = move |name: &str| find(name).map_err(|error| error.to_string());
        Self::from_file(path.as_ref(), &read(path.as_ref())?, Finder(Arc::new(find)))
    }

    fn from_file(path: &Path, bytes: &[u8], samples: Finder) -> Result<Self, PatchFileError> {
        let (text, ..) = encoding_rs::UTF_8.decode(bytes);
        Ok(Source {
            name: path.to_string_lossy().into(),
            text: text.into(),
            samples,
        }
        .build()?)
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
            Channels::Stereo(wire) => wire.map(f32::from_stereo).boxed(),
        }
    }

    /// A fresh copy of its sound, in stereo.
    pub fn stereo(&self) -> BoxWire<(), Stereo> {
        match self.wire.clone() {
            Channels::Mono(wire) => wire.map(f32::to_stereo).boxed(),
            Channels::Stereo(wire) => wire,
        }
    }

    /// Its sound, for a mixer.
    pub fn sound(&self) -> Sound {
        Sound(self.stereo())
    }

    /// A time for which the sound is sure to go on, judged from its text. [`Time::MAX`] means
    /// that it never ends.
    pub fn lasts_at_least(&self) -> Time {
        self.lasts_at_least
    }
}

fn read(path: &Path) -> Result<Vec<u8>, PatchFileError> {
    disk::read(path, Patch::MAX_FILE_SIZE).map_err(|cause| match cause.kind() {
        ErrorKind::FileTooLarge => PatchFileError::TooLarge { path: path.into() },
        _ => PatchFileError::Read {
            path: path.into(),
            cause,
        },
    })
}
