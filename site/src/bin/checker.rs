//! What the replay checker calls, in a worker. An error is a message for the user.
#![expect(clippy::missing_errors_doc, reason = "the line above covers them all")]

use std::error::Error;

use demo_rhythm::built_in;
use wasm_bindgen::prelude::*;
use wirework::replay::rules_of;
use wirework_rhythm::{Recording, RecordingError, Song};

/// Says which game a replay is of, and how it went. A rhythm replay's chart is looked for in the
/// chart file, if there is one, and among the songs that are built in.
#[wasm_bindgen]
pub fn verify(replay: &[u8], chart_name: Option<String>, chart: &[u8]) -> Result<String, String> {
    let verified = if replay.is_empty() {
        Err("this file is empty".into())
    } else if replay.starts_with(b"WIREWORK") {
        game(replay)
    } else {
        rhythm(replay, chart_name.map(|name| (name, chart)))
    };
    verified.map_err(|error| error.to_string())
}

fn game(replay: &[u8]) -> Result<String, Box<dyn Error>> {
    let name = match wirework::recording::Recording::from_bytes(replay) {
        Ok(recording) if recording.name() != demo_asteroids::NAME => {
            let name = recording.name();
            return Err(format!(
                "this is a recording of a whole run of {name}, which only that game can play"
            )
            .into());
        }
        Ok(_) => "asteroids",
        Err(_) => rules_of(replay)?,
    };
    match name.split(' ').next() {
        Some("asteroids") => Ok(format!(
            "Asteroids\n{}",
            demo_asteroids::Report::verify(replay)?
        )),
        Some("platformer") => Ok(format!(
            "Wick\n{}",
            demo_platformer::Report::verify(replay)?
        )),
        _ => Err(
            format!("this is a replay of {name:?}, which is not one of this site's games").into(),
        ),
    }
}

fn rhythm(replay: &[u8], chart: Option<(String, &[u8])>) -> Result<String, Box<dyn Error>> {
    let recording = Recording::from_json(replay).map_err(|error| plainly(&error, replay))?;
    let own = chart.map(|(name, bytes)| Song::from_bytes(&name, bytes));
    let built_in = built_in().map(|song| song.song());
    // The built-in songs come first, so that a chart file which is not needed cannot be in the way.
    for song in built_in.into_iter().chain(own) {
        let song = song?;
        let judged = match demo_rhythm::verify(&recording, std::slice::from_ref(&song)) {
            Err(RecordingError::OtherChart) => continue,
            other => other?,
        };
        let chart = song
            .charts
            .iter()
            .find(|chart| recording.is_on(chart.mode.digest()));
        let chart = chart.filter(|chart| !chart.name.is_empty());
        let chart = chart.map_or(String::new(), |chart| format!(" [{}]", chart.name));
        let (tally, digest) = (judged.tally(), judged.digest());
        let outcome = if tally.failed {
            "The player failed"
        } else {
            "Cleared"
        };
        return Ok(format!(
            "the rhythm game, {}{chart}\n{outcome}: score {}, grade {}, best combo {}, digest {digest}",
            song.full_title(),
            tally.score,
            tally.grade,
            tally.max_combo
        ));
    }
    Err("this rhythm replay was made on another chart; choose that chart's file too".into())
}

/// A JSON parser's line and column mean nothing to a player.
fn plainly(error: &RecordingError, file: &[u8]) -> String {
    let is_ours = String::from_utf8_lossy(file).contains("wirework rhythm replay");
    match error {
        RecordingError::Unreadable(_) if is_ours => {
            "this rhythm replay is cut short or damaged".into()
        }
        RecordingError::Unreadable(_) => {
            "this file is not a replay of any of this site's games".into()
        }
        other => other.to_string(),
    }
}

fn main() {}
