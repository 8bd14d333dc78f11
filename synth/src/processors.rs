//! Wires that change a sound, mono or stereo.

mod decay;
pub(crate) mod delays;
pub(crate) mod dynamics;
mod envelope;
pub(crate) mod filter;
mod ladder;
mod overdrive;
mod rate_reduce;
pub(crate) mod reverb;
mod shapers;
mod stereo;

pub use self::reverb::reverb;
pub use decay::{decay, half_life};
pub use delays::{chorus, delay_by, echo, flanger};
pub use dynamics::{compress, dc_block, limit, sidechain};
pub use envelope::{adsr, attack_decay, fade_in, fade_out};
pub use filter::{bandpass, bell, high_shelf, highpass, low_shelf, lowpass, notch};
pub use ladder::ladder;
pub use overdrive::overdrive;
pub use rate_reduce::rate_reduce;
pub use shapers::{clip, gate, quantize, saturate};
pub use stereo::{mono, pan, width};
