//! Boxes that move and slide against a level and each other.
//!
//! A [`Terrain`] is what stands still, and a [`Space`] adds the [`Platform`]s of one step. A
//! [`Mover`] slides through that, and says what it touched. Down is positive.
//!
//! ```
//! use wirework::{Rect, bodies::*, prelude::*};
//!
//! let space = Space::new(&Terrain::from_text(16.0, "...#\n####"));
//! let crate_ = wire!(|dt, push: f32| {
//!     let body = state!(Mover::new(Rect::new(Vec2::ZERO, Vec2::splat(8.0))));
//!     body.velocity += vec2(push, 900.0) * dt.as_secs() as f32;
//!     space.slide(body, dt);
//!     Some(*body)
//! });
//!
//! let rested = crate_.trace(0.1, [1e9; 3])[2].unwrap();
//! assert_eq!(rested.area().max, vec2(48.0, 16.0));
//! assert!(rested.is_on_floor() && rested.wall() == 1.0);
//! ```
//!
//! Places are kept in whole 65,536ths of a unit, up to 2²⁴ units from the origin. So a box rests
//! exactly on a floor, and a path has the same bits on every machine, and in a mirror.

mod block;
mod fixed;
mod index;
mod mover;
mod platform;
mod ray;
mod space;
mod sweep;
mod terrain;

pub use block::Block;
pub use mover::{Crossing, Mover, trigger};
pub use platform::{Platform, platform};
pub use ray::Hit;
pub use space::Space;
pub use terrain::Terrain;
