//! `autoplay` and `verify`.

use std::path::PathBuf;

use clap::Args;
use demo_rhythm::{BuiltIn, built_in, verify};
use wirework::prelude::*;
use wirework::replay::{Aid, Digest};
use wirework_rhythm::prelude::*;
use wirework_rhythm::{Recording, RecordingError, Scroll};

use crate::report::{complain, print, save, table};
use crate::{Result, charts};

/// Within this of a note's start or end, `autoplay` takes each frame. Elsewhere it takes many as one.
const NEAR: Time = Time::from_ticks(Time::TICKS_PER_SECOND);
const LONGEST_STEP: Time = Time::from_ticks(60 * Time::TICKS_PER_SECOND);

#[derive(Args)]
pub struct Autoplay {
    /// The chart file
    file: PathBuf,
    /// Which of its charts, counted from 0 as `check` lists them
    #[arg(long, value_name = "INDEX", default_value_t = 0)]
    chart: usize,
    /// Be off by up to this many milliseconds, either way
    #[arg(long, value_name = "E", default_value_t = 0.0, value_parser = error_ms, allow_negative_numbers = true)]
    error_ms: f64,
    /// Leave every Nth note
    #[arg(long, value_name = "N", default_value_t = 0, hide_default_value = true)]
    miss_every: usize,
    /// Steps a second, which change nothing
    #[arg(long, value_name = "F", default_value_t = 120.0, value_parser = fps, allow_negative_numbers = true)]
    fps: f64,
    /// The seed of the errors
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Save the play as a replay
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Args)]
pub struct Verify {
    /// The replay
    file: PathBuf,
    /// The chart file that it was made on [default: the songs that are built in]
    #[arg(long, value_name = "FILE")]
    chart_file: Option<PathBuf>,
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
}

fn within(text: &str, least: f64, most: f64) -> std::result::Result<f64, String> {
    text.parse()
        .ok()
        .filter(|value| (least..=most).contains(value))
        .ok_or(format!("it must be a number from {least} to {most}"))
}

fn error_ms(text: &str) -> std::result::Result<f64, String> {
    within(text, 0.0, 10_000.0)
}

fn fps(text: &str) -> std::result::Result<f64, String> {
    within(text, 1.0, 10_000.0)
}

impl Autoplay {
    pub fn run(&self) -> Result<()> {
        let song = charts::load(&self.file)?;
        let missing = || {
            format!(
                "{}: there is no chart {}; its charts are 0 to {}",
                self.file.display(),
                self.chart,
                song.charts.len() - 1
            )
        };
        match &song.charts.get(self.chart).ok_or_else(missing)?.mode {
            Mode::Lanes(lanes) => self.play(lanes),
            Mode::Catch(catch) => self.play(catch),
            _ => Err("this game cannot play that kind of chart".into()),
        }
    }

    fn play(&self, rules: &impl Ruleset) -> Result<()> {
        let skill = Skill::new(Time::from_secs(self.error_ms / 1000.0), self.miss_every);
        let player = autoplayer(rules, skill);
        let (mut stage, dt) = (
            Runner::seeded(stage(), self.seed),
            Time::from_secs(1.0 / self.fps),
        );
        let mut controls = Controls::default().with(Order::watch(
            Play::new(rules).with_look_ahead(Scroll::ZERO),
            player,
        ));
        let (edges, mut frames) = (edges(rules), 1);
        let end = loop {
            let stage = stage.step(dt * frames, std::mem::take(&mut controls));
            let stage = stage.ok_or("the play stopped")?;
            if stage.phase != Phase::Playing {
                break stage;
            }
            let lull = lull(&edges, stage.heard.time, NEAR + skill.error);
            frames = lull.min(LONGEST_STEP).steps_of(dt).max(1) as i64;
        };
        let recording = Recording::new(rules, end.presses()).with_aids([Aid::Autoplay]);
        if let Some(file) = &self.record {
            save(file, &["json", "txt"], &recording.to_json(), &self.file)?;
        }
        report(
            &end.play.ok_or("the play stopped")?.tally,
            recording.digest(),
            self.json,
        )
    }
}

/// When each note starts and ends, in order.
fn edges(rules: &impl Ruleset) -> Vec<Time> {
    let notes = rules.chart().iter();
    let mut edges: Vec<_> = notes.flat_map(|note| [note.start(), note.end()]).collect();
    edges.sort_unstable();
    edges
}

/// For how long from `now` no edge is `near`.
fn lull(edges: &[Time], now: Time, near: Time) -> Time {
    let next = edges.get(edges.partition_point(|&edge| edge + near < now));
    next.map_or(Time::ZERO, |&next| next - near - now)
}

impl Verify {
    pub fn run(&self) -> Result<()> {
        let name = self.file.display();
        let bytes = wirework::disk::read(&self.file, Recording::MAX_FILE_SIZE)
            .map_err(|error| format!("{name}: cannot read it: {error}"))?;
        let recording = Recording::from_json(&bytes).map_err(|error| format!("{name}: {error}"))?;
        let (songs, place): (Vec<_>, _) = match &self.chart_file {
            Some(file) => (
                charts::load_all(file)?
                    .into_iter()
                    .map(|(_, song)| song)
                    .collect(),
                format!("one in {}", file.display()),
            ),
            None => (
                built_in()
                    .iter()
                    .map(BuiltIn::song)
                    .collect::<std::result::Result<_, _>>()?,
                "a song that is built in; name its --chart-file".into(),
            ),
        };
        let mut superseded = songs.iter().flat_map(|song: &Song| &song.superseded);
        if superseded.any(|old| recording.is_on(old.mode.digest())) {
            let note = "it is judged on the chart as that was read before a correction";
            complain("note", format_args!("{name}: {note}"));
        }
        match verify(&recording, &songs) {
            Ok(judged) => report(&judged.tally(), judged.digest(), self.json),
            Err(error @ RecordingError::OtherChart) => {
                Err(format!("{name}: {error}, and not on {place}").into())
            }
            Err(error) => Err(format!("{name}: {error}").into()),
        }
    }
}

fn report(tally: &Tally, digest: Digest, json: bool) -> Result<()> {
    let mean_offset = tally.mean_offset().as_secs() * 1000.0;
    let mut result = serde_json::to_value(tally)?;
    result["mean_offset_ms"] = mean_offset.into();
    result["digest"] = digest.to_string().into();
    if json {
        return print(result);
    }
    let ending = if tally.failed {
        "failed"
    } else if tally.full_combo {
        "cleared, with a full combo"
    } else {
        "cleared"
    };
    let mut rows = vec![
        vec!["result".into(), ending.into()],
        vec!["score".into(), tally.score.to_string()],
        vec![
            "grade".into(),
            format!("{} ({:.2}%)", tally.grade, tally.accuracy * 100.0),
        ],
        vec!["best combo".into(), tally.max_combo.to_string()],
        vec!["mean offset".into(), format!("{mean_offset:+.1} ms")],
    ];
    let keys = [
        "perfect",
        "great",
        "good",
        "miss",
        "early",
        "late",
        "ok",
        "ng",
        "mine",
        "ghost",
        "minor_caught",
        "minor_missed",
        "bonus",
    ];
    let counts = keys
        .iter()
        .enumerate()
        .filter(|(place, key)| *place < 4 || result["counts"][key] != 0);
    rows.extend(
        counts.map(|(_, key)| vec![key.replace('_', " "), result["counts"][key].to_string()]),
    );
    print(table(&rows))
}
