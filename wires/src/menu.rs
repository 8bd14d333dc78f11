//! Menus that take keys, a pad, the pointer and touch alike.
//!
//! A [`list`] keeps the focus, and tells each [`Row`] what was done to it. A row is a button as it
//! is, and the input of a [`choice`], a [`slider`] or a [`text_line`]. A [`scrolling`] list may have
//! any number of rows, and change as it runs.
//!
//! ```
//! use wirework::{Rect, menu::*, prelude::*};
//!
//! let options = wire!(|keys: Input<Nav>| {
//!     let [volume, done] = step!(list(Rect::new(Vec2::ZERO, vec2(200.0, 40.0))), keys)?;
//!     let volume = step!(slider(0.5, 4), volume)?;
//!     done.chosen.then_some(volume)
//! });
//!
//! let press = |key| Input::default().then_holding([key]);
//! let steps = [Nav::Right, Nav::Down, Nav::Accept].map(press);
//! assert_eq!(options.trace(0.1, steps), [None, None, Some(0.75)]);
//! ```

mod list;
mod repeat;
mod row;
mod values;

pub use list::{Listing, Rows, list, scrolling};
pub use repeat::repeating;
pub use row::Row;
use serde::{Deserialize, Serialize};
pub use values::{choice, slider, text_line};

/// What a player can do in a menu. [`Input::map_actions`](crate::input::Input::map_actions) turns a
/// game's own actions into these.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Nav {
    /// To the row above.
    Up,
    /// To the row below.
    Down,
    /// Less, or the one before.
    Left,
    /// More, or the next.
    Right,
    /// Choose this row.
    Accept,
    /// Leave the menu. That is for the game to do.
    Back,
}
