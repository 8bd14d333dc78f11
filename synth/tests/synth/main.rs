//! The synthesizer, tried from outside the crate. One program, so that it is linked once.

mod blocks;
#[cfg(feature = "cli")]
mod command;
mod effects;
mod envelopes;
mod filters;
mod formats;
mod measure;
mod mistakes;
mod mixer;
mod music;
mod notation;
mod oscillators;
mod patches;
mod presets;
mod processors;
mod rendering;
mod samples;
mod sources;
mod stored;
mod streaming;
#[cfg(feature = "cli")]
mod tools;
mod variations;
