//! Wires that move numbers and vectors through time.

mod integral;
mod vector;

pub use integral::integral;
pub use vector::Vector;
