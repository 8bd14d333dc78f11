//! Wires that change a sound, mono or stereo.

mod decay;
pub(crate) mod delays;
pub(crate) mod dynamics;
mod envelope;
mod filter;
mod rate_reduce;
pub(crate) mod reverb;
mod shapers;
mod stereo;

pub use self::reverb::reverb;
pub use decay::{decay, half_life};
pub use delays::{chorus, echo, flanger};
pub use dynamics::{compress, dc_block, limit};
pub use envelope::{adsr, attack_decay, fade_in, fade_out};
pub use filter::{bandpass, bell, high_shelf, highpass, low_shelf, lowpass, notch};
pub use rate_reduce::rate_reduce;
pub use shapers::{clip, gate, quantize, saturate};
pub use stereo::{pan, width};
