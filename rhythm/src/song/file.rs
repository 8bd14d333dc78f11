//! Our song file. These are its tables, as they are read and written.

mod names;
mod parse;
mod read;
mod timing;
mod write;

pub use read::read;
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use toml::Spanned;
pub use write::write;

const VERSION: u32 = 1;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct SongTable {
    #[serde(rename = "version")]
    _version: Option<u32>,
    #[serde(default)]
    title: String,
    #[serde(default)]
    subtitle: String,
    #[serde(default)]
    artist: String,
    audio: Option<String>,
    background: Option<String>,
    preview: Option<Spanned<f64>>,
    length: Option<Spanned<f64>>,
    sync: Option<Spanned<f64>>,
    bpm: Option<Spanned<f64>>,
    offset: Option<Spanned<f64>>,
    beats_per_measure: Option<Spanned<u32>>,
    tempo: Option<Vec<Spanned<TempoRow>>>,
    scroll: Option<Vec<Spanned<ScrollRow>>>,
    /// Each is read by itself, so that a bad one does not refuse the rest.
    #[serde(default, rename = "charts")]
    _charts: Vec<IgnoredAny>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
#[serde(expecting = "a chart, under `[[charts]]`")]
struct ChartTable {
    #[serde(default)]
    difficulty: String,
    #[serde(default)]
    level: u32,
    audio: Option<String>,
    mode: Option<String>,
    lanes: Option<usize>,
    size: Option<f64>,
    bpm: Option<Spanned<f64>>,
    offset: Option<Spanned<f64>>,
    beats_per_measure: Option<Spanned<u32>>,
    tempo: Option<Vec<Spanned<TempoRow>>>,
    scroll: Option<Vec<Spanned<ScrollRow>>>,
    #[serde(default)]
    properties: toml::Table,
    #[serde(default)]
    groups: Vec<GroupTable>,
    #[serde(default)]
    notes: Vec<Spanned<NoteRow>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
#[serde(expecting = "a group, under `[[charts.groups]]`")]
struct GroupTable {
    name: Spanned<String>,
    bpm: Option<Spanned<f64>>,
    offset: Option<Spanned<f64>>,
    beats_per_measure: Option<Spanned<u32>>,
    tempo: Option<Vec<Spanned<TempoRow>>>,
    scroll: Option<Vec<Spanned<ScrollRow>>>,
    #[serde(default)]
    properties: toml::Table,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[serde(expecting = "a row like `{ beat = 8, bpm = 90 }`")]
struct TempoRow {
    beat: f64,
    bpm: Option<f64>,
    over: Option<f64>,
    ease: Option<String>,
    stop: Option<f64>,
    delay: Option<f64>,
    warp: Option<f64>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[serde(expecting = "a row like `{ beat = 8, speed = 2 }`")]
struct ScrollRow {
    beat: Option<f64>,
    time: Option<f64>,
    speed: f64,
    over: Option<f64>,
    ease: Option<String>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[serde(expecting = "a note like `{ beat = 0, lane = 0 }`")]
struct NoteRow {
    beat: Option<f64>,
    time: Option<f64>,
    lane: Option<i64>,
    x: Option<f64>,
    hold: Option<f64>,
    end: Option<f64>,
    kind: Option<String>,
    group: Option<String>,
    parent: Option<u32>,
    follows: Option<u32>,
}
