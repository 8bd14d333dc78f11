//! Wires that move numbers and vectors through time.

mod bounds;
mod derivative;
mod drag;
mod integral;
mod spring;
mod vector;

pub use bounds::{bounce, wrap};
pub use derivative::derivative;
pub(crate) use drag::Coast;
pub use drag::{Body, drag};
pub use integral::{integral, integral_with};
pub use spring::{smooth, spring};
pub use vector::Vector;
