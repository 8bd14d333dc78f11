//! Wires that change a sound, mono or stereo.

mod decay;
mod filter;
mod rate_reduce;
mod shapers;

pub use decay::{decay, half_life};
pub use filter::{bandpass, bell, highpass, lowpass};
pub use rate_reduce::rate_reduce;
pub use shapers::{clip, gate, quantize};
