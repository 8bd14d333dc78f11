//! Importing StepMania's `.sm` and `.ssc`.

mod rows;
mod tags;
mod timing;
mod warps;

use std::sync::Arc;

use wirework::Time;

use self::tags::{Tag, Tags, tags};
use self::timing::Timing;
use super::{Budget, Fault};
use crate::lanes::{Lanes, repair};
use crate::{Chart, Difficulty, Group, Mode, Song};

/// A chart as it is written.
struct Steps<'t> {
    style: &'t str,
    difficulty: &'t str,
    meter: &'t str,
    rows: &'t str,
    line: usize,
    own: Tags<'t>,
}

pub fn read(text: &str) -> Result<Song, Fault> {
    // A tag or a value takes far more memory than its text.
    const MOST_MARKS: usize = 1_000_000;
    if text.matches(['#', ':']).count() > MOST_MARKS {
        return Err(Fault::new(format!(
            "the file is over the limit of {MOST_MARKS} tags and values"
        )));
    }
    let all = tags(text);
    let mut blocks = all.split(|tag| tag.name == "NOTEDATA").map(Tags);
    let header = blocks.next().filter(|_| !all.is_empty());
    let header = header.ok_or_else(|| {
        Fault::new("it is not a StepMania chart: it has no `#TAG:value;`").on_line(1)
    })?;
    let name = |keys: &[&str]| {
        keys.iter()
            .filter_map(|key| header.get(key))
            .map(Tag::text)
            .find(|name| !name.is_empty())
    };
    let mut song = Song {
        title: name(&["TITLETRANSLIT", "TITLE"]).unwrap_or_default(),
        artist: name(&["ARTISTTRANSLIT", "ARTIST"]).unwrap_or_default(),
        audio: name(&["MUSIC"]),
        background: name(&["BACKGROUND"]),
        ..Song::default()
    };
    match header.number("SAMPLESTART") {
        Ok(start) => song.preview = start.filter(|start| *start >= 0.0).map(Time::from_secs),
        Err(fault) => song.warn(fault),
    }
    let in_sm = header
        .0
        .iter()
        .filter(|tag| tag.is_rows())
        .map(Steps::of_sm);
    let (version, mut budget) = (header.number("VERSION")?, Budget::default());
    let mut shared = None;
    for steps in in_sm.chain(blocks.filter_map(|own| Steps::of_ssc(own).transpose())) {
        let (steps, index) = (steps?, song.charts.len());
        budget.charts(1)?;
        let mut warnings = Vec::new();
        let own_timing = version.is_none_or(|version| version >= 0.7) && Timing::is_in(steps.own);
        let timing = match (own_timing, &shared) {
            (true, _) => Arc::new(
                Timing::new(steps.own, header, version, &mut budget, &mut warnings)
                    .map_err(|fault| fault.in_chart(index, steps.difficulty))?,
            ),
            (false, Some(shared)) => Arc::clone(shared),
            (false, None) => shared
                .insert(Arc::new(Timing::new(
                    header,
                    header,
                    version,
                    &mut budget,
                    &mut warnings,
                )?))
                .clone(),
        };
        match steps
            .convert(&timing, &mut budget, &mut warnings)
            .map_err(|fault| fault.in_chart(index, steps.difficulty))?
        {
            Some(mode) => song.charts.push(Difficulty {
                name: steps.difficulty.into(),
                level: steps.meter.parse::<f64>().unwrap_or(0.0) as u32,
                mode,
            }),
            None => warnings.push(
                Fault::new(format!("left out, as it has over {} lanes", Lanes::MAX))
                    .on_line(steps.line),
            ),
        }
        warnings
            .into_iter()
            .for_each(|warning| song.warn(warning.in_chart(index, steps.difficulty)));
    }
    Ok(song)
}

impl<'t> Steps<'t> {
    fn of_sm(tag: &'t Tag) -> Result<Self, Fault> {
        let [style, _, difficulty, meter, _, rows, ..] = &tag.values[..] else {
            return Err(Fault::new("#NOTES needs a type, description, difficulty, meter, radar and rows, with colons between").on_line(tag.line));
        };
        Ok(Self {
            style: style.trim(),
            difficulty: difficulty.trim(),
            meter: meter.trim(),
            rows,
            line: tag.line_of(5),
            own: Tags(&[]),
        })
    }

    fn of_ssc(own: Tags<'t>) -> Result<Option<Self>, Fault> {
        let (mut all, value) = (
            own.0
                .iter()
                .filter(|tag| tag.is_rows() && !tag.value().is_empty()),
            |name| own.get(name).map_or("", Tag::value),
        );
        let Some(rows) = all.next().or(own.0.iter().find(|tag| tag.is_rows())) else {
            return Ok(None);
        };
        if let Some(second) = all.find(|second| second.name == rows.name) {
            return Err(Fault::new(
                "a chart has a second #NOTES; is a `#NOTEDATA:;` missing before it?",
            )
            .on_line(second.line));
        }
        Ok(Some(Self {
            style: value("STEPSTYPE"),
            difficulty: value("DIFFICULTY"),
            meter: value("METER"),
            rows: &rows.values[0],
            line: rows.line,
            own,
        }))
    }

    fn convert(
        &self,
        timing: &Timing,
        budget: &mut Budget,
        warnings: &mut Vec<Fault>,
    ) -> Result<Option<Mode>, Fault> {
        let count = rows::lanes(self.rows, self.style);
        if count > Lanes::MAX {
            return Ok(None);
        }
        let notes = rows::notes(self.rows, count, self.line, budget, warnings)?;
        let notes: Vec<_> = notes
            .into_iter()
            .filter_map(|note| timing.judge(note))
            .collect();
        let last = notes
            .iter()
            .map(|note| timing.tempo.time_at(note.end.unwrap_or(note.at)))
            .max();
        let notes = repair(notes, &timing.tempo, |warning| {
            warnings.push(Fault::new(warning))
        });
        let scroll = Arc::new(timing.scroll(last.unwrap_or_default(), budget)?);
        let chart = Chart::new(
            [Group {
                tempo: timing.tempo.clone(),
                scroll,
                ..Group::default()
            }],
            notes,
        );
        Ok(Some(Mode::Lanes(
            Lanes::new(count, chart.map_err(Fault::new)?).map_err(Fault::new)?,
        )))
    }
}
