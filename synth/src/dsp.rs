//! What the sound wires are built from.
//!
//! A [`Kernel`] holds a wire's signal processing and nothing else. The nodes around it step its
//! parameters, deal with gaps, and run the one piece of code on a single sample or, vectorised,
//! on a block.

mod driver;
mod kernel;
mod line;
pub mod math;
mod nodes;
mod serial;

pub use kernel::{Kernel, Setting};
pub use line::Line;
pub use nodes::{Processor, Source};
pub use serial::{Recurrence, Serial};
