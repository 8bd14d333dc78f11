use wirework::prelude::*;

use crate::Keys;

/// Whether a play is running.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pause {
    Running,
    Paused,
    /// About to go on, in so many counts.
    Counting(u8),
}

/// Escape or turning to another window pauses. Escape or Enter goes on, after a count-in.
pub fn pause() -> Wire![Keys => Pause] {
    let pauses = |keys: &Keys| keys.pressed("Escape") || keys.lost_focus();
    let resumes = |keys: &Keys| keys.pressed("Escape") || keys.pressed("Enter");
    let count_in = sequence([3, 2, 1].map(|count| (Pause::Counting(count), 0.5)));
    // Each stage lets its first step by, which has the key that ended the stage before.
    let paused = once().or(until(resumes)) >> constant(Pause::Paused);
    let resumed = once().or(until(pauses)) >> count_in.then(constant(Pause::Running));
    (until(pauses) >> constant(Pause::Running)).then(paused.then(resumed).forever())
}
