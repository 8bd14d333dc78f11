//! Notes, and playing them in time.

mod clock;
mod kept;
mod notation;
pub mod notes;
mod pitch;
mod schedule;
mod score;
mod sequencer;
mod voice;

pub use notation::ScoreError;
pub use pitch::Pitch;
pub use schedule::{Schedule, Tone};
pub use score::Score;
pub use sequencer::{MOST_OVERLAPS, Notes, Sequencer, pattern, perform, play};

/// The frequency of a note's name, such as `A4` (440), `C#3` or `Eb5`, in equal temperament.
///
/// ```
/// # use wirework_synth::prelude::*;
/// assert_eq!([note("A4"), note("a3"), note("H4")], [Some(440.0), Some(220.0), None]);
/// assert_eq!(note("C#4"), note("Db4"));
/// ```
pub fn note(name: &str) -> Option<f64> {
    let mut rest = name.chars();
    let letter = "C D EF G A B".find(
        rest.next()
            .filter(char::is_ascii_alphabetic)?
            .to_ascii_uppercase(),
    )? as i32;
    let (shift, octave) = match rest.as_str().chars().collect::<Vec<_>>()[..] {
        [octave] => (0, octave),
        ['#' | '♯', octave] => (1, octave),
        ['b' | 'B' | '♭', octave] => (-1, octave),
        _ => return None,
    };
    let from_a4 = 12 * (octave.to_digit(10)? as i32 - 4) + letter + shift - 9;
    Some(440.0 * libm::exp2(f64::from(from_a4) / 12.0))
}

/// The gain of so many decibels.
///
/// ```
/// # use wirework_synth::prelude::*;
/// assert!((db(-20.0) - 0.1).abs() < 1e-12);
/// ```
pub fn db(decibels: f64) -> f64 {
    libm::exp10(decibels / 20.0)
}
