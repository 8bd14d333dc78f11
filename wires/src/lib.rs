//! Gameplay as short expressions.
//!
//! A [wire](struct@Wire) is a small state machine: each step takes the time that passed and an
//! input, and either *produces* an output or is *inhibited*. Wires compose, and a [`Runner`]
//! steps the result.
//!
//! ```
//! use wirework::prelude::*;
//!
//! /// Flies in a line, and then is gone.
//! fn spark(at: Vec2, velocity: Vec2, life: f64) -> Wire![() => Vec2] {
//!     constant(velocity) >> integral(at) >> lasting(life)
//! }
//!
//! let mut spark = Runner::new(spark(Vec2::ZERO, Vec2::X, 1.0));
//! let dt = Time::from_secs(0.5);
//! assert_eq!(spark.step(dt, ()), Some(Vec2::new(0.5, 0.0)));
//! assert_eq!(spark.step(dt, ()), Some(Vec2::new(1.0, 0.0)));
//! assert_eq!(spark.step(dt, ()), None);
//! ```
//!
//! The [`prelude`] lists every wire. The methods that join them are on [`Wire`](struct@Wire).

mod clock;
mod events;
mod memory;
mod motion;

pub use motion::Vector;
pub use wirework_core::{
    Block, BoxWire, Common, Convert, Description, IntoTime, MAX_BLOCK, Members, Node, Parts,
    Random, Runner, Setup, Steps, Time, Wire, clone_in_place, glam,
};

/// Every wire, and the types needed to write and run one.
pub mod prelude {
    #[doc(no_inline)]
    pub use wirework_core::glam::{Vec2, Vec3, vec2, vec3};
    pub use wirework_core::{circuit, constant, feedback, identity, mix, multicast, never, sum};

    pub use crate::clock::{delta_time, time};
    pub use crate::events::*;
    pub use crate::memory::{delay, high_peak, keep, low_peak};
    pub use crate::motion::integral;
    #[doc(no_inline)]
    pub use crate::{BoxWire, Node, Runner, Time, Wire};
}
