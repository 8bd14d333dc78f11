//! The game, tried from outside. One program, so that it is linked once.

mod cabinet;
mod commands;
#[cfg(all(feature = "window", target_os = "linux"))]
mod recordings;
mod repeatable;
mod rules;
mod scores;
#[cfg(all(feature = "window", target_os = "linux"))]
mod window;
