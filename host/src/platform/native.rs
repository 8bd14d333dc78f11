//! A desktop: winit, pixels, cpal, threads and the file system.

#[cfg(all(feature = "window", feature = "inspect"))]
pub mod dev;
#[cfg(feature = "driver")]
mod driver;
#[cfg(feature = "window")]
mod dropped;
#[cfg(feature = "window")]
mod events;
#[cfg(feature = "system-fonts")]
pub mod fonts;
#[cfg(feature = "window")]
mod game_thread;
#[cfg(feature = "gamepad")]
mod gamepads;
#[cfg(feature = "ranking")]
pub mod http;
#[cfg(feature = "driver")]
mod live;
#[cfg(feature = "window")]
mod recording_file;
#[cfg(feature = "driver")]
mod reload;
#[cfg(feature = "window")]
mod screen;
#[cfg(feature = "window")]
mod signals;
#[cfg(feature = "driver")]
mod sources;
pub mod store;

use std::fmt::Display;
use std::io::{self, Write};

#[cfg(feature = "driver")]
pub use {driver::Driver, sources::Sources};
#[cfg(feature = "window")]
pub use {events::run, recording_file::RecordingFile};

pub fn warn(message: impl Display) {
    writeln!(io::stderr(), "warning: {message}").ok();
}

#[cfg(feature = "window")]
pub fn fresh_seed() -> u64 {
    std::hash::BuildHasher::hash_one(&std::hash::RandomState::new(), ())
}
