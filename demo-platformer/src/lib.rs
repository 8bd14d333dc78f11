//! Wick, a platformer, as one wire from keys to frames.
//!
//! [`rules`] is the game. `look` draws it and picks its sounds, `screens` puts menus around it, and
//! [`progress`] is what is saved.

mod content;
mod look;
pub mod progress;
pub mod recordings;
mod report;
pub mod route;
pub mod rules;
mod screens;

pub use content::{Content, LEVELS, assets, read_level, sounds};
pub use look::{SCREEN, picture};
pub use report::Report;
pub use screens::{game, ranked_game};
