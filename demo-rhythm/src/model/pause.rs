use wirework::music::Playhead;
use wirework::prelude::*;

/// A device that has been given no sound for the first of these, for all of the second, has stopped.
/// That is sooner than the mixer goes on without it.
const DRY: f64 = 0.1;
const PATIENCE: f64 = 0.4;

/// Whether a play is running.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pause {
    Running,
    Paused,
    /// About to go on, in so many counts.
    Counting(u8),
}

/// What is asked of a [`pause`] on one step.
#[derive(Clone, Copy)]
pub struct PauseWish {
    pub stop: bool,
    pub go_on: bool,
}

/// It goes on after a count-in.
pub fn pause() -> Wire![PauseWish => Pause] {
    let (pauses, resumes) = (|wish: &PauseWish| wish.stop, |wish: &PauseWish| wish.go_on);
    let count_in = sequence([3, 2, 1].map(|count| (Pause::Counting(count), 0.5)));
    // Each stage lets its first step by, which has the key that ended the stage before.
    let paused = until_next(resumes) >> constant(Pause::Paused);
    let resumed = until_next(pauses) >> count_in.then(constant(Pause::Running));
    (until(pauses) >> constant(Pause::Running)).then(paused.then(resumed).forever())
}

/// Produces while the sound device stands still, and when one that was heard is lost.
pub fn sound_lost() -> Wire![Option<Playhead> => ()] {
    let is_dry = |playhead: &Playhead| {
        let given_until = playhead.heard_at + (playhead.sound.end - playhead.sound.start);
        !playhead.sound.is_empty() && (playhead.now - given_until).as_secs() > DRY
    };
    wire!(|dt, playhead: Option<Playhead>| {
        let playhead = playhead?;
        let dry_for = state!(Time::ZERO);
        *dry_for = if is_dry(&playhead) {
            *dry_for + dt
        } else {
            Time::ZERO
        };
        let is_heard = playhead.audible && !playhead.sound.is_empty();
        let was_heard = std::mem::replace(state!(false), is_heard);
        (dry_for.as_secs() > PATIENCE || (was_heard && !playhead.audible)).then_some(())
    })
}
