//! Rhythm games as wires. Nothing here touches a device.
//!
//! A [`Song`] holds charts, each with a [`Ruleset`]. [`stage`] plays one from a game's keys, on a
//! clock that is locked to the music. It is made of wires that also work alone: [`song_clock`],
//! and a [`Play`] with its judge, life and score.
//!
//! ```
//! use wirework::prelude::*;
//! use wirework_rhythm::prelude::*;
//!
//! let text = r#"
//!     title = "Two notes"
//!     bpm = 120
//!     [[charts]]
//!     lanes = 4
//!     notes = [{ beat = 0, lane = 0 }, { beat = 1.5, lane = 3, hold = 2 }]
//! "#;
//! let song = Song::parse("two.toml", text)?;
//! let Mode::Lanes(lanes) = &song.charts[0].mode else { unreachable!() };
//!
//! let song_time = time().map(Time::from_secs);
//! let game = song_time >> autoplayer(lanes, Skill::default()) >> Play::new(lanes).wire();
//! let end = game.trace(0.25, [(); 10]).pop().flatten().unwrap();
//! assert_eq!((end.outcome, end.tally.score), (Some(Outcome::Finished), 1_000_000));
//! # Ok::<(), wirework_rhythm::SongError>(())
//! ```

mod calibration;
pub mod catch;
mod chart;
mod clock;
pub mod lanes;
pub mod library;
mod meter;
mod play;
mod ramps;
pub mod rules;
mod scroll;
mod seeded;
mod song;
mod stage;
mod tempo;
mod timed;
mod units;

pub use calibration::{Calibration, calibration};
pub use chart::{Chart, Edit, EditError, Group, Note, NoteId, Placed};
pub use clock::{Heard, song_clock};
pub use meter::{Meter, Pulse, beats};
pub use play::{
    Counts, Event, Events, Grade, Happening, Judgement, LifeRules, Moment, Outcome, Play,
    PlayState, Press, Presses, Recording, RecordingError, Ruleset, Scoring, Shown, Skill, Tally,
    Verdict, autoplayer, life, replayed, score,
};
pub use scroll::{ScrollChange, ScrollTrack};
pub use song::{Difficulty, Mode, Song, SongError, Superseded};
pub use stage::{Controls, Order, Phase, Stage, stage};
pub use tempo::{Tempo, TempoChange, TempoError};
pub use timed::{OnSongTime, Timed};
pub use toml;
pub use units::{Beat, Bpm, Place, Scroll};
pub use wirework::smallvec;

/// What a rhythm game needs. Use it beside `wirework::prelude`.
pub mod prelude {
    #[doc(no_inline)]
    pub use wirework::music::Transport;

    #[doc(no_inline)]
    pub use crate::{
        Beat, Bpm, Chart, Controls, Grade, Judgement, Mode, Moment, Note, OnSongTime, Order,
        Outcome, Phase, Place, Play, PlayState, Press, Ruleset, Skill, Song, Stage, Tally, Tempo,
        Verdict, autoplayer, beats, calibration, catch::Catch, lanes::Lanes, replayed, song_clock,
        stage,
    };
}

#[cfg(doctest)]
#[doc = include_str!("../../docs/rhythm.md")]
struct Manual;
