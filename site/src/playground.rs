use wasm_bindgen::prelude::*;
use wirework_synth::{Patch, Preset, Render, SoundKind};

/// As `wiresynth mutate` does.
const MUTATION: f64 = 0.15;

fn parse(text: &str) -> Result<Patch, String> {
    if text.len() as u64 > Patch::MAX_FILE_SIZE {
        return Err(format!(
            "a patch may be up to {} MiB",
            Patch::MAX_FILE_SIZE >> 20
        ));
    }
    Patch::parse_named("patch", text).map_err(|error| error.to_string())
}

/// The file that `wiresynth render --seconds` writes.
#[wasm_bindgen]
pub fn render(text: &str, seconds: f64) -> Result<Vec<u8>, String> {
    let most = Render::DEFAULT_LIMIT.as_secs();
    if !(0.0..=most).contains(&seconds) {
        return Err(format!("the length must be from 0 to {most} seconds"));
    }
    let (patch, render) = (parse(text)?, Render::new().seconds(seconds));
    let rendered = if patch.is_stereo() {
        render.wav(patch.stereo())
    } else {
        render.wav(patch.mono())
    };
    rendered
        .map(|(bytes, _)| bytes)
        .map_err(|error| error.to_string())
}

#[wasm_bindgen]
pub fn kinds() -> Vec<String> {
    SoundKind::ALL
        .iter()
        .map(|kind| format!("{kind:?}"))
        .collect()
}

#[wasm_bindgen]
pub fn generate(kind: usize, seed: u32) -> String {
    SoundKind::ALL[kind].generate(seed.into())
}

#[wasm_bindgen]
pub fn mutate(text: &str, seed: u32) -> Result<String, String> {
    let mutated = parse(text)?.mutated(seed.into(), MUTATION);
    Ok(mutated
        .ok_or("this patch has no number that can vary")?
        .text()
        .into())
}

#[wasm_bindgen]
pub fn presets() -> Vec<String> {
    Preset::ALL
        .iter()
        .map(|preset| preset.name().into())
        .collect()
}

#[wasm_bindgen]
pub fn preset(name: &str) -> String {
    Preset::named(name)
        .map_or("", |preset| preset.text())
        .into()
}
