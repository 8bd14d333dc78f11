//! Sounds as text. The lexer and parser make a tree, and `build` makes wires of that, by the table.

mod build;
mod error;
mod lexer;
mod parser;
mod scope;
mod spelling;
mod syntax;
mod table;

use std::fs::File;
use std::io::Read;
use std::path::Path;

pub use error::{LoadError, PatchError};
pub(crate) use spelling::closest;
pub use table::{Parameter, Signature};
use wirework::{BoxWire, Time};

/// A sound read from text: `let` bindings and a final expression, in Rust's syntax.
///
/// It is made of the same nodes as the same expression in Rust, and gives the same samples.
/// [`Signature::all`] lists the wires that it may use.
///
/// ```
/// # use wirework_synth::prelude::*;
/// let patch = Patch::parse("let wobble = sine(6) * 20;  saw(220 + wobble) >> decay(0.5)")?;
/// assert_eq!(Render::new().samples(patch.wire())?.len(), 24_000);
///
/// let typo = Patch::parse("noise() >> lowpas(800, 1)").unwrap_err();
/// assert!(typo.to_string().contains("did you mean `lowpass`?"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Patch {
    wire: BoxWire<(), f32>,
    lasts_at_least: Time,
}

impl Patch {
    /// The largest file that [`load`](Self::load) reads, in bytes.
    pub const MAX_FILE_SIZE: u64 = 4 << 20;
    /// How deep brackets, methods, products and names may nest.
    pub const MAX_DEPTH: usize = 128;
    /// The most wires and numbers in a patch, counting each use of a name as a copy.
    pub const MAX_NODES: usize = 250_000;

    /// Reads a patch from text.
    pub fn parse(text: &str) -> Result<Self, PatchError> {
        Self::parse_named("<patch>", text)
    }

    /// Reads a patch from text, which errors will say came from `name`.
    pub fn parse_named(name: &str, text: &str) -> Result<Self, PatchError> {
        let text = text
            .trim_start_matches('\u{feff}')
            .replace("\r\n", "\n")
            .replace('\r', "\n");
        let built = parser::parse(&text).and_then(|tree| build::sound(&tree));
        let (wire, lasts_at_least) = built.map_err(|fault| PatchError::new(name, &text, fault))?;
        Ok(Self {
            wire,
            lasts_at_least,
        })
    }

    /// Reads a `.wire` file, in UTF-8 or, with a byte-order mark, UTF-16.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, LoadError> {
        let path = path.as_ref();
        let mut bytes = Vec::new();
        File::open(path)
            .and_then(|file| file.take(Self::MAX_FILE_SIZE + 1).read_to_end(&mut bytes))
            .map_err(|cause| LoadError::Read {
                path: path.into(),
                cause,
            })?;
        if bytes.len() as u64 > Self::MAX_FILE_SIZE {
            return Err(LoadError::TooLarge { path: path.into() });
        }
        let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
        Ok(Self::parse_named(&path.to_string_lossy(), &text)?)
    }

    /// A fresh copy of its sound.
    pub fn wire(&self) -> BoxWire<(), f32> {
        self.wire.clone()
    }

    /// A time for which the sound is sure to go on, judged from its text. [`Time::MAX`] means
    /// that it never ends.
    pub fn lasts_at_least(&self) -> Time {
        self.lasts_at_least
    }
}
