//! The wires, tried from outside the crate. One program, so that it is linked once.
#![allow(
    clippy::disallowed_methods,
    reason = "the platform's maths is the reference"
)]

mod bodies;
mod collisions;
#[cfg(not(feature = "inspect"))]
mod describing;
mod events;
mod extremes;
mod input;
mod laws;
mod menus;
mod motion;
mod netwire;
mod notation;
mod particles;
mod pools;
#[cfg(feature = "recording")]
mod recordings;
mod repetition;
mod replays;
#[cfg(feature = "rollback")]
mod rollback;
mod seeding;
mod tails;
mod tasks;
mod timers;
mod tuning;
mod tweens;
mod wire_macro;
