//! `check` and `convert`.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use wirework::{Time, disk};
use wirework_rhythm::catch::FruitKind;
use wirework_rhythm::lanes::LaneKind;
use wirework_rhythm::prelude::*;
use wirework_rhythm::{Difficulty, library};

use crate::Result;
use crate::report::{complain, plain, print, save, table};

/// A chart file's song, or each song in an archive. It prints their warnings.
pub fn load_all(file: &Path) -> Result<Vec<(PathBuf, Song)>> {
    let found = match disk::is_archive(file) {
        true => library::scan(file).collect(),
        false => vec![Song::load(file).map(|song| (file.to_owned(), song))],
    };
    if found.iter().all(|song| song.is_err()) {
        return Err(match found.into_iter().find_map(|song| song.err()) {
            Some(error) => error.into(),
            None => format!("{}: it holds no chart file", file.display()).into(),
        });
    }
    let mut songs = Vec::new();
    for song in found {
        match song {
            Ok((path, song)) => {
                for warning in &song.warnings {
                    complain("warning", format_args!("{}: {warning}", path.display()));
                }
                songs.push((path, song));
            }
            Err(error) => complain("warning", error),
        }
    }
    Ok(songs)
}

/// One song. The files in one folder of an archive are one, as osu! has a file for each chart.
pub fn load(file: &Path) -> Result<Song> {
    let mut songs = load_all(file)?.into_iter();
    let (first, mut song) = songs.next().ok_or("there is no song")?;
    for (path, mut other) in songs {
        if path.parent() != first.parent() {
            let (file, first) = (file.display(), first.display());
            return Err(format!("{file} holds several songs; name one, such as {first}").into());
        }
        let audio = other
            .audio
            .filter(|audio| Some(audio) != song.audio.as_ref());
        for chart in &mut other.charts {
            chart.audio = chart.audio.take().or(audio.clone());
        }
        song.charts.append(&mut other.charts);
        song.warnings.append(&mut other.warnings);
    }
    Ok(song)
}

pub fn check(file: &Path, json: bool) -> Result<()> {
    let song = load(file)?;
    let charts: Vec<_> = song.charts.iter().map(describe).collect();
    if json {
        // A song that is one catch chart has that chart's counts at the top too.
        let mut all = match &charts[..] {
            [only] if only["mode"] == "catch" => only.clone(),
            _ => json!({}),
        };
        (all["title"], all["artist"]) = (song.title.into(), song.artist.into());
        all["subtitle"] = song.subtitle.into();
        (all["charts"], all["warnings"]) = (charts.into(), song.warnings.into());
        return print(all);
    }
    let mut rows = vec![
        ["Chart", "Difficulty", "Level", "Mode", "Length", "Notes"]
            .map(String::from)
            .into(),
    ];
    rows.extend(charts.iter().enumerate().map(|(index, chart)| {
        let keys = [
            "taps",
            "holds",
            "mines",
            "fruits",
            "droplets",
            "tiny_droplets",
            "bananas",
        ];
        let counts: Vec<_> = keys
            .iter()
            .filter_map(|key| Some(format!("{} {}", chart.get(key)?, key.replace('_', " "))))
            .collect();
        let seconds = chart["length"].as_f64().unwrap_or(0.0).max(0.0).round() as u64;
        vec![
            index.to_string(),
            song.charts[index].name.clone(),
            chart["level"].to_string(),
            chart
                .get("lanes")
                .map_or("catch".into(), |count| format!("{count} lanes")),
            format!("{}:{:02}", seconds / 60, seconds % 60),
            counts.join(", "),
        ]
    }));
    let by = if song.artist.is_empty() { "" } else { ", by " };
    print(format_args!(
        "{}{by}{}\n\n{}",
        plain(song.full_title()),
        plain(&song.artist),
        table(&rows)
    ))
}

fn describe(
    Difficulty {
        name,
        level,
        audio,
        mode,
        ..
    }: &Difficulty,
) -> Value {
    let seconds = |time: Time| (time.as_secs() * 1e6).round() / 1e6;
    let mut chart = match mode {
        Mode::Lanes(lanes) => {
            let mut notes: Vec<_> = lanes
                .chart()
                .iter()
                .filter(|note| note.kind().is_hit())
                .collect();
            notes.sort_by_key(|note| (note.start(), note.kind().lane));
            let holds = notes.iter().filter(|note| note.is_long()).count();
            let rows = notes.iter().map(|note| {
                (
                    seconds(note.start()),
                    note.kind().lane,
                    note.is_long().then(|| seconds(note.end())),
                )
            });
            json!({
                "mode": "lanes",
                "lanes": lanes.count(),
                "length": seconds(*lanes.chart().span().end()),
                "taps": notes.len() - holds,
                "holds": holds,
                "mines": lanes.chart().iter().filter(|note| note.kind().kind == LaneKind::Mine).count(),
                "notes": rows.collect::<Vec<_>>(),
            })
        }
        Mode::Catch(catch) => {
            let count = |kind| {
                catch
                    .chart()
                    .iter()
                    .filter(|note| note.kind().kind == kind)
                    .count()
            };
            json!({
                "mode": "catch",
                "length": seconds(*catch.chart().span().end()),
                "fruits": count(FruitKind::Fruit),
                "droplets": count(FruitKind::Droplet),
                "tiny_droplets": count(FruitKind::Tiny),
                "bananas": count(FruitKind::Banana),
            })
        }
        _ => json!({}),
    };
    (chart["difficulty"], chart["level"]) = (name.as_str().into(), (*level).into());
    if let Some(audio) = audio {
        chart["audio"] = audio.as_str().into();
    }
    chart
}

pub fn convert(file: &Path, output: Option<&Path>) -> Result<()> {
    if let Some(output) = output.filter(|output| output.is_file() || !output.exists())
        && !output
            .extension()
            .is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))
    {
        return Err(format!(
            "{} must end in .toml, or it could not be read again",
            output.display()
        )
        .into());
    }
    let text = load(file)?.to_toml();
    let refused = |cause: &dyn std::fmt::Display| format!("it cannot be converted: {cause}");
    let again = Song::parse("song.toml", &text).map_err(|error| refused(&error.cause()))?;
    if let Some(warning) = again.warnings.first() {
        return Err(refused(warning).into());
    }
    output.map_or_else(
        || print(text.trim_end()),
        |output| save(output, &["toml"], &text, file),
    )
}
