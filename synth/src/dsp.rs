//! What the sound wires are built from.
//!
//! A [`Kernel`] holds a wire's signal processing and nothing else. The nodes around it step its
//! parameters, deal with gaps, and run the one piece of code on a single sample or, vectorised,
//! on a block.

mod converted;
mod driver;
mod kernel;
mod lanes;
mod leaf;
mod line;
pub mod math;
mod named;
mod nodes;
mod pausing;
mod ramp;
pub mod simd;
mod tuned;

pub use converted::converted;
pub use driver::Names;
pub use kernel::{Kernel, Nature, Setting};
pub use lanes::{Lane, Recurrence};
pub use leaf::{Ambient, Leaf, Stage, as_leaf};
pub use line::{Line, QUIET, stride};
pub use named::Named;
pub use nodes::{Processor, Source};
pub use pausing::{Pausing, as_pausing, in_order, outline_of_pausing, run_together};
pub use ramp::Timed;
pub use tuned::{Tuned, Tuner, in_turn};
