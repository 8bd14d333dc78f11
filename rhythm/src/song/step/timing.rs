use std::ops::Range;
use std::sync::Arc;

use wirework::Time;

use super::dialect::{Dialect, is_before_0_7};
use super::lists::ListReader;
use super::tags::Tags;
use super::warps::{on_grid, unwind};
use crate::lanes::{LaneKind, LaneNote};
use crate::song::changes::{Change, Changes};
use crate::song::speeds::{main_bpm, stepped_scroll};
use crate::song::{Budget, Edition, Fault};
use crate::{Beat, Note, Place, ScrollTrack, Tempo, TempoChange};

#[derive(PartialEq)]
pub struct Timing {
    pub tempo: Arc<Tempo>,
    /// In order, and apart from each other.
    fakes: Vec<Range<Beat>>,
    scrolls: Vec<(Beat, f64)>,
}

impl Timing {
    /// The lists are all from `tags`. Only a missing offset or tempo comes from the song.
    pub fn new(
        tags: Tags,
        song: Tags,
        dialect: Dialect,
        edition: &Edition,
        budget: &mut Budget,
        warnings: &mut Vec<Fault>,
    ) -> Result<Self, Fault> {
        for tag in dialect
            .foreign_tags()
            .iter()
            .filter_map(|name| tags.filled(name))
        {
            let message = format!("#{} is ignored, as it is no tag of this format", tag.name);
            warnings.push(Fault::new(message).on_line(tag.line));
        }
        let right = ListReader {
            dialect,
            budget,
            warnings,
        };
        let released = ListReader {
            dialect: Dialect::Released,
            budget: &mut Budget::default(),
            warnings: &mut Vec::new(),
        };
        edition.choose(
            Self::read(tags, song, right),
            Self::read(tags, song, released),
        )
    }

    fn read(tags: Tags, song: Tags, mut reader: ListReader) -> Result<Self, Fault> {
        let mut bpms = reader.list(tags, "BPMS")?;
        if bpms.is_empty() {
            bpms = reader.list(song, "BPMS")?;
        }
        let stops = reader.list(tags, "STOPS")?.into_iter();
        let (early, stops): (Vec<_>, Vec<_>) = stops.partition(|(beat, _)| *beat < Beat::ZERO);
        let (initial, mut changes) = unwind(&bpms, &stops, reader.dialect.fastest_tempo())
            .ok_or_else(|| no_tempo(tags, song))?;

        let offset = match reader.offset(tags)? {
            Some(offset) => offset,
            None => reader.offset(song)?.unwrap_or(0.0),
        };
        let beat_zero = early.iter().map(|(_, pause)| pause).sum::<f64>() - offset;

        for (beat, pause) in reader.list(tags, "DELAYS")? {
            changes
                .extend((pause > 0.0).then(|| (beat, TempoChange::Delay(Time::from_secs(pause)))));
        }
        let warps_give_ends = is_before_0_7(song);
        for (beat, value) in reader.list(tags, "WARPS")? {
            let len = match on_grid(value) {
                end if warps_give_ends && end > beat => end - beat,
                len => len,
            };
            changes.extend((len > Beat::ZERO).then_some((beat, TempoChange::Warp(len))));
        }
        let mut fakes = Vec::<Range<Beat>>::new();
        for (start, len) in reader.list(tags, "FAKES")? {
            match fakes.last_mut().filter(|last| start <= last.end) {
                Some(last) => last.end = last.end.max(start + on_grid(len)),
                None => fakes.push(start..start + on_grid(len)),
            }
        }
        let tempo = Tempo::new(Time::from_secs(beat_zero), initial, changes).map_err(Fault::new)?;
        Ok(Self {
            tempo: Arc::new(tempo),
            fakes,
            scrolls: reader.list(tags, "SCROLLS")?,
        })
    }

    /// A note in a warp is never seen. One in a fake range is only drawn, unless it is a mine.
    pub fn judge(&self, mut note: Note<LaneNote>, changes: &mut Changes) -> Option<Note<LaneNote>> {
        let Place::Beat(beat) = note.at else {
            return Some(note);
        };
        let is_fake = self.fakes[..self.fakes.partition_point(|fake| fake.start <= beat)]
            .last()
            .is_some_and(|fake| fake.contains(&beat));
        if self.tempo.skips(beat) {
            changes.add(Change::InWarp, beat);
            return None;
        }
        if is_fake && note.kind.kind == LaneKind::Mine {
            changes.add(Change::FakeMine, beat);
            return None;
        }
        if is_fake {
            note.kind.kind = LaneKind::Fake;
        }
        Some(note)
    }

    /// Scrolls by the beat, as StepMania does, for a chart whose last note ends at `end`.
    pub fn scroll(&self, end: Time, budget: &mut Budget) -> Result<ScrollTrack, Fault> {
        let tempo = &self.tempo;
        let mut marks: Vec<_> = tempo.landmarks().collect();
        let main = main_bpm(
            &marks
                .iter()
                .map(|&(beat, _, leave)| (leave, tempo.bpm_at(beat).get()))
                .collect::<Vec<_>>(),
            end,
        );
        let others = self.scrolls.iter().filter(|(beat, _)| {
            marks
                .binary_search_by_key(beat, |(beat, ..)| *beat)
                .is_err()
        });
        let others: Vec<_> = others
            .map(|&(beat, _)| (beat, tempo.time_at(beat), tempo.time_at(beat)))
            .collect();
        marks.extend(others);
        marks.sort();
        budget.changes(marks.len())?;
        Ok(stepped_scroll(marks.into_iter().flat_map(
            |(beat, arrive, leave)| {
                let scroll = self.scrolls[..self.scrolls.partition_point(|(at, _)| *at <= beat)]
                    .last()
                    .map_or(1.0, |(_, scroll)| *scroll);
                [
                    (arrive, 0.0),
                    (leave, scroll * tempo.bpm_at(beat).get() / main),
                ]
            },
        )))
    }
}

fn no_tempo(tags: Tags, song: Tags) -> Fault {
    let message = "it has no tempo above zero in #BPMS";
    match tags.filled("BPMS").or(song.filled("BPMS")) {
        Some(tag) => {
            let text: String = tag.text().chars().take(40).collect();
            Fault::new(format!("{message}, which is {text:?}")).on_line(tag.line)
        }
        None => Fault::new(message),
    }
}
