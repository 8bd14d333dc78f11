//! What the replay checker calls, in a worker. An error is a message for the user.
#![expect(clippy::missing_errors_doc, reason = "the line above covers them all")]

use std::error::Error;

use demo_rhythm::{BuiltIn, built_in};
use wasm_bindgen::prelude::*;
use wirework::replay::rules_of;
use wirework_rhythm::{Recording, Song};

/// A replay of the platformer, or else of Asteroids.
#[wasm_bindgen(js_name = verifyGame)]
pub fn verify_game(replay: &[u8]) -> Result<String, String> {
    let verified = || -> Result<_, Box<dyn Error>> {
        if let Ok(recording) = wirework::recording::Recording::from_bytes(replay) {
            return match recording.name() == demo_asteroids::NAME {
                true => Ok(demo_asteroids::Report::verify(replay)?.to_string()),
                false => {
                    Err("this is a recording of a whole game, which only that game can play".into())
                }
            };
        }
        Ok(match rules_of(replay)?.starts_with("platformer") {
            true => demo_platformer::Report::verify(replay)?.to_string(),
            false => demo_asteroids::Report::verify(replay)?.to_string(),
        })
    };
    verified().map_err(|error| error.to_string())
}

/// With no chart file, it looks among the songs that are built in.
#[wasm_bindgen(js_name = verifyRhythm)]
pub fn verify_rhythm(
    replay: &[u8],
    chart_name: Option<String>,
    chart: &[u8],
) -> Result<String, String> {
    let verified = || -> Result<_, Box<dyn Error>> {
        let songs = match &chart_name {
            Some(name) => vec![Song::from_bytes(name, chart)?],
            None => built_in()
                .iter()
                .map(BuiltIn::song)
                .collect::<Result<_, _>>()?,
        };
        Ok(demo_rhythm::verify(&Recording::from_json(replay)?, &songs)?)
    };
    let judged = verified().map_err(|error| error.to_string())?;
    let (tally, digest) = (judged.tally(), judged.digest());
    Ok(format!(
        "score {}, grade {}, best combo {}, digest {digest}",
        tally.score, tally.grade, tally.max_combo
    ))
}

fn main() {}
