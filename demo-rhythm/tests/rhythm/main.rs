//! The game and its commands, tried from outside. One program, so that it is linked once.
#![allow(
    clippy::disallowed_methods,
    reason = "the platform's maths is the reference"
)]

mod built_in;
mod commands;
mod corrected;
mod library;
mod mistakes;
mod own_songs;
mod pads_and_fingers;
mod playing;
mod rig;
mod saving;
mod settings;
mod traits;
#[cfg(all(feature = "window", target_os = "linux"))]
mod window;
