//! A stored way through each built-in level.
//!
//! A route has a letter for each [`BEAT`]: `l`, `r` or `.` for the way to go, as a capital or `^`
//! while Jump is held, or `v` to drop. The `find_route` example writes them.

use crate::LEVELS;
use crate::rules::Action::{self, Down, Jump, Left, Right};
use crate::rules::Keys;

/// The steps that a letter lasts for: a tenth of a second.
pub const BEAT: usize = 12;

const ROUTES: [&str; LEVELS] = [
    include_str!("../routes/1.txt"),
    include_str!("../routes/2.txt"),
    include_str!("../routes/3.txt"),
];

/// What a letter holds.
pub fn actions(letter: char) -> &'static [Action] {
    match letter {
        'l' => &[Left],
        'r' => &[Right],
        'L' => &[Left, Jump],
        'R' => &[Right, Jump],
        '^' => &[Jump],
        'v' => &[Down, Jump],
        _ => &[],
    }
}

/// Each step's keys for a level, counted from 1, and then no keys for ever.
pub fn keys(level: usize) -> impl Iterator<Item = Keys> {
    let route = ROUTES.get(level.wrapping_sub(1)).unwrap_or(&"");
    let letters = route
        .split_whitespace()
        .flat_map(str::chars)
        .chain(std::iter::repeat('.'));
    letters
        .flat_map(|letter| [letter; BEAT])
        .scan(Keys::default(), |keys, letter| {
            *keys = keys.then_holding(actions(letter).iter().copied());
            Some(keys.clone())
        })
}
