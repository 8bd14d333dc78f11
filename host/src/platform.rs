//! All that touches a thread, a file, a clock or a device. The rest of the host is pure, so
//! another platform replaces only this.

#[cfg(feature = "window")]
mod band;
#[cfg(feature = "window")]
mod events;
pub mod files;
#[cfg(feature = "window")]
mod game_thread;
#[cfg(feature = "window")]
mod reload;
#[cfg(feature = "window")]
mod screen;
#[cfg(feature = "window")]
mod window;

use std::fmt::Display;
use std::io::{self, Write};

#[cfg(feature = "window")]
pub use window::{Button, Key, MouseButton, Window, WindowError};

pub fn warn(message: impl Display) {
    writeln!(io::stderr(), "warning: {message}").ok();
}
