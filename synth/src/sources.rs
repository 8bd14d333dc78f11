//! Wires that make a sound.

mod band_limited;
mod colored;
mod noise;
mod phase;
mod pluck;
mod residual;
mod sine;
mod sweep;

pub use band_limited::{pulse, saw, square, triangle};
pub use colored::{brown_noise, chip_noise, pink_noise};
pub use noise::noise;
pub use pluck::pluck;
pub use sine::{phase_mod, sine};
pub use sweep::{exp_sweep, linear_sweep};
