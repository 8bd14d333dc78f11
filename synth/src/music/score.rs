use std::ops::{Add, Mul};

/// Notes on a grid of steps, written as text.
///
/// | Text | Meaning |
/// |---|---|
/// | `C4`, `F#3`, `Bb2` | A note, for one step |
/// | `x` | A hit, for drums: the note A4 |
/// | `.` | A rest |
/// | `-` | Holds the note before for another step |
/// | `[C4 E4 G4]` | A chord |
/// | `(x . . .)` | A group |
/// | `\|` | Nothing; it marks a bar for the reader |
/// | `C4 > E4`, `C4 ~ E4` | One sound whose pitch slides, or jumps, for [`perform`](crate::prelude::perform) |
/// | `bpm=140`, `bpm>90` | The tempo from here on; the tempo that is gradually reached here |
/// | `swing=66` | From here on, the first step of each two takes this percentage of them |
///
/// These follow a note, a rest, a chord or a group, in any number:
///
/// | Text | Meaning |
/// |---|---|
/// | `*4` | So many times |
/// | `@0.5`, `!` | Multiplies the velocity, which starts at 1; an accent, which is `@1.4` |
/// | `^7`, `^-12` | Transposes by semitones |
/// | `:2` | Fits it into so many steps: `(C4 D4 E4):2` is a triplet |
/// | `_0.5` | Each note sounds for so many steps, and the next is not moved |
/// | `+0.1` | Each note is late by so many steps |
///
/// `a + b` is one score after another, and `a * 4` is a repeat.
///
/// ```
/// # use wirework_synth::prelude::*;
/// let verse: Score = "(C4! - . [E4 G4]@0.5)*2".parse().unwrap();
/// assert_eq!(verse.steps(), 8);
/// assert_eq!((verse.clone() * 2 + verse.transposed(5.0)).steps(), 24);
/// assert!("C4 H2".parse::<Score>().unwrap_err().to_string().contains("`H2`"));
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Score {
    /// In the order in which they were written.
    pub(super) notes: Vec<Note>,
    /// Each with its step.
    pub(super) marks: Vec<(f64, Mark)>,
    pub(super) steps: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Note {
    pub step: f64,
    pub steps: f64,
    pub hz: f64,
    pub velocity: f64,
    pub link: Option<Link>,
}

/// How a note goes on from the one that was written before it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Link {
    Slide,
    Legato,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Mark {
    Tempo(f64),
    TempoReached(f64),
    /// The first step's share of each two.
    Swing(f64),
}

/// A place in a score that is being made: how much came before it.
#[derive(Clone, Copy, Default)]
pub(super) struct Place {
    pub notes: usize,
    pub marks: usize,
    pub step: f64,
}

impl Note {
    pub fn transpose(&mut self, semitones: f64) {
        self.hz *= libm::exp2(semitones / 12.0);
    }

    /// Allows for the rounding of a tuplet's steps.
    pub fn ends_at(&self, step: f64) -> bool {
        (self.step + self.steps - step).abs() < 1e-7
    }
}

impl Score {
    /// The most steps, and the most notes, that text may make.
    pub const MAX_STEPS: usize = 1_000_000;

    /// Its length, rounded up.
    pub fn steps(&self) -> usize {
        self.steps.ceil() as usize
    }

    /// The same, higher by so many semitones.
    #[must_use]
    pub fn transposed(mut self, semitones: f64) -> Self {
        for note in &mut self.notes {
            note.transpose(semitones);
        }
        self
    }

    /// Both at once. That is how several tracks share one score of tempo marks.
    ///
    /// ```
    /// # use {wirework::prelude::*, wirework_synth::prelude::*};
    /// let tempo: Score = ". . bpm=60".parse().unwrap();
    /// let beats = "x x x".parse::<Score>().unwrap().with(&tempo);
    /// let clicks = pattern(120.0, 1.0, &beats, |_, _| noise() >> decay(0.01));
    /// assert_eq!(Render::new().measure(clicks).unwrap().length().as_secs(), 2.0);
    /// ```
    #[must_use]
    pub fn with(mut self, other: &Self) -> Self {
        self.put(other, 0.0);
        self
    }

    /// How many notes and marks it has.
    pub(crate) fn size(&self) -> usize {
        self.notes.len() + self.marks.len()
    }

    pub(crate) fn has_links(&self) -> bool {
        self.notes.iter().any(|note| note.link.is_some())
    }

    pub(super) fn end(&self) -> Place {
        Place {
            notes: self.notes.len(),
            marks: self.marks.len(),
            step: self.steps,
        }
    }

    /// Makes all that comes after a place happen so many times, from 1.
    pub(super) fn repeat(&mut self, from: Place, times: usize) {
        let (end, steps) = (self.end(), self.steps - from.step);
        for index in from.notes..from.notes + (end.notes - from.notes) * (times - 1) {
            self.notes.push(Note {
                step: self.notes[index].step + steps,
                ..self.notes[index]
            });
        }
        for index in from.marks..from.marks + (end.marks - from.marks) * (times - 1) {
            let (step, mark) = self.marks[index];
            self.marks.push((step + steps, mark));
        }
        self.steps += steps * (times - 1) as f64;
    }

    fn put(&mut self, other: &Self, at: f64) {
        self.notes.extend(other.notes.iter().map(|note| Note {
            step: note.step + at,
            ..*note
        }));
        let marks = other.marks.iter().map(|&(step, mark)| (step + at, mark));
        self.marks.extend(marks);
        self.steps = self.steps.max(at + other.steps);
    }
}

impl Add for Score {
    type Output = Self;

    fn add(mut self, next: Self) -> Self {
        self.put(&next, self.steps);
        self
    }
}

impl Mul<usize> for Score {
    type Output = Self;

    fn mul(mut self, times: usize) -> Self {
        if times == 0 {
            return Self::default();
        }
        self.repeat(Place::default(), times);
        self
    }
}
