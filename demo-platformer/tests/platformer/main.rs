//! The game, tried from outside. One program, so that it is linked once.

mod commands;
#[cfg(all(feature = "window", target_os = "linux"))]
mod recordings;
mod rules;
mod screens;
#[cfg(all(feature = "window", target_os = "linux"))]
mod window;
