//! Wick, a platformer, as one wire from keys to frames.
//!
//! `rules` is the game. `look` draws it and picks its sounds, `screens` puts menus around it, and
//! `progress` is what is saved. They are there to be read, and may change in any release.

mod content;
mod look;
#[doc(hidden)]
pub mod progress;
#[doc(hidden)]
pub mod recordings;
mod report;
#[doc(hidden)]
pub mod route;
#[doc(hidden)]
pub mod rules;
mod screens;

pub use content::{Content, LEVELS, assets, read_level, sounds};
pub use look::{SCREEN, picture};
pub use report::Report;
pub use screens::{game, ranked_game};
