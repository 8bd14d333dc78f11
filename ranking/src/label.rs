//! What a file says of itself, in any of the three formats.

use serde::Deserialize;
use wirework::recording::Recording;
use wirework::replay::{Aids, ReplayError, aids_of, rules_of};

use crate::Error;

#[derive(Deserialize)]
pub struct Label {
    pub rules: String,
    /// An older file does not say.
    pub aids: Option<Aids>,
}

impl Label {
    pub fn of(file: &[u8]) -> Result<Self, Error> {
        match rules_of(file) {
            Err(ReplayError::NotAReplay) => {}
            rules => {
                let (rules, aids) = (rules?.into(), aids_of(file)?);
                return Ok(Self { rules, aids });
            }
        }
        match Recording::from_bytes(file) {
            Err(ReplayError::NotARecording) => {}
            recording => {
                let recording = recording?;
                let (rules, aids) = (recording.name().into(), Some(recording.aids().clone()));
                return Ok(Self { rules, aids });
            }
        }
        // A rhythm game's replays are JSON.
        let (text, ..) = encoding_rs::UTF_8.decode(file);
        serde_json::from_str(&text).map_err(|error| {
            let error = error.to_string();
            format!("this is not a Wirework replay, or it is damaged: {error:.200}").into()
        })
    }
}
