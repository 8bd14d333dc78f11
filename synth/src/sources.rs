//! Wires that make a sound.

mod band_limited;
mod noise;
mod phase;
mod residual;
mod sine;

pub use band_limited::{saw, square, triangle};
pub use noise::noise;
pub use sine::sine;
