use std::error::Error;

use demo_asteroids::Report;
use demo_rhythm::{BuiltIn, built_in};
use wasm_bindgen::prelude::*;
use wirework_rhythm::{Recording, Song};

#[wasm_bindgen(js_name = verifyAsteroids)]
pub fn verify_asteroids(replay: &[u8]) -> Result<String, String> {
    Report::verify(replay)
        .map(|report| report.to_string())
        .map_err(|error| error.to_string())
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
