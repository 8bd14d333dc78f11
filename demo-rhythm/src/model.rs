//! What the screens know, and hand to `look` to be drawn.

mod context;
mod cursor;
mod display;
mod hint;
mod pause;
mod pick;
mod results;
mod take;

pub use context::{Context, leaves, pressed};
pub use cursor::Cursor;
pub use display::{Display, display};
pub use hint::{Button, Hint, with_buttons};
pub use pause::{Pause, PauseWish, pause, sound_lost};
pub use pick::Pick;
pub use results::{Results, offsets};
pub use take::{Style, Take};

/// What the player taps along with. The other is left out, so that it cannot lead them.
#[derive(Clone, Copy, PartialEq)]
pub enum Sense {
    Hearing,
    Sight,
}
