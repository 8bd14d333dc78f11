//! Reading a score from text.

use std::ops::Range;
use std::str::FromStr;

use super::score::{Link, Mark, Note, Place};
use super::{Score, note};

/// What `!` multiplies a velocity by: 3 dB.
const ACCENT: f64 = 1.4;
/// The signs that change what is before them, and take a number.
const MODIFIERS: &str = "*@^:_+";
/// How many changes to notes a score may make, which bounds the time that it takes to read.
const MOST_CHANGES: usize = 16 * Score::MAX_STEPS;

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

impl FromStr for Score {
    type Err = ScoreError;

    fn from_str(text: &str) -> Result<Self, ScoreError> {
        let mut reader = Reader::default();
        for place in words(text) {
            reader
                .read(&text[place.clone()], &place)
                .map_err(|message| ScoreError { message, place })?;
        }
        let open = reader.chord.or(reader.groups.pop());
        let (message, place) = match (open, reader.link) {
            (Some((_, place)), _) => ("this bracket is never closed", place),
            (_, Some((_, place))) => (LINK, place),
            _ => return Ok(reader.score),
        };
        Err(ScoreError {
            message: message.into(),
            place,
        })
    }
}

const LINK: &str = "`>` and `~` stand between two single notes, as in `C4 > E4`";

#[derive(Default)]
struct Reader {
    score: Score,
    /// Where each open bracket is, in the score and in the text.
    groups: Vec<(Place, Range<usize>)>,
    chord: Option<(Place, Range<usize>)>,
    /// A link that waits for its second note.
    link: Option<(Link, Range<usize>)>,
    /// Where the item that was just read begins.
    item: Option<Place>,
    changes: usize,
}

impl Reader {
    fn read(&mut self, word: &str, place: &Range<usize>) -> Result<(), String> {
        let (here, item) = (self.score.end(), self.item.take());
        if word.starts_with(|sign| sign == '!' || MODIFIERS.contains(sign)) {
            self.item = item;
            return self.modify(word, item);
        }
        match (word, &self.chord) {
            ("|", _) => {}
            ("." | "-" | "[" | ")" | ">" | "~", None) if self.link.is_some() => {
                return Err(LINK.into());
            }
            (".", None) => self.finish_step(here),
            ("-", None) => {
                let notes = self.score.notes.iter_mut().rev();
                for note in notes.take_while(|note| note.ends_at(here.step)) {
                    note.steps += 1.0;
                }
                self.score.steps += 1.0;
            }
            ("[", None) => self.chord = Some((here, place.clone())),
            ("]", &Some((start, _))) => {
                self.chord = None;
                self.finish_step(start);
            }
            ("(", None) => self.groups.push((here, place.clone())),
            (")", None) => {
                let (start, _) = self.groups.pop().ok_or("this bracket was never opened")?;
                self.item = Some(start);
            }
            (">" | "~", None) => {
                let notes = self.score.notes.iter().rev().take(2);
                if notes.take_while(|note| note.ends_at(here.step)).count() != 1 {
                    return Err(LINK.into());
                }
                let link = if word == ">" {
                    Link::Slide
                } else {
                    Link::Legato
                };
                self.link = Some((link, place.clone()));
            }
            _ if setting_len(word).is_some() => self.score.marks.push((here.step, mark(word)?)),
            _ => self.note(word)?,
        }
        Ok(())
    }

    fn finish_step(&mut self, item: Place) {
        self.score.steps += 1.0;
        self.item = Some(item);
    }

    fn note(&mut self, word: &str) -> Result<(), String> {
        let name = if word.eq_ignore_ascii_case("x") {
            "A4"
        } else {
            word
        };
        let hz = note(name)
            .ok_or_else(|| format!("`{word}` is not a note, such as `C4`, `F#3`, `Bb2` or `x`"))?;
        let here = self.score.end();
        self.score.notes.push(Note {
            step: here.step,
            steps: 1.0,
            hz,
            velocity: 1.0,
            link: self.link.take().map(|(link, _)| link),
        });
        match self.chord {
            Some(_) => self.item = Some(here),
            None => self.finish_step(here),
        }
        Ok(())
    }

    fn modify(&mut self, word: &str, item: Option<Place>) -> Result<(), String> {
        let (sign, number) = word.split_at(1);
        let usage = match sign {
            "*" => "a repeat is written `(…)*4`",
            "!" => "an accent is written `C4!`",
            "@" => "a velocity is from 0 to 2, as in `C4@0.5`",
            "^" => "a transposition is of up to 120 semitones, as in `(…)^7` or `(…)^-12`",
            ":" => "a tuplet is written `(C4 D4 E4):2`, which fits it into 2 steps",
            "_" => "a length is in steps, as in `C4_0.5`",
            _ => "a note is made late by a number of steps, as in `C4+0.1`",
        };
        let item = item.ok_or(usage)?;
        let number = if sign == "!" {
            ACCENT
        } else {
            number.parse().map_err(|_| usage)?
        };
        let steps = self.score.steps - item.step;
        let longest = Score::MAX_STEPS as f64;
        let change: &dyn Fn(&mut Note) = match sign {
            "*" if number >= 1.0 && number.fract() == 0.0 && self.chord.is_none() => {
                return self.repeat(item, number);
            }
            "@" | "!" if (0.0..=2.0).contains(&number) => &|note| note.velocity *= number,
            "^" if number.abs() <= 120.0 => &|note| note.transpose(number),
            "_" if number > 0.0 && number <= longest => &|note| note.steps = number,
            "+" if (0.0..=longest).contains(&number) => &|note| note.step += number,
            ":" if number > 0.0 && steps > 0.0 => {
                self.score.steps = item.step + number;
                if self.score.steps > longest {
                    return Err(too_large());
                }
                for (step, _) in &mut self.score.marks[item.marks..] {
                    *step = item.step + (*step - item.step) * number / steps;
                }
                &|note| {
                    note.step = item.step + (note.step - item.step) * number / steps;
                    note.steps *= number / steps;
                }
            }
            _ => return Err(usage.into()),
        };
        self.score.notes[item.notes..].iter_mut().for_each(change);
        self.changes += self.score.size() - item.notes - item.marks;
        if self.changes > MOST_CHANGES {
            return Err(format!("this makes over {MOST_CHANGES} changes to notes"));
        }
        Ok(())
    }

    fn repeat(&mut self, item: Place, times: f64) -> Result<(), String> {
        let fits =
            |before: f64, all: f64| before + (all - before) * times <= Score::MAX_STEPS as f64;
        if !fits((item.notes + item.marks) as f64, self.score.size() as f64)
            || !fits(item.step, self.score.steps)
        {
            return Err(too_large());
        }
        self.score.repeat(item, times as usize);
        Ok(())
    }
}

fn too_large() -> String {
    format!("this makes over {} steps or notes", Score::MAX_STEPS)
}

fn mark(word: &str) -> Result<Mark, String> {
    let (name, number) = word.split_at(setting_len(word).unwrap_or_default());
    match (&*name.to_lowercase(), number.parse()) {
        ("bpm=", Ok(bpm @ 1.0..=10_000.0)) => Ok(Mark::Tempo(bpm)),
        ("bpm>", Ok(bpm @ 1.0..=10_000.0)) => Ok(Mark::TempoReached(bpm)),
        ("swing=", Ok(percent @ 10.0..=90.0)) => Ok(Mark::Swing(percent / 100.0)),
        ("swing=", _) => Err("swing is a percentage from 10 to 90: `swing=50` is straight, and `swing=66` is in triplets".into()),
        _ => Err("a tempo is from 1 to 10000, as in `bpm=140`".into()),
    }
}

/// The length of the name of a setting, if the text starts with one.
fn setting_len(text: &str) -> Option<usize> {
    let starts = |name: &&str| {
        text.get(..name.len())
            .is_some_and(|start| start.eq_ignore_ascii_case(name))
    };
    ["bpm=", "bpm>", "swing="]
        .into_iter()
        .find(starts)
        .map(str::len)
}

/// The length of the number that the text starts with. A point with no digit after it is a rest.
fn number_len(text: &str) -> usize {
    let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
    let sign = usize::from(text.starts_with(['-', '+']));
    let whole = sign + digits(&text[sign..]);
    match text[whole..].strip_prefix('.').map(digits) {
        Some(decimals @ 1..) => whole + 1 + decimals,
        _ => whole,
    }
}

/// Signs and hits stand alone, so `x..x` needs no spaces.
fn words(text: &str) -> impl Iterator<Item = Range<usize>> {
    let alone = |c: char| "|.-[]()xX!>~".contains(c);
    let mut end = 0;
    std::iter::from_fn(move || {
        let start = end + text[end..].find(|c: char| !c.is_whitespace())?;
        let rest = &text[start..];
        let modifier = rest.starts_with(|c| MODIFIERS.contains(c)).then_some(1);
        let len = match modifier.or(setting_len(rest)) {
            Some(name) => name + number_len(&rest[name..]),
            None if rest.starts_with(alone) => 1,
            None => rest
                .find(|c: char| alone(c) || MODIFIERS.contains(c) || c.is_whitespace())
                .unwrap_or(rest.len()),
        };
        end = start + len;
        Some(start..end)
    })
}
