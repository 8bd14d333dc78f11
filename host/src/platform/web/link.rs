//! What passes between the page and the renderer, as bytes.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use wirework::Time;
use wirework::music::{Status, Transport};
use wirework_synth::mixer::Knobs;

#[derive(Serialize, Deserialize)]
pub enum SoundCommand {
    Cues {
        step: u64,
        time: Time,
        cues: Vec<SentCue>,
    },
    /// The music's sample rate, its transport and its gain. The take is a serial number.
    Music(Option<(u32, Transport, f32)>),
    /// More of the latest music.
    Frames(Vec<[f32; 2]>, Status),
}

#[derive(Serialize, Deserialize)]
pub struct SentCue {
    pub sound: String,
    pub id: Option<u64>,
    pub held: bool,
    pub levels: (f32, f32, Knobs),
}

pub fn encode(message: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(message).expect("it is plain data")
}

pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> T {
    postcard::from_bytes(bytes).expect("the same program encoded it")
}
