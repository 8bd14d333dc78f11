//! What goes into a play, and what comes out.

use smallvec::SmallVec;
use wirework::Time;

use crate::{NoteId, Pulse, Timed};

/// A button going down or coming up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Press {
    /// When.
    pub time: Time,
    /// Which, from 0 to 31. For lanes, it is the lane.
    pub button: u8,
    /// False for a release.
    pub down: bool,
}

impl Press {
    pub(crate) fn bit(button: u8) -> u32 {
        1_u32.checked_shl(button.into()).unwrap_or(0)
    }

    /// The buttons that are down after it, as bits.
    pub(crate) fn applied_to(self, down: u32) -> u32 {
        if self.down {
            down | Self::bit(self.button)
        } else {
            down & !Self::bit(self.button)
        }
    }
}

/// A step's presses, in order.
pub type Presses = SmallVec<[Press; 4]>;

/// The input of a play.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Moment {
    /// The song time at the end of the step.
    pub time: Time,
    /// The presses since the last step, in song time.
    pub presses: Presses,
}

impl Moment {
    /// A step with no presses.
    pub fn at(time: Time) -> Self {
        Self {
            time,
            presses: Presses::new(),
        }
    }
}

impl Timed for Moment {
    fn song_time(&self) -> Time {
        self.time
    }
}

/// The input of a judge. A play cuts each step into these, so a judge sees one thing at a time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Happening {
    /// Time has passed. Settle whatever falls due *before* this; a press may still come just then.
    Until(Time),
    /// A press, at the time of the last `Until`.
    Press(Press),
}

impl Timed for Happening {
    fn song_time(&self) -> Time {
        match *self {
            Self::Until(time) | Self::Press(Press { time, .. }) => time,
        }
    }
}

/// So that a note's rule can be told more than the happening, such as whether a button is down.
impl<T> From<(Happening, T)> for Happening {
    fn from((happening, _): (Happening, T)) -> Self {
        happening
    }
}

/// How near a hit was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Judgement {
    /// In the narrowest window.
    Perfect,
    /// In the middle one.
    Great,
    /// In the widest.
    Good,
}

impl Judgement {
    /// The judgement of a press that was so `late`, or early if that is negative. The `windows` are
    /// for a perfect, a great and a good hit, either side, and include their edges.
    pub fn of(late: Time, windows: [Time; 3]) -> Option<Self> {
        let rank = windows.iter().position(|window| late.abs() <= *window)?;
        Some([Self::Perfect, Self::Great, Self::Good][rank])
    }
}

/// Something that happened in a play.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Event {
    /// Its exact song time.
    pub time: Time,
    /// What it was.
    pub verdict: Verdict,
}

impl Event {
    /// The event.
    pub fn new(time: Time, verdict: Verdict) -> Self {
        Self { time, verdict }
    }
}

/// A step's events.
pub type Events = SmallVec<[Event; 2]>;

/// What an [`Event`] was.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Verdict {
    /// Life and score are given this first, for their starting values. It is in no step's events.
    Started,
    /// A note was hit or caught, this much late. Early is negative.
    Hit(NoteId, Judgement, Time),
    /// A note went by.
    Miss(NoteId),
    /// This button was pressed with no note near. It costs nothing.
    Ghost(u8),
    /// The note that was just hit must now be held.
    HoldStart(NoteId),
    /// A hold was kept to its end.
    Ok(NoteId),
    /// A hold was let go too early, or never begun.
    Ng(NoteId),
    /// A mine went off.
    Mine(NoteId),
    /// A small note was caught (true) or not. It counts for score, but not for combo or life.
    Minor(NoteId, bool),
    /// An extra was caught.
    Bonus(NoteId),
    /// The combo reached this multiple of 50.
    Combo(u32),
    /// A beat came.
    Beat(Pulse),
    /// Every note has been judged.
    Finished,
    /// Life ran out.
    Failed,
}
