//! A synthesizer made of wires. Stepped 48,000 times a second, an expression is a sound.
//!
//! ```
//! use wirework::prelude::*;
//! use wirework_synth::prelude::*;
//!
//! fn ufo() -> Wire![() => f32] {
//!     sine(sine(3.0) * 200.0 + 100.0) >> lasting(1.0 / 3.0)
//! }
//!
//! let samples = Render::new().samples(ufo())?;
//! assert_eq!(samples.len(), 16_000);
//! # Ok::<(), wirework_synth::RenderError>(())
//! ```
//!
//! The [`prelude`] lists the sound wires. A [`Patch`] builds the same wires from text, and a
//! [`Render`] turns any of them into samples or a WAV file. A sound ends at its first inhibition.

#[cfg(feature = "delivery")]
pub mod delivery;
mod drawn;
mod dsp;
mod feedback;
mod frame;
mod generate;
#[cfg(feature = "import")]
pub mod import;
#[cfg(feature = "manifest")]
pub mod manifest;
pub mod math;
mod methods;
pub mod mixer;
mod music;
mod optimise;
mod param;
mod patch;
mod preset;
mod processors;
mod rate;
mod render;
mod sample;
mod sources;

pub use dasp;
pub use drawn::Drawn;
pub use frame::{AudioFrame, Stereo};
pub use generate::SoundKind;
pub use music::{Pitch, Score, ScoreError, notes};
pub use param::{Param, Seconds};
pub use patch::{Patch, PatchError, PatchFileError, PatchWatcher};
// For `wiresynth list`.
#[doc(hidden)]
pub use patch::{Parameter, Signature};
pub use preset::Preset;
pub use rate::{RateError, SampleRate};
pub use render::{Render, RenderError, Summary, WavFormat};
pub use sample::{Sample, SampleError};
#[doc(hidden)]
pub use wirework::disk::replace as replace_file;

/// Every sound wire, and the types needed to hear one. Use it beside `wirework::prelude`.
pub mod prelude {
    pub use crate::drawn::with_random;
    pub use crate::methods::SoundMethods;
    pub use crate::mixer::knob;
    pub use crate::music::{db, note, pattern, perform};
    pub use crate::processors::*;
    pub use crate::sample::{loop_sample, play_sample};
    pub use crate::sources::*;
    #[doc(no_inline)]
    pub use crate::{Patch, Render, Sample, SampleRate, Score, Stereo};
}

#[cfg(doctest)]
mod manual {
    #[doc = include_str!("../../README.md")]
    struct Readme;
    #[doc = include_str!("../../wires/README.md")]
    struct CrateReadme;
    #[doc = include_str!("../../docs/wires.md")]
    struct Wires;
    #[doc = include_str!("../../docs/games.md")]
    struct Games;
    #[doc = include_str!("../../docs/sound.md")]
    struct Sound;
    #[cfg(feature = "manifest")]
    #[doc = include_str!("../../docs/delivery.md")]
    struct Delivery;
}
