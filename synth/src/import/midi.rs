//! A MIDI file, as notes with their starts and ends.

mod events;
mod instruments;
mod writing;

use std::collections::{BTreeMap, VecDeque};

use midly::{Header, MetaMessage, MidiMessage, Timing, TrackEventKind};

use self::instruments::Instrument;

const MOST_NOTES: usize = 200_000;
const DRUM_CHANNEL: usize = 9;

pub fn patch(file: &[u8]) -> Result<String, String> {
    let (header, events) =
        events::read(file).map_err(|cause| format!("this MIDI file is damaged: {cause}"))?;
    Song::read(header, events)?.patch()
}

/// Times are in beats.
#[derive(Default)]
struct Song {
    /// From each beat on, the beats in a minute. The first is at 0.
    tempos: Vec<(f64, f64)>,
    beats_per_bar: Option<f64>,
    track_names: BTreeMap<usize, String>,
    notes: Vec<Note>,
    has_bends: bool,
}

struct Note {
    part: Part,
    start: f64,
    end: f64,
    key: u8,
    velocity: f64,
    /// The most that its channel's comes to while its key is down, since a swell may start at 0.
    volume: f64,
    pan: f64,
}

impl Note {
    /// From 0 to 1.
    fn gain(&self) -> f64 {
        self.velocity * self.volume
    }
}

/// The notes that make one pattern: a track's number, a channel's, and what plays them.
type Part = (usize, usize, Instrument);

#[derive(Clone, Default)]
struct Channel {
    program: u8,
    controls: BTreeMap<u8, u8>,
    /// For each key, the notes that hold it down, oldest first.
    down: BTreeMap<u8, VecDeque<usize>>,
    /// For each key, those that only the pedal holds.
    held: BTreeMap<u8, Vec<usize>>,
}

const VOLUME: u8 = 7;
const PAN: u8 = 10;
const EXPRESSION: u8 = 11;
const PEDAL: u8 = 64;

impl Channel {
    fn volume(&self) -> f64 {
        self.control(VOLUME, 100) * self.control(EXPRESSION, 127) / (127.0 * 127.0)
    }

    fn control(&self, number: u8, unset: u8) -> f64 {
        self.controls.get(&number).copied().unwrap_or(unset).into()
    }
}

impl Song {
    fn read(header: Header, events: Vec<events::Event>) -> Result<Self, String> {
        let (ticks_per_beat, has_tempo) = match header.timing {
            Timing::Metrical(ticks) => (f64::from(ticks.as_int()), true),
            // Film time is read as 120 beats a minute.
            Timing::Timecode(frames, ticks) => {
                (f64::from(frames.as_f32()) * f64::from(ticks) / 2.0, false)
            }
        };
        if ticks_per_beat == 0.0 {
            return Err("this MIDI file is damaged: its beats have no ticks".into());
        }
        let last = events
            .last()
            .map_or(0.0, |&(tick, ..)| tick as f64 / ticks_per_beat);
        let (mut song, mut channels) = (
            Self {
                tempos: vec![(0.0, 120.0)],
                ..Self::default()
            },
            vec![Channel::default(); 16],
        );
        for (tick, track, event) in events {
            let beat = tick as f64 / ticks_per_beat;
            match event {
                TrackEventKind::Midi { channel, message } => {
                    let number = usize::from(channel.as_int());
                    song.play(
                        &mut channels[number],
                        (track, number),
                        message,
                        [beat, last],
                    );
                }
                TrackEventKind::Meta(MetaMessage::Tempo(microseconds)) if has_tempo => {
                    let bpm = 60e6 / f64::from(microseconds.as_int().max(1));
                    song.tempos.pop_if(|(since, _)| *since == beat);
                    song.tempos.push((beat, bpm));
                }
                TrackEventKind::Meta(MetaMessage::TimeSignature(count @ 1.., unit @ ..=6, ..)) => {
                    song.beats_per_bar
                        .get_or_insert(4.0 * f64::from(count) / f64::from(1 << unit));
                }
                TrackEventKind::Meta(MetaMessage::TrackName(name)) => {
                    song.track_names
                        .entry(track)
                        .or_insert(String::from_utf8_lossy(name).into());
                }
                _ => {}
            }
            if song.notes.len() > MOST_NOTES {
                return Err(format!("a MIDI file may have up to {MOST_NOTES} notes"));
            }
        }
        song.tempos.dedup_by_key(|&mut (_, bpm)| bpm);
        if song.notes.is_empty() {
            return Err("this MIDI file has no notes".into());
        }
        Ok(song)
    }

    /// A note that is never let go lasts until `last`.
    fn play(
        &mut self,
        channel: &mut Channel,
        (track, number): (usize, usize),
        message: MidiMessage,
        [beat, last]: [f64; 2],
    ) {
        let mut ending = Vec::new();
        match message {
            MidiMessage::NoteOn { key, vel } if vel > 0 => {
                let key = key.as_int();
                ending.extend(channel.held.remove(&key).unwrap_or_default());
                channel
                    .down
                    .entry(key)
                    .or_default()
                    .push_back(self.notes.len());
                let instrument = match number {
                    DRUM_CHANNEL => Instrument::of_drum(key),
                    _ => Instrument::of_program(channel.program),
                };
                self.notes.push(Note {
                    part: (track, number, instrument),
                    start: beat,
                    end: last,
                    key,
                    velocity: f64::from(vel.as_int()) / 127.0,
                    volume: channel.volume(),
                    pan: ((channel.control(PAN, 64) - 64.0) / 63.0).max(-1.0),
                });
            }
            MidiMessage::NoteOn { key, .. } | MidiMessage::NoteOff { key, .. } => {
                let note = channel
                    .down
                    .get_mut(&key.as_int())
                    .and_then(VecDeque::pop_front);
                channel.held.entry(key.as_int()).or_default().extend(note);
            }
            MidiMessage::Controller { controller, value } => match controller.as_int() {
                // "Reset all controllers", and the several ways to say "all notes off".
                121 => channel
                    .controls
                    .retain(|number, _| [VOLUME, PAN].contains(number)),
                120 | 123.. => {
                    ending.extend(std::mem::take(&mut channel.down).into_values().flatten())
                }
                number => _ = channel.controls.insert(number, value.as_int()),
            },
            MidiMessage::ProgramChange { program } => channel.program = program.as_int(),
            MidiMessage::PitchBend { bend } => self.has_bends |= bend.as_int() != 0,
            _ => {}
        }
        if matches!(message, MidiMessage::Controller { .. }) {
            let volume = channel.volume();
            for &note in channel.down.values().filter_map(VecDeque::back) {
                self.notes[note].volume = self.notes[note].volume.max(volume);
            }
        }
        if channel.control(PEDAL, 0) < 64.0 {
            ending.extend(std::mem::take(&mut channel.held).into_values().flatten());
        }
        for note in ending {
            self.notes[note].end = beat;
        }
    }
}
