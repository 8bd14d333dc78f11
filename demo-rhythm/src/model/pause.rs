use wirework::prelude::*;

use wirework_host::Key;

use crate::keys::KeyInput;

/// Whether a play is running.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pause {
    Running,
    Paused,
    /// About to go on, in so many counts.
    Counting(u8),
}

/// Escape or turning to another window pauses. Escape or Enter goes on, after a count-in.
pub fn pause() -> Wire![KeyInput => Pause] {
    let pauses = |keys: &KeyInput| keys.pressed(Key::Escape) || keys.lost_focus();
    let resumes = |keys: &KeyInput| keys.pressed(Key::Escape) || keys.pressed(Key::Enter);
    let count_in = sequence([3, 2, 1].map(|count| (Pause::Counting(count), 0.5)));
    // Each stage lets its first step by, which has the key that ended the stage before.
    let paused = until_next(resumes) >> constant(Pause::Paused);
    let resumed = until_next(pauses) >> count_in.then(constant(Pause::Running));
    (until(pauses) >> constant(Pause::Running)).then(paused.then(resumed).forever())
}
