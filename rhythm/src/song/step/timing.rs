use std::ops::Range;
use std::sync::Arc;

use wirework::Time;

use super::tags::{Tags, number};
use super::warps::{on_grid, unwind};
use crate::lanes::{LaneKind, LaneNote};
use crate::song::speeds::{main_bpm, stepped_scroll};
use crate::song::{Budget, Fault};
use crate::{Beat, Note, Place, ScrollTrack, Tempo, TempoChange};

const TAGS: [&str; 13] = [
    "BPMS",
    "STOPS",
    "FREEZES",
    "DELAYS",
    "WARPS",
    "FAKES",
    "SCROLLS",
    "SPEEDS",
    "TIMESIGNATURES",
    "TICKCOUNTS",
    "COMBOS",
    "LABELS",
    "OFFSET",
];

pub struct Timing {
    pub tempo: Arc<Tempo>,
    /// In order, and apart from each other.
    fakes: Vec<Range<Beat>>,
    scrolls: Vec<(Beat, f64)>,
}

impl Timing {
    /// Whether a chart has timing of its own.
    pub fn is_in(tags: Tags) -> bool {
        TAGS.iter()
            .any(|name| tags.get(name).is_some_and(|tag| !tag.value().is_empty()))
    }

    /// The lists are all from `tags`. Only a missing offset or tempo comes from the song.
    pub fn new(
        tags: Tags,
        song: Tags,
        version: Option<f64>,
        budget: &mut Budget,
        warnings: &mut Vec<Fault>,
    ) -> Result<Self, Fault> {
        let mut list = |tags, names: &[&str]| list(tags, names, budget, warnings);
        let mut bpms = list(tags, &["BPMS"])?;
        if bpms.is_empty() {
            bpms = list(song, &["BPMS"])?;
        }
        let (early, stops): (Vec<_>, Vec<_>) = list(tags, &["STOPS", "FREEZES"])?
            .into_iter()
            .partition(|(beat, _)| *beat < Beat::ZERO);
        let offset = tags
            .number("OFFSET")?
            .or(song.number("OFFSET")?)
            .unwrap_or(0.0);
        let offset = early.iter().map(|(_, pause)| pause).sum::<f64>() - offset;

        let (initial, mut changes) = unwind(&bpms, &stops)
            .ok_or_else(|| Fault::new("it has no tempo above zero in #BPMS"))?;
        let delays = list(tags, &["DELAYS"])?
            .into_iter()
            .filter(|(_, pause)| *pause > 0.0);
        changes
            .extend(delays.map(|(beat, pause)| (beat, TempoChange::Delay(Time::from_secs(pause)))));
        for (beat, value) in list(tags, &["WARPS"])? {
            let is_end = version.is_some_and(|version| version < 0.7) && on_grid(value) > beat;
            let len = if is_end {
                on_grid(value) - beat
            } else {
                on_grid(value)
            };
            changes.extend((len > Beat::ZERO).then_some((beat, TempoChange::Warp(len))));
        }
        let mut fakes = Vec::<Range<Beat>>::new();
        for (start, len) in list(tags, &["FAKES"])? {
            match fakes.last_mut().filter(|last| start <= last.end) {
                Some(last) => last.end = last.end.max(start + on_grid(len)),
                None => fakes.push(start..start + on_grid(len)),
            }
        }
        let tempo = Tempo::new(Time::from_secs(offset), initial, changes).map_err(Fault::new)?;
        Ok(Self {
            tempo: Arc::new(tempo),
            fakes,
            scrolls: list(tags, &["SCROLLS"])?,
        })
    }

    /// A note in a warp is never seen. One in a fake range is only drawn, unless it is a mine.
    pub fn judge(&self, mut note: Note<LaneNote>) -> Option<Note<LaneNote>> {
        let Place::Beat(beat) = note.at else {
            return Some(note);
        };
        let is_fake = self.fakes[..self.fakes.partition_point(|fake| fake.start <= beat)]
            .last()
            .is_some_and(|fake| fake.contains(&beat));
        if self.tempo.skips(beat) || (is_fake && note.kind.kind == LaneKind::Mine) {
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

/// The `beat=value` pairs of the first of these tags that has any, in order. On one beat, the last wins.
fn list(
    tags: Tags,
    names: &[&str],
    budget: &mut Budget,
    warnings: &mut Vec<Fault>,
) -> Result<Vec<(Beat, f64)>, Fault> {
    let Some(tag) = names
        .iter()
        .filter_map(|name| tags.get(name))
        .find(|tag| !tag.value().is_empty())
    else {
        return Ok(Vec::new());
    };
    let (text, mut pairs, mut odd) = (tag.text(), Vec::new(), None);
    for entry in text
        .split(',')
        .map(str::trim)
        .filter(|entry| !entry.is_empty())
    {
        match entry
            .split_once('=')
            .and_then(|(beat, value)| number(beat).zip(number(value)))
        {
            Some((beat, value)) => pairs.push((on_grid(beat), value)),
            None => odd = odd.or(Some(entry)),
        }
    }
    if let Some(entry) = odd {
        let fault = Fault::new(format!(
            "in #{}, {entry:?} is not `beat=value` with a point in any decimal",
            tag.name
        ))
        .on_line(tag.line);
        // Without one of these, every later note would be at the wrong time.
        if !matches!(tag.name.as_str(), "SCROLLS" | "FAKES") {
            return Err(fault);
        }
        warnings.push(fault);
    }
    budget.changes(pairs.len())?;
    pairs.reverse();
    pairs.sort_by_key(|(beat, _)| *beat);
    pairs.dedup_by_key(|(beat, _)| *beat);
    Ok(pairs)
}
