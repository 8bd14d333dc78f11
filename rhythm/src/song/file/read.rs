use std::collections::BTreeMap;

use toml::Spanned;
use wirework::Time;

use super::names::{FRUIT_KINDS, LANE_KINDS, MODES};
use super::parse::parse;
use super::timing::{Timing, finite, length, on_its_line, place, seconds, timing_of};
use super::{ChartTable, NoteRow};
use crate::catch::{Catch, Fruit};
use crate::lanes::{LaneNote, Lanes, LanesError};
use crate::song::{Budget, Draft, Fault};
use crate::{Beat, Chart, Difficulty, Group, Mode, Note, NoteId, Place, Song};

pub fn read(text: &str) -> Result<Draft, Fault> {
    let (mut draft, mut budget) = (Draft::default(), Budget::default());
    let (table, charts) = parse(text, &mut draft.warnings)?;
    if table.bpm.is_none() {
        return Err(Fault::new("it is not a song: it has no `bpm`"));
    }
    let timing = timing_of!(table).group(&Group::default(), text, &mut budget)?;
    for (index, chart) in charts.into_iter().enumerate() {
        draft.add_chart(chart.and_then(|chart| {
            let mode = read_chart(&chart, (timing_of!(table), &timing), text, &mut budget);
            let chart = chart.into_inner();
            let in_chart = |fault: Fault| fault.in_chart(index, &chart.difficulty);
            Ok(Difficulty {
                mode: mode.map_err(|fault| in_chart(fault).affecting(chart.notes.len()))?,
                name: chart.difficulty,
                level: chart.level,
                audio: chart.audio.filter(|name| !name.is_empty()),
            })
        }));
        budget.check()?;
    }
    let mut optional = |key, value| {
        seconds(text, key, value).unwrap_or_else(|fault| {
            draft.warnings.push(fault.and("so it is left out"));
            None
        })
    };
    draft.song = Song {
        preview: optional("preview", &table.preview),
        length: optional("length", &table.length),
        sync: seconds(text, "sync", &table.sync)?.unwrap_or_default(),
        title: table.title,
        subtitle: table.subtitle,
        artist: table.artist,
        audio: table.audio.filter(|name| !name.is_empty()),
        background: table.background.filter(|name| !name.is_empty()),
        ..Song::default()
    };
    Ok(draft)
}

fn read_chart(
    spanned: &Spanned<ChartTable>,
    (song_rows, song): (Timing, &Group),
    text: &str,
    budget: &mut Budget,
) -> Result<Mode, Fault> {
    let table = spanned.get_ref();
    budget.notes(table.notes.len())?;
    let rows = timing_of!(table).under(song_rows);
    let mut groups = vec![Group {
        properties: table.properties.clone(),
        ..rows.group(song, text, budget)?
    }];
    let mut names = BTreeMap::new();
    for group in &table.groups {
        let name = group.name.get_ref();
        if names.insert(name.to_lowercase(), groups.len()).is_some() {
            return Err(Fault::new(format!("two groups are called {name:?}"))
                .at(text, group.name.span().start));
        }
        groups.push(Group {
            name: name.clone(),
            properties: group.properties.clone(),
            ..timing_of!(group)
                .under(rows)
                .group(&groups[0], text, budget)?
        });
    }
    let rows = Rows {
        text,
        rows: &table.notes,
        names,
    };
    let on_header = |fault: Fault| fault.at(text, spanned.span().start);
    match (
        MODES.read(table.mode.as_deref()).map_err(on_header)?,
        table.lanes,
        table.size,
    ) {
        (false, Some(count), None) if (1..=Lanes::MAX).contains(&count) => {
            let chart = rows.chart(groups, |row, at| {
                let lane = row.lane.filter(|_| row.x.is_none()).ok_or_else(|| {
                    Fault::new(format!("the note at {at} needs a `lane`, and no `x`"))
                })?;
                let lane = u8::try_from(lane)
                    .ok()
                    .filter(|&lane| usize::from(lane) < count)
                    .ok_or_else(|| Fault::new(LanesError::NoSuchLane(at, lane, count)))?;
                Ok(LaneNote {
                    lane,
                    kind: LANE_KINDS.read(row.kind.as_deref())?,
                })
            });
            Lanes::new(count, chart?)
                .map(Mode::Lanes)
                .map_err(Fault::new)
        }
        (false, Some(count), None) => Err(on_header(Fault::new(LanesError::Count(count)))),
        (true, None, size) => {
            let chart = rows.chart(groups, |row, at| {
                let x = row.x.filter(|_| row.lane.is_none()).ok_or_else(|| {
                    Fault::new(format!("the note at {at} needs an `x`, and no `lane`"))
                })?;
                Ok(Fruit {
                    x,
                    kind: FRUIT_KINDS.read(row.kind.as_deref())?,
                })
            });
            Catch::new(size.unwrap_or(5.0), chart?)
                .map(Mode::Catch)
                .map_err(Fault::new)
        }
        _ => Err(on_header(Fault::new(
            "a chart needs either `lanes`, or `mode = \"catch\"` with an optional `size`",
        ))),
    }
}

struct Rows<'f> {
    text: &'f str,
    rows: &'f [Spanned<NoteRow>],
    /// The groups' places, by their names in lower case.
    names: BTreeMap<String, usize>,
}

impl Rows<'_> {
    fn chart<K>(
        &self,
        groups: Vec<Group>,
        kind: impl Fn(&NoteRow, Place) -> Result<K, Fault>,
    ) -> Result<Chart<K>, Fault> {
        let note = |row: &NoteRow| {
            let at = place(row.beat, row.time)?;
            let end = match (at, row.hold, row.end) {
                (_, None | Some(0.0), None) => None,
                (Place::Beat(beat), Some(hold), None) => {
                    let hold = length("hold", hold)
                        .map_err(|fault| Fault::new(format!("at {at}, {fault}")))?;
                    Some((beat + Beat::new(hold)).into())
                }
                (_, None, Some(end)) => Some(Time::from_secs(finite("end", end)?).into()),
                _ => {
                    return Err(Fault::new(
                        "`hold` is in beats, and goes with `beat`; or give `end`, in seconds",
                    ));
                }
            };
            let named = |name: &String| {
                self.names.get(&name.to_lowercase()).copied().ok_or_else(|| Fault::new(format!("the note at {at} is in the group {name:?}, which this chart does not have")))
            };
            if let Some(missing) = row
                .parent
                .max(row.follows)
                .filter(|named| *named as usize >= self.rows.len())
            {
                return Err(Fault::new(format!(
                    "the note at {at} names note {missing}, which this chart does not have"
                )));
            }
            let group = row.group.as_ref().map_or(Ok(0), named)?;
            Ok(Note {
                at,
                end,
                group,
                parent: row.parent.map(NoteId),
                follows: row.follows.map(NoteId),
                kind: kind(row, at)?,
            })
        };
        let notes = self
            .rows
            .iter()
            .map(|row| on_its_line(self.text, row, note));
        Chart::new(groups, notes.collect::<Result<Vec<_>, _>>()?).map_err(Fault::new)
    }
}
