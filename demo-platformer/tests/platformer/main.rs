//! The game, tried from outside. One program, so that it is linked once.

mod commands;
mod rules;
mod screens;
#[cfg(all(feature = "window", target_os = "linux"))]
mod window;
