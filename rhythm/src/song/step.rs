//! Importing StepMania's `.sm` and `.ssc`.

mod cells;
mod dialect;
mod lists;
mod rows;
mod steps;
mod styles;
mod tags;
mod timing;
mod warps;

use std::collections::BTreeMap;
use std::sync::Arc;

use wirework::Time;

use self::dialect::Dialect;
use self::rows::RowReader;
use self::steps::Steps;
use self::tags::{Tag, Tags, tags};
use self::timing::Timing;
use super::repair::repair;
use super::{Budget, Draft, Edition, Fault};
use crate::lanes::Lanes;
use crate::{Chart, Difficulty, Group, Mode, Song};

pub fn read(text: &str, edition: &Edition) -> Result<Draft, Fault> {
    // A tag or a value takes far more memory than its text.
    const MOST_MARKS: usize = 1_000_000;
    if text.matches(['#', ':']).count() > MOST_MARKS {
        return Err(Fault::new(format!(
            "the file is over the limit of {MOST_MARKS} tags and values"
        )));
    }
    let all = tags(text);
    let mut blocks = all.split(|tag| tag.name == "NOTEDATA").map(Tags);
    let header = blocks.next().filter(|_| !all.is_empty()).ok_or_else(|| {
        Fault::new("it is not a StepMania chart: it has no `#TAG:value;`").on_line(1)
    })?;

    let mut draft = describe(header);
    let mut importer = Importer {
        header,
        edition,
        budget: Budget::default(),
        song_timings: BTreeMap::new(),
    };
    let in_sm = header.0.iter().filter(|tag| tag.is_rows());
    let in_ssc = blocks.flat_map(Steps::of_ssc).map(Ok);
    for (index, steps) in in_sm.map(Steps::of_sm).chain(in_ssc).enumerate() {
        importer.budget.charts(1)?;
        let chart = steps.and_then(|steps| {
            let in_chart = |fault: Fault| fault.in_chart(index, steps.difficulty);
            let mut warnings = Vec::new();
            let chart = importer.chart(&steps, &mut warnings);
            for warning in warnings {
                draft.warnings.push(in_chart(warning));
            }
            chart.map_err(|fault| in_chart(fault).affecting(rows::count(steps.rows.text)))
        });
        importer.budget.check()?;
        draft.add_chart(chart);
    }
    Ok(draft)
}

/// All that the file says of the song itself.
fn describe(header: Tags) -> Draft {
    let name = |keys: &[&str]| keys.iter().find_map(|key| header.text(key));
    let mut draft = Draft {
        song: Song {
            title: name(&["TITLETRANSLIT", "TITLE"]).unwrap_or_default(),
            subtitle: name(&["SUBTITLETRANSLIT", "SUBTITLE"]).unwrap_or_default(),
            artist: name(&["ARTISTTRANSLIT", "ARTIST"]).unwrap_or_default(),
            audio: name(&["MUSIC"]),
            background: name(&["BACKGROUND"]),
            ..Song::default()
        },
        ..Draft::default()
    };
    match header.get("SAMPLESTART").map_or(Ok(None), Tag::number) {
        Ok(start) => draft.song.preview = start.filter(|start| *start >= 0.0).map(Time::from_secs),
        Err(fault) => draft.warnings.push(fault),
    }
    draft
}

/// What the charts of a file share.
struct Importer<'t> {
    header: Tags<'t>,
    edition: &'t Edition,
    budget: Budget,
    /// The song's timing, once a chart has needed it.
    song_timings: BTreeMap<Dialect, Result<Arc<Timing>, Fault>>,
}

impl Importer<'_> {
    fn chart(&mut self, steps: &Steps, warnings: &mut Vec<Fault>) -> Result<Difficulty, Fault> {
        let count =
            styles::lanes(steps, self.edition).map_err(|fault| fault.on_line(steps.rows.line))?;
        let timing = self.timing(steps, warnings)?;
        let rows = RowReader::read(steps.rows, count, self.edition, &mut self.budget)?;
        let mut changes = rows.changes;
        let judged = |note| timing.judge(note, &mut changes);
        let notes: Vec<_> = rows.notes.into_iter().filter_map(judged).collect();
        let ends = notes.iter().map(|note| note.end.unwrap_or(note.at));
        let last = ends.map(|end| timing.tempo.time_at(end)).max();
        let group = Group {
            tempo: timing.tempo.clone(),
            scroll: Arc::new(timing.scroll(last.unwrap_or_default(), &mut self.budget)?),
            ..Group::default()
        };
        let notes = repair(notes, &timing.tempo, &mut changes);
        let chart = Chart::new([group], notes).map_err(Fault::new)?;
        let lanes = Lanes::new(count, chart).map_err(Fault::new)?;

        warnings.extend(steps.warnings().chain(rows.odd_row));
        warnings.extend(changes.into_warnings());
        Ok(Difficulty {
            name: steps.difficulty.into(),
            level: steps.meter.parse::<f64>().unwrap_or(0.0) as u32,
            audio: steps.own.text("MUSIC"),
            mode: Mode::Lanes(lanes),
        })
    }

    fn timing(&mut self, steps: &Steps, warnings: &mut Vec<Fault>) -> Result<Arc<Timing>, Fault> {
        let (song, dialect, edition) = (self.header, steps.dialect, self.edition);
        let mut read = |tags| {
            Timing::new(tags, song, dialect, edition, &mut self.budget, warnings).map(Arc::new)
        };
        if dialect::has_own_timing(steps.own, song) {
            return read(steps.own);
        }
        let shared = self.song_timings.entry(dialect);
        shared.or_insert_with(|| read(song)).clone()
    }
}
