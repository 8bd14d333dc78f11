//! What the `inspect` feature adds. It is all here, since this crate can also use the synthesizer.

mod explanations;
mod overlay;
mod past;
mod timelines;
mod trees;
