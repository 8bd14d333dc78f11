use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;
use toml::ser::ValueSerializer;
use wirework::Time;

use super::names::{FRUIT_KINDS, LANE_KINDS, write_ease};
use super::{NoteRow, ScrollRow, TempoRow, VERSION};
use crate::{Beat, Chart, Group, Mode, Place, Ruleset, ScrollChange, Song, TempoChange};

/// A file's text, with each row of a list on a line of its own.
struct Text(String);

pub fn write(song: &Song) -> String {
    let mut text = Text(String::new());
    text.key("version", Some(VERSION));
    text.key("title", Some(&song.title));
    text.key(
        "subtitle",
        Some(&song.subtitle).filter(|text| !text.is_empty()),
    );
    text.key("artist", Some(&song.artist));
    text.key("audio", song.audio.as_ref());
    text.key("background", song.background.as_ref());
    text.key("preview", song.preview.map(Time::as_secs));
    text.key("length", song.length.map(Time::as_secs));
    text.key(
        "sync",
        (song.sync != Time::ZERO).then(|| song.sync.as_secs()),
    );
    let timing = song
        .charts
        .first()
        .map(|chart| chart.mode.groups()[0].clone())
        .unwrap_or_default();
    text.timing(&timing, None);
    for chart in &song.charts {
        text.0 += "\n[[charts]]\n";
        text.key("difficulty", Some(&chart.name));
        text.key("level", Some(chart.level));
        text.key("audio", chart.audio.as_ref());
        match &chart.mode {
            Mode::Lanes(lanes) => {
                text.key("lanes", Some(lanes.count()));
                text.chart(lanes.chart(), &timing, |note| NoteRow {
                    lane: Some(note.lane.into()),
                    kind: LANE_KINDS.write(note.kind),
                    ..NoteRow::default()
                });
            }
            Mode::Catch(catch) => {
                text.key("mode", Some("catch"));
                text.key("size", Some(catch.size()));
                text.chart(catch.chart(), &timing, |fruit| NoteRow {
                    x: Some(fruit.x),
                    kind: FRUIT_KINDS.write(fruit.kind),
                    ..NoteRow::default()
                });
            }
        }
    }
    text.0
}

impl Text {
    fn value(&mut self, value: impl Serialize) {
        value
            .serialize(ValueSerializer::new(&mut self.0))
            .expect("it is plain data");
    }

    fn key(&mut self, key: &str, value: Option<impl Serialize>) {
        if let Some(value) = value {
            self.0 += &format!("{key} = ");
            self.value(value);
            self.0 += "\n";
        }
    }

    fn list(&mut self, key: &str, rows: impl Iterator<Item = impl Serialize>) {
        self.0 += &format!("{key} = [\n");
        for row in rows {
            self.0 += "    ";
            self.value(row);
            self.0 += ",\n";
        }
        self.0 += "]\n";
    }

    /// Writes what differs from the parent's.
    fn timing(&mut self, Group { tempo, scroll, .. }: &Group, parent: Option<&Group>) {
        let (is_song, nothing) = (parent.is_none(), Group::default());
        let Group {
            tempo: inherited,
            scroll: inherited_scroll,
            ..
        } = parent.unwrap_or(&nothing);
        self.key(
            "bpm",
            (is_song || tempo.initial != inherited.initial).then(|| tempo.initial.get()),
        );
        self.key(
            "offset",
            (is_song || tempo.offset != inherited.offset).then(|| tempo.offset.as_secs()),
        );
        self.key(
            "beats_per_measure",
            Some(tempo.beats_per_measure()).filter(|count| *count != inherited.beats_per_measure()),
        );
        if tempo.changes != inherited.changes {
            self.list("tempo", tempo.changes.iter().map(tempo_row));
        }
        if scroll.changes() != inherited_scroll.changes() {
            self.list("scroll", scroll.changes().iter().map(scroll_row));
        }
    }

    fn group(&mut self, group: &Group, parent: &Group) {
        self.timing(group, Some(parent));
        self.key(
            "properties",
            Some(&group.properties).filter(|properties| !properties.is_empty()),
        );
    }

    fn chart<K: Clone>(&mut self, chart: &Chart<K>, song: &Group, kind: impl Fn(&K) -> NoteRow) {
        let (groups, notes) = (chart.groups(), chart.in_order());
        let (mut names, mut taken) = (Vec::new(), BTreeSet::new());
        for group in &groups[1..] {
            let mut name = if group.name.is_empty() {
                "group".into()
            } else {
                group.name.clone()
            };
            while !taken.insert(name.to_lowercase()) {
                name += &format!("-{}", names.len() + 1);
            }
            names.push(name);
        }
        let numbers: BTreeMap<_, _> = notes.iter().map(|note| note.id()).zip(0..).collect();
        let rows = notes.iter().map(|placed| {
            let note = placed.to_note();
            let (beat, hold) = match (note.at, note.end) {
                (Place::Beat(beat), Some(Place::Beat(end))) if end > beat => {
                    (Some(beat.get()), Some((end - beat).get()))
                }
                (Place::Beat(beat), _) => (Some(beat.get()), None),
                (Place::Time(_), _) => (None, None),
            };
            NoteRow {
                beat,
                time: beat.is_none().then(|| placed.start().as_secs()),
                hold,
                end: (placed.is_long() && hold.is_none()).then(|| placed.end().as_secs()),
                group: note.group.checked_sub(1).map(|index| names[index].clone()),
                parent: note.parent.map(|id| numbers[&id]),
                follows: note.follows.map(|id| numbers[&id]),
                ..kind(&note.kind)
            }
        });
        self.group(&groups[0], song);
        self.list("notes", rows);
        for (group, name) in groups[1..].iter().zip(&names) {
            self.0 += "\n[[charts.groups]]\n";
            self.key("name", Some(name));
            self.group(group, &groups[0]);
        }
    }
}

fn tempo_row(&(beat, change): &(Beat, TempoChange)) -> TempoRow {
    let row = TempoRow {
        beat: beat.get(),
        ..TempoRow::default()
    };
    match change {
        TempoChange::To(bpm) => TempoRow {
            bpm: Some(bpm.get()),
            ..row
        },
        TempoChange::Eased(bpm, over, ease) => TempoRow {
            bpm: Some(bpm.get()),
            over: Some(over.get()),
            ease: write_ease(ease),
            ..row
        },
        TempoChange::Stop(pause) => TempoRow {
            stop: Some(pause.as_secs()),
            ..row
        },
        TempoChange::Delay(pause) => TempoRow {
            delay: Some(pause.as_secs()),
            ..row
        },
        TempoChange::Warp(beats) => TempoRow {
            warp: Some(beats.get()),
            ..row
        },
    }
}

fn scroll_row(change: &ScrollChange) -> ScrollRow {
    let over = (change.over > Time::ZERO).then(|| change.over.as_secs());
    ScrollRow {
        beat: None,
        time: Some(change.at.as_secs()),
        speed: change.speed,
        over,
        ease: over.and(write_ease(change.ease)),
    }
}
