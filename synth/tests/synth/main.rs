//! The synthesizer, tried from outside the crate. One program, so that it is linked once.
#![allow(
    clippy::disallowed_methods,
    reason = "the platform's maths is the reference"
)]

mod blocks;
#[cfg(feature = "cli")]
mod command;
#[cfg(feature = "cli")]
mod delivery;
mod effects;
mod envelopes;
mod filters;
mod formats;
#[cfg(feature = "import")]
mod imports;
mod language;
#[cfg(feature = "cli")]
mod manifests;
mod measure;
mod mistakes;
mod mixer;
mod music;
mod notation;
mod optimising;
mod oscillators;
mod patches;
mod presets;
mod processors;
mod random_patches;
mod rendering;
mod samples;
mod scores;
mod sources;
mod stored;
mod streaming;
#[cfg(feature = "cli")]
mod tools;
mod variations;
mod voicing;
mod warnings;
