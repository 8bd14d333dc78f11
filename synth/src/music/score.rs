use std::ops::Range;
use std::str::FromStr;

use super::note;

/// Notes on a grid of equal steps, written as text.
///
/// | Text | Meaning |
/// |---|---|
/// | `C4`, `F#3`, `Bb2` | A note, for one step |
/// | `x` | A hit, for drums: the note A4 |
/// | `.` | A rest |
/// | `-` | Holds the note before for another step |
/// | `[C4 E4 G4]` | A chord |
/// | `(x . . .)*4` | A group, so many times |
/// | `\|` | Nothing; it marks a bar for the reader |
///
/// ```
/// # use wirework_synth::prelude::*;
/// let score: Score = "(C4 - . [E4 G4])*2".parse().unwrap();
/// assert_eq!(score.steps(), 8);
/// assert!("C4 H2".parse::<Score>().unwrap_err().to_string().contains("`H2`"));
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Score {
    /// In order of their first steps.
    pub(super) notes: Vec<Note>,
    steps: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Note {
    pub step: usize,
    pub steps: usize,
    pub hz: f64,
}

/// A mistake in a [`Score`]'s text.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct ScoreError {
    message: String,
    place: Range<usize>,
}

impl ScoreError {
    /// Where it is, in bytes.
    pub fn span(&self) -> Range<usize> {
        self.place.clone()
    }
}

impl Score {
    /// The most steps, and the most notes.
    pub const MAX_STEPS: usize = 1_000_000;

    /// Its length.
    pub fn steps(&self) -> usize {
        self.steps
    }

    pub(crate) fn note_count(&self) -> usize {
        self.notes.len()
    }

    /// Each different pitch and length, and how many notes have it.
    pub(crate) fn sounds(&self) -> impl Iterator<Item = ((f64, usize), usize)> {
        let mut counts = std::collections::BTreeMap::new();
        self.notes
            .iter()
            .for_each(|note| *counts.entry((note.hz.to_bits(), note.steps)).or_insert(0) += 1);
        counts
            .into_iter()
            .map(|((hz, steps), count)| ((f64::from_bits(hz), steps), count))
    }

    /// Repeats all that came after so many notes and steps.
    fn repeat(&mut self, (first_note, first_step): (usize, usize), times: usize) -> Option<()> {
        let (notes, steps) = (self.notes.len() - first_note, self.steps - first_step);
        let fits = |before: usize, each: usize| {
            each.checked_mul(times)
                .is_some_and(|all| all <= Self::MAX_STEPS.saturating_sub(before))
        };
        (fits(first_note, notes) && fits(first_step, steps)).then_some(())?;
        for index in first_note..first_note + notes * (times - 1) {
            self.notes.push(Note {
                step: self.notes[index].step + steps,
                ..self.notes[index]
            });
        }
        self.steps += steps * (times - 1);
        Some(())
    }
}

impl FromStr for Score {
    type Err = ScoreError;

    fn from_str(text: &str) -> Result<Self, ScoreError> {
        let (mut score, mut groups, mut chord, mut closed) =
            (Self::default(), Vec::new(), None, None);
        for place in words(text) {
            let word = &text[place.clone()];
            let error = |message: String| ScoreError {
                message,
                place: place.clone(),
            };
            let just_closed = closed.take();
            match (word, &chord) {
                ("|", _) => {}
                (".", None) => score.steps += 1,
                ("-", None) => {
                    let sounding = score
                        .notes
                        .iter_mut()
                        .rev()
                        .take_while(|note| note.step + note.steps == score.steps);
                    sounding.for_each(|note| note.steps += 1);
                    score.steps += 1;
                }
                ("[", None) => chord = Some(place.clone()),
                ("]", Some(_)) => (chord, score.steps) = (None, score.steps + 1),
                ("(", None) => groups.push(((score.notes.len(), score.steps), place.clone())),
                (")", None) => {
                    closed = Some(
                        groups
                            .pop()
                            .ok_or_else(|| error("this bracket was never opened".into()))?
                            .0,
                    )
                }
                (_, None) if word.starts_with('*') => {
                    let times = word[1..].parse().ok().filter(|&times| times > 0);
                    let (group, times) = just_closed
                        .zip(times)
                        .ok_or_else(|| error("a repeat is written `(…)*4`".into()))?;
                    score.repeat(group, times).ok_or_else(|| {
                        error(format!(
                            "this makes over {} steps or notes",
                            Self::MAX_STEPS
                        ))
                    })?;
                }
                _ => {
                    let hz = note(if word.eq_ignore_ascii_case("x") {
                        "A4"
                    } else {
                        word
                    });
                    let hz = hz.ok_or_else(|| {
                        error(format!(
                            "`{word}` is not a note, such as `C4`, `F#3`, `Bb2` or `x`"
                        ))
                    })?;
                    score.notes.push(Note {
                        step: score.steps,
                        steps: 1,
                        hz,
                    });
                    score.steps += usize::from(chord.is_none());
                }
            }
        }
        match chord.or(groups.pop().map(|(_, place)| place)) {
            Some(place) => Err(ScoreError {
                message: "this bracket is never closed".into(),
                place,
            }),
            None => Ok(score),
        }
    }
}

/// Marks and hits stand alone, so `x..x` needs no spaces.
fn words(text: &str) -> impl Iterator<Item = Range<usize>> {
    let alone = |c: char| "|.-[]()xX".contains(c);
    let mut end = 0;
    std::iter::from_fn(move || {
        let start = end + text[end..].find(|c: char| !c.is_whitespace())?;
        let rest = &text[start..];
        let len = if rest.starts_with(alone) {
            1
        } else {
            rest.find(|c: char| alone(c) || c.is_whitespace())
                .unwrap_or(rest.len())
        };
        end = start + len;
        Some(start..end)
    })
}
