//! A song as a patch: a pattern for each part, and one tempo map.

use std::collections::{BTreeMap, BTreeSet};

use super::{Note, Part, Song};
use crate::Patch;
use crate::import::decimal;

/// The grid of a score, and how finely lengths are kept.
#[derive(Clone, Copy)]
struct Grid {
    steps_per_beat: f64,
    steps_per_bar: f64,
    /// Enough to put a note within a quarter of a millisecond.
    decimals: usize,
    /// If there are only so many lengths to each doubling.
    lengths: Option<f64>,
}

impl Song {
    /// Each different pitch and length is a wire, so a long performance may need coarser lengths to
    /// fit a patch's limits. Its onsets always stay.
    pub fn patch(&self) -> Result<String, String> {
        let (steady, mut failure) = (self.at_one_tempo(), String::new());
        for (song, lengths) in [
            (self, None),
            (self, Some(6.0)),
            (&steady, Some(6.0)),
            (&steady, Some(1.0)),
        ] {
            let text = song.text(song.grid(lengths));
            match Patch::parse(&text) {
                Ok(_) if text.len() as u64 <= Patch::MAX_FILE_SIZE => return Ok(text),
                Ok(_) => failure = "its text is too long".into(),
                Err(error) => failure = error.message().into(),
            }
        }
        Err(format!(
            "this MIDI file is too large for a patch: {failure}"
        ))
    }

    /// The same sound, with its changes of tempo worked into the notes.
    fn at_one_tempo(&self) -> Self {
        const BPM: f64 = 120.0;
        let mut starts = vec![0.0];
        for (&(from, bpm), &(to, _)) in self.tempos.iter().zip(&self.tempos[1..]) {
            starts.push(starts[starts.len() - 1] + (to - from) * BPM / bpm);
        }
        let moved = |beat: f64| {
            let index = self.tempos.partition_point(|&(from, _)| from <= beat) - 1;
            let (from, bpm) = self.tempos[index];
            starts[index] + (beat - from) * BPM / bpm
        };
        let notes = self.notes.iter().map(|note| Note {
            start: moved(note.start),
            end: moved(note.end),
            ..*note
        });
        Self {
            tempos: vec![(0.0, BPM)],
            track_names: self.track_names.clone(),
            notes: notes.collect(),
            ..*self
        }
    }

    /// The coarsest grid that nine notes in ten are on, or else sixteenths.
    fn grid(&self, lengths: Option<f64>) -> Grid {
        let fits = |steps: &f64| {
            let on_grid = self
                .notes
                .iter()
                .filter(|note| (note.start * steps - (note.start * steps).round()).abs() < 1e-6);
            on_grid.count() * 10 >= self.notes.len() * 9
        };
        let steps_per_beat = [2.0, 4.0, 3.0, 6.0, 8.0, 12.0]
            .into_iter()
            .find(fits)
            .unwrap_or(4.0);
        let slowest = self
            .tempos
            .iter()
            .fold(f64::MAX, |slowest, &(_, bpm)| slowest.min(bpm));
        Grid {
            steps_per_beat,
            steps_per_bar: self.beats_per_bar.unwrap_or(4.0) * steps_per_beat,
            decimals: if slowest * steps_per_beat >= 120.0 {
                3
            } else {
                5
            },
            lengths,
        }
    }

    fn text(&self, grid: Grid) -> String {
        let mut parts = BTreeMap::<Part, Vec<&Note>>::new();
        for note in &self.notes {
            parts.entry(note.part).or_default().push(note);
        }
        let mut text = String::from("// Imported from MIDI.\n");
        if self.has_bends {
            text += "// Its pitch bends are left out.\n";
        }
        if grid.lengths.is_some() {
            text += "// The lengths of its notes are rounded, to fit the limits of a patch.\n";
        }
        text += &format!("let bpm = {};\n", decimal(self.tempos[0].1, 6));
        let tempo = if self.tempos.len() > 1 {
            text += &format!("let tempo = \"{}\";\n", self.tempo_map(grid));
            ".with(tempo)"
        } else {
            ""
        };
        text += "\n";
        for instrument in parts
            .keys()
            .map(|&(.., instrument)| instrument)
            .collect::<BTreeSet<_>>()
        {
            text += &format!("let {} = {};\n", instrument.name, instrument.function);
        }

        let mut names = Vec::new();
        for (part @ (.., instrument), notes) in &parts {
            names.push(format!("{}_{}", self.name(part), names.len() + 1));
            let loudest = notes
                .iter()
                .fold(1e-3_f64, |loudest, note| loudest.max(note.gain()));
            let pan = if notes[0].pan == 0.0 {
                String::new()
            } else {
                format!(" >> pan({})", decimal(notes[0].pan, 2))
            };
            text += &format!(
                "\nlet {} = pattern(bpm, {}, \"\n{}\n\"{tempo}, {}) * {}{pan};\n",
                names[names.len() - 1],
                grid.steps_per_beat,
                grid.score(notes, loudest),
                instrument.name,
                decimal(loudest, 3),
            );
        }
        let gain = decimal((1.0 / self.most_at_once()).clamp(0.03, 0.5), 2);
        text + &format!("\nmix([{}]) * {gain} >> limit(0.95)\n", names.join(", "))
    }

    fn tempo_map(&self, grid: Grid) -> String {
        let step = |beat: f64| (beat * grid.steps_per_beat * 1e6).round() / 1e6;
        let changes = self
            .tempos
            .iter()
            .zip(&self.tempos[1..])
            .map(|(&(from, _), &(to, bpm))| {
                format!(
                    ".:{} bpm={}",
                    decimal(step(to) - step(from), 6),
                    decimal(bpm, 6)
                )
            });
        let changes: Vec<_> = changes.collect();
        changes
            .chunks(4)
            .map(|line| line.join(" "))
            .collect::<Vec<_>>()
            .join("\n    ")
    }

    /// The track's own name, as far as a patch can spell it.
    fn name(&self, (track, _, instrument): &Part) -> String {
        let written = self
            .track_names
            .get(track)
            .filter(|_| instrument.has_length)
            .map_or("", String::as_str);
        let words = written
            .split(|c: char| !c.is_ascii_alphanumeric())
            .filter(|word| !word.is_empty());
        let name: String = words
            .collect::<Vec<_>>()
            .join("_")
            .to_lowercase()
            .chars()
            .take(32)
            .collect();
        if name.starts_with(char::is_alphabetic) {
            name
        } else {
            instrument.name.into()
        }
    }

    /// The greatest sum of the gains of notes that sound together.
    fn most_at_once(&self) -> f64 {
        let changes = self.notes.iter().flat_map(|note| {
            [
                (note.start, note.gain()),
                (note.end.max(note.start + 0.1), -note.gain()),
            ]
        });
        let mut changes: Vec<_> = changes.collect();
        changes.sort_by(|a, b| a.0.total_cmp(&b.0));
        let sums = changes.iter().scan(0.0, |sum, (_, change)| {
            *sum += change;
            Some(*sum)
        });
        sums.fold(0.0, f64::max)
    }
}

impl Grid {
    /// The step that a note is written on, and how late it is after that.
    fn place(self, note: &Note) -> (u64, f64) {
        let place = note.start * self.steps_per_beat;
        let step = (place + 1e-6).floor();
        (step as u64, (place - step).max(0.0))
    }

    fn length(self, note: &Note) -> f64 {
        let steps = ((note.end - note.start) * self.steps_per_beat).max(0.01);
        match self.lengths {
            _ if !note.part.2.has_length => 1.0,
            Some(lengths) => libm::exp2((libm::log2(steps) * lengths).round() / lengths),
            None => (steps * 100.0).round() / 100.0,
        }
    }

    fn score(self, notes: &[&Note], loudest: f64) -> String {
        let chords: Vec<_> = notes
            .chunk_by(|a, b| self.place(a).0 == self.place(b).0)
            .collect();
        let (mut text, mut line, mut written) = (String::new(), String::from("   "), 0);
        for (index, chord) in chords.iter().enumerate() {
            let (step, late) = self.place(chord[0]);
            line += &match step - written {
                rests @ ..=4 => " .".repeat(rests as usize),
                rests => format!(" .:{rests}"),
            };
            let bar = |step: u64| (step as f64 / self.steps_per_bar) as u64;
            if index > 0 && bar(step) > bar(self.place(chords[index - 1][0]).0) {
                line += if step as f64 % self.steps_per_bar == 0.0 {
                    " |"
                } else {
                    ""
                };
                if line.len() > 60 {
                    text += &(std::mem::replace(&mut line, "   ".into()) + "\n");
                }
            }
            // Holds read best, where they say the same as a length.
            let length = self.length(chord[0]);
            let room = chords
                .get(index + 1)
                .map_or(8, |next| self.place(next[0]).0 - step)
                .min(8);
            let is_plain = |note: &&Note| self.length(note) == length && self.place(note).1 == late;
            let holds = late == 0.0
                && length.fract() == 0.0
                && length <= room as f64
                && chord.iter().all(is_plain);
            let words: Vec<_> = chord
                .iter()
                .map(|note| self.word(note, loudest, holds))
                .collect();
            line += &match &words[..] {
                [only] => format!(" {only}"),
                _ => format!(" [{}]", words.join(" ")),
            };
            let steps = if holds { length as u64 } else { 1 };
            line += &" -".repeat(steps as usize - 1);
            written = step + steps;
        }
        text + &line
    }

    fn word(self, note: &Note, loudest: f64, is_held: bool) -> String {
        const NAMES: [&str; 12] = [
            "C", "C#", "D", "D#", "E", "F", "F#", "G", "G#", "A", "A#", "B",
        ];
        let name = NAMES[usize::from(note.key % 12)];
        let mut word = match note.key / 12 {
            _ if !note.part.2.has_pitch => "x".into(),
            0 => format!("{name}0^-12"),
            octave => format!("{name}{}", octave - 1),
        };
        let length = if is_held { 1.0 } else { self.length(note) };
        for (sign, number, usual) in [
            ('_', decimal(length, 2), "1"),
            ('+', decimal(self.place(note).1, self.decimals), "0"),
            ('@', decimal(note.gain() / loudest, 2), "1"),
        ] {
            if number != usual {
                word += &format!("{sign}{number}");
            }
        }
        word
    }
}
