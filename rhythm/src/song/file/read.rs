use std::collections::BTreeMap;

use serde::Deserialize;
use toml::Spanned;
use toml::de::{DeTable, DeValue, Deserializer};
use wirework::Time;

use super::names::{FRUIT_KINDS, LANE_KINDS, MODES};
use super::timing::{Timing, finite, length, on_its_line, place, seconds, timing_of};
use super::{ChartTable, NoteRow, SongTable, VERSION};
use crate::catch::{Catch, Fruit};
use crate::lanes::{LaneNote, Lanes, LanesError};
use crate::song::{Budget, Fault};
use crate::{Beat, Chart, Difficulty, Group, Mode, Note, NoteId, Place, Song};

pub fn read(text: &str) -> Result<Song, Fault> {
    check_size(text)?;
    let table = parse(text)?;
    if table.bpm.is_none() {
        return Err(Fault::new("it is not a song: it has no `bpm`"));
    }
    let mut budget = Budget::default();
    budget.charts(table.charts.len())?;
    let timing = timing_of!(table).group(&Group::default(), text, &mut budget)?;
    let chart = |(index, chart): (usize, &Spanned<ChartTable>)| {
        let ChartTable {
            difficulty, level, ..
        } = chart.get_ref();
        let mode = read_chart(chart, (timing_of!(table), &timing), text, &mut budget)
            .map_err(|fault| fault.in_chart(index, difficulty))?;
        Ok(Difficulty {
            name: difficulty.clone(),
            level: *level,
            mode,
        })
    };
    Ok(Song {
        charts: table
            .charts
            .iter()
            .enumerate()
            .map(chart)
            .collect::<Result<_, Fault>>()?,
        preview: seconds(text, "preview", &table.preview)?,
        length: seconds(text, "length", &table.length)?,
        sync: seconds(text, "sync", &table.sync)?.unwrap_or_default(),
        title: table.title,
        artist: table.artist,
        audio: table.audio.filter(|name| !name.is_empty()),
        background: table.background.filter(|name| !name.is_empty()),
        warnings: Vec::new(),
    })
}

/// The TOML parser takes a kilobyte for each table, so they are counted before it runs.
fn check_size(text: &str) -> Result<(), Fault> {
    const MOST_BYTES: usize = 8 << 20;
    const MOST_TABLES: usize = 250_000;
    let tables = |piece: &str| {
        let is_key = piece.ends_with('=') || piece.trim_start().starts_with('[');
        piece
            .matches(|letter| letter == '{' || letter == '[' || (is_key && letter == '.'))
            .count()
    };
    let passed = if text.len() > MOST_BYTES {
        format!("{MOST_BYTES} bytes")
    } else if text
        .split_inclusive(['\n', ',', '='])
        .map(tables)
        .sum::<usize>()
        > MOST_TABLES
    {
        format!("{MOST_TABLES} notes and other tables")
    } else {
        return Ok(());
    };
    Err(Fault::new(format!(
        "the file is over a song file's limit of {passed}"
    )))
}

fn parse(text: &str) -> Result<SongTable, Fault> {
    let located = |error: toml::de::Error| match error.span() {
        Some(span) => {
            let start = text.as_bytes()[..span.start]
                .iter()
                .rposition(|byte| *byte == b'\n')
                .map_or(0, |end| end + 1);
            let line: String = text[start..]
                .lines()
                .next()
                .unwrap_or_default()
                .trim()
                .chars()
                .take(80)
                .collect();
            Fault::new(format!("{} (in `{line}`)", error.message()))
                .about(&line)
                .at(text, span.start)
        }
        None => Fault::new(error.message()),
    };
    let mut root = DeTable::parse(text).map_err(located)?;
    lower_keys(root.get_mut(), text)?;
    let version = root
        .get_ref()
        .get("version")
        .and_then(|version| version.get_ref().as_integer()?.as_str().parse::<u32>().ok());
    if let Some(version) = version.filter(|version| *version > VERSION) {
        return Err(Fault::new(format!(
            "it is in format version {version}, which is newer than this program reads"
        )));
    }
    SongTable::deserialize(Deserializer::from(root)).map_err(located)
}

/// Lets keys be typed in any case, except a game's own.
fn lower_keys(table: &mut DeTable, text: &str) -> Result<(), Fault> {
    if table
        .keys()
        .any(|key| key.get_ref().bytes().any(|byte| byte.is_ascii_uppercase()))
    {
        for (key, value) in std::mem::take(table) {
            let (span, lower) = (key.span(), key.get_ref().to_ascii_lowercase());
            if table
                .insert(Spanned::new(span.clone(), lower.clone().into()), value)
                .is_some()
            {
                return Err(Fault::new(format!(
                    "`{lower}` is given twice, in different letter case"
                ))
                .at(text, span.start));
            }
        }
    }
    for (_, value) in table
        .iter_mut()
        .filter(|(key, _)| key.get_ref() != "properties")
    {
        if let DeValue::Array(rows) = value.get_mut() {
            for row in rows.iter_mut() {
                if let DeValue::Table(row) = row.get_mut() {
                    lower_keys(row, text)?;
                }
            }
        }
    }
    Ok(())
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
