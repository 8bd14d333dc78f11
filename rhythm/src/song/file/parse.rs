//! From a song file's text to its tables.

use serde::Deserialize;
use serde::de::DeserializeOwned;
use toml::Spanned;
use toml::de::{DeArray, DeTable, DeValue, Deserializer, ValueDeserializer};

use super::{ChartTable, SongTable, VERSION};
use crate::song::draft::Warnings;
use crate::song::{Budget, Fault};

pub type Charts = Vec<Result<Spanned<ChartTable>, Fault>>;

pub fn parse(text: &str, warnings: &mut Warnings) -> Result<(SongTable, Charts), Fault> {
    check_size(text)?;
    let mut root = DeTable::parse(text).map_err(|error| located(&error, text))?;
    let table = root.get_mut();
    lower_keys(table, text)?;
    check_version(table)?;

    // No note depends on these, so one of the wrong type need not refuse the song.
    for key in ["title", "subtitle", "artist", "background"] {
        remove_unless::<String>(table, key, text, warnings);
    }
    for key in ["preview", "length"] {
        remove_unless::<f64>(table, key, text, warnings);
    }

    let charts = match table.get_mut("charts").map(Spanned::get_mut) {
        Some(DeValue::Array(charts)) => std::mem::replace(charts, DeArray::new()),
        _ => DeArray::new(),
    };
    Budget::default().charts(charts.len())?;
    let song = SongTable::deserialize(Deserializer::from(root));
    let song = song.map_err(|error| located(&error, text))?;
    let chart = |chart: Spanned<DeValue>| {
        let notes = chart.get_ref().get("notes");
        let count = notes.and_then(|notes| Some(notes.get_ref().as_array()?.len()));
        deserialize(chart, text).map_err(|fault| fault.affecting(count.unwrap_or(0)))
    };
    Ok((song, charts.into_iter().map(chart).collect()))
}

fn deserialize<T: DeserializeOwned>(value: Spanned<DeValue>, text: &str) -> Result<T, Fault> {
    T::deserialize(ValueDeserializer::from(value)).map_err(|error| located(&error, text))
}

fn remove_unless<T: DeserializeOwned>(
    table: &mut DeTable,
    key: &str,
    text: &str,
    warnings: &mut Warnings,
) {
    if let Some(Err(fault)) = table
        .get(key)
        .map(|value| deserialize::<T>(value.clone(), text))
    {
        warnings.push(fault.and(format!("so `{key}` is left out")));
        table.remove(key);
    }
}

/// Quotes the line that an error is on.
fn located(error: &toml::de::Error, text: &str) -> Fault {
    let Some(span) = error.span() else {
        return Fault::new(error.message());
    };
    let before = &text.as_bytes()[..span.start];
    let start = before
        .iter()
        .rposition(|byte| *byte == b'\n')
        .map_or(0, |end| end + 1);
    let line = text[start..].lines().next().unwrap_or_default();
    let line: String = line.trim().chars().take(80).collect();
    Fault::new(format!("{} (in `{line}`)", error.message()))
        .about(&line)
        .at(text, span.start)
}

fn check_version(table: &DeTable) -> Result<(), Fault> {
    let version = table
        .get("version")
        .and_then(|version| version.get_ref().as_integer()?.as_str().parse::<u32>().ok());
    match version.filter(|version| *version > VERSION) {
        Some(version) => Err(Fault::new(format!(
            "it is in format version {version}, which is newer than this program reads"
        ))),
        None => Ok(()),
    }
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
