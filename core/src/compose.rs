//! Joining wires that keep their places.

mod chain;
mod hold;
mod map;
mod multicast;
mod or;
mod time_scaled;

pub use multicast::{Members, multicast};
