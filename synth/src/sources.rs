//! Wires that make a sound.

mod band_limited;
mod colored;
mod hard_sync;
mod noise;
mod operator;
mod phase;
mod pluck;
mod residual;
mod sfxr;
mod sine;
mod sweep;

pub use band_limited::{pulse, saw, square, triangle};
pub use colored::{brown_noise, chip_noise, pink_noise};
pub use hard_sync::hard_sync;
pub use noise::noise;
pub use operator::operator;
pub use pluck::pluck;
pub use sfxr::{SfxrWave, sfxr};
pub use sine::{phase_mod, sine};
pub use sweep::{exp_sweep, linear_sweep};
