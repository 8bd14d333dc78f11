//! What a platform drives: a game that is played alone, or one over a network.

#[cfg(feature = "rollback")]
mod online;
#[cfg(all(feature = "window", not(target_family = "wasm")))]
mod recorded;
mod solo;

use std::ops::ControlFlow;

#[cfg(feature = "rollback")]
pub use online::Online;
#[cfg(all(feature = "window", not(target_family = "wasm")))]
pub use recorded::Recorded;
pub use solo::Solo;
use wirework::Time;
use wirework::glam::Vec2;
use wirework::input::Raw;
use wirework::music::Playhead;
use wirework::task::Replies;

use crate::{Button, Frame, STEP, WindowError};

/// The times to [advance](Game::advance) a game to as it closes, letting its jobs finish after each.
/// The last input may take some steps to become a request, and a save may wait on the one before.
pub fn closing_times(now: Time) -> impl Iterator<Item = Time> {
    (1..=8).map(move |steps| now + STEP * steps)
}

/// Times are from the game's start.
pub trait Game: Send {
    fn push(&mut self, at: Time, event: Raw<Button>);

    /// Takes the steps that are due, and breaks once the game has ended.
    fn advance(
        &mut self,
        now: Time,
        services: &mut dyn Services,
    ) -> ControlFlow<Result<(), WindowError>>;

    /// What to draw, in a game of this size.
    fn frame(&mut self, now: Time, size: Vec2) -> Option<Frame>;

    /// Leaves what the game's next build needs, to come back to this moment.
    #[cfg(all(feature = "inspect", feature = "window", not(target_family = "wasm")))]
    fn leave(&mut self) {}
}

/// What a platform does for a game's steps.
pub trait Services {
    fn playhead(&mut self) -> Option<Playhead>;

    fn replies(&mut self) -> Replies;

    /// Plays the cues and music, and starts the jobs, of a step that ends at `time`.
    fn perform(&mut self, step: u64, time: Time, frame: &Frame);

    /// Mends the sound of steps that were taken again.
    #[cfg(feature = "rollback")]
    fn correct(&mut self, redone: &[(u64, &[crate::Cue])]);

    /// Stops the music where it is, until the next step asks for it.
    #[cfg(feature = "inspect")]
    fn hold(&mut self);
}
