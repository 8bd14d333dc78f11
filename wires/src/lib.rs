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
//! The [`prelude`] lists the general wires, and [`bodies`], [`camera`] and [`menu`] have their own.
//! The methods that join them are on [`Wire`](struct@Wire).

pub mod bodies;
pub mod camera;
mod clock;
mod collision;
pub mod disk;
mod events;
pub mod input;
mod memory;
pub mod menu;
mod motion;
pub mod music;
mod particles;
#[cfg(feature = "recording")]
pub mod recording;
mod rect;
pub mod replay;
#[cfg(feature = "rollback")]
pub mod rollback;
pub mod task;
mod trail;
pub mod tuning;
mod tween;
mod typos;
mod values;

pub use collision::{Circle, Collider, Solid};
pub use futures;
pub use motion::{Body, Vector};
pub use particles::{Cloud, Nozzle, Particle, Particles};
pub use rect::Rect;
pub use serde;
pub use smallvec;
pub use trail::Trail;
pub use tween::{Curve, Ease, Tween};
#[doc(hidden)]
pub use typos::likely_typo;
#[cfg(feature = "inspect")]
pub use wirework_core::inspect;
#[doc(hidden)]
pub use wirework_core::outline;
pub use wirework_core::{
    Block, BoxRunner, BoxWire, Common, Convert, Description, Id, IntoTime, MAX_BLOCK, Members,
    Node, Parts, Pool, Publisher, Random, Runner, Setup, Steps, Time, Wire, clone_in_place, glam,
    step_by_step,
};

/// Every wire, and the types needed to write and run one.
pub mod prelude {
    #[doc(no_inline)]
    pub use wirework_core::glam::{Vec2, Vec3, Vec4, vec2, vec3, vec4};
    pub use wirework_core::{
        circuit, constant, feedback, identity, mix, multicast, never, part, pool, repeat_with,
        respawning, state, step, sum, wire,
    };

    pub use crate::clock::{delta_time, time};
    pub use crate::events::*;
    #[doc(no_inline)]
    pub use crate::input::Input;
    pub use crate::memory::{delay, high_peak, keep, low_peak};
    pub use crate::motion::{
        bounce, derivative, drag, integral, integral_with, smooth, spring, wrap,
    };
    #[doc(no_inline)]
    pub use crate::task::{TaskMethods, ask, cached, from_stream};
    pub use crate::trail::trail;
    pub use crate::tween::{cycle, sequence};
    pub use crate::values::{on, random, scan, scan_mut};
    #[doc(no_inline)]
    pub use crate::{
        Body, BoxRunner, BoxWire, Circle, Cloud, Collider, Curve, Ease, Node, Nozzle, Particles,
        Pool, Random, Runner, Solid, Time, Trail, Tween, Wire,
    };
}
