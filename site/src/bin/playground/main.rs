//! What the playground calls, in a worker. An error is a message for the user.
#![expect(clippy::missing_errors_doc, reason = "the line above covers them all")]

mod files;

use serde_json::{Value, json};
use wasm_bindgen::prelude::*;
use wirework_synth::delivery::{Delivery, FileType};
use wirework_synth::{Patch, PatchError, Preset, Render, Signature, SoundKind, import};

/// As `wiresynth mutate` does.
const MUTATION: f64 = 0.15;
/// What errors call the text in the editor.
const NAME: &str = "patch";

fn parse(text: &str, files: &str) -> Result<Result<Patch, PatchError>, String> {
    if text.len() as u64 > Patch::MAX_FILE_SIZE {
        return Err(format!(
            "a patch may be up to {} MiB",
            Patch::MAX_FILE_SIZE >> 20
        ));
    }
    files::open(files)?;
    Ok(Patch::parse_named(NAME, text))
}

/// What the page needs to know of a patch's text, as JSON.
#[wasm_bindgen]
pub fn check(text: &str, files: &str) -> Result<String, String> {
    // The editor counts in UTF-16.
    let units = |text: &str| text.encode_utf16().count();
    let mark = |error: &PatchError, severity: &str| {
        let lines = text.split_inclusive('\n').take(error.line() - 1);
        let rest = text[lines.map(str::len).sum::<usize>()..]
            .chars()
            .skip(error.column() - 1);
        let from = units(text) - rest.map(char::len_utf16).sum::<usize>();
        let message = [Some(error.message()), error.help()]
            .into_iter()
            .flatten()
            .collect::<Vec<_>>()
            .join("\n");
        json!({ "from": from, "to": from + units(error.excerpt()), "severity": severity, "message": message })
    };
    let (problems, severity, numbers) = match parse(text, files)? {
        Ok(patch) => (patch.warnings(), "warning", patch.numbers()),
        Err(error) => (vec![error], "error", Vec::new()),
    };
    let numbers = numbers.into_iter().take(64).map(|(name, value, place)| {
        json!({ "name": name, "value": value, "from": units(&text[..place.start]), "to": units(&text[..place.end]) })
    });
    let own = problems.iter().filter(|problem| problem.file() == NAME);
    Ok(json!({
        "failed": severity == "error",
        "problems": Vec::from_iter(problems.iter().map(ToString::to_string)),
        "marks": Vec::from_iter(own.map(|problem| mark(problem, severity))),
        "numbers": Vec::from_iter(numbers),
    })
    .to_string())
}

/// A file, and what is known of it.
#[wasm_bindgen(getter_with_clone, inspectable)]
pub struct Rendered {
    /// The file.
    pub bytes: Vec<u8>,
    /// Its length and levels.
    pub summary: String,
    /// The command's.
    pub warnings: Vec<String>,
    /// Its loudness.
    pub lufs: Option<f64>,
    /// Whether the sound would have gone on.
    pub cut: bool,
}

/// The file that `wiresynth render` writes with `--seconds` or `--loop`, and `--lufs`.
#[wasm_bindgen]
pub fn render(
    text: &str,
    files: &str,
    seconds: f64,
    looped: Option<f64>,
    lufs: Option<f64>,
    flac: bool,
) -> Result<Rendered, String> {
    let most = Render::DEFAULT_LIMIT.as_secs();
    if !(0.0..=most).contains(&seconds) {
        return Err(format!("the length must be from 0 to {most} seconds"));
    }
    let patch = parse(text, files)?.map_err(|error| error.to_string())?;
    let mut delivery = Delivery::default();
    (delivery.seconds, delivery.looped, delivery.lufs) =
        (looped.is_none().then_some(seconds), looped, lufs);
    let made = delivery.files(&patch, if flac { FileType::Flac } else { FileType::Wav });
    let file = made.map_err(|error| error.to_string())?.remove(0);
    let is_full = file.report.seconds() + 1.0 / f64::from(file.report.rate) > seconds;
    // Only rendering a little more shows whether it ends just there.
    let goes_on = || {
        let longer = Render::new().seconds(seconds + 0.001).measure(patch.mono());
        longer.is_ok_and(|longer| longer.length().as_secs() > seconds + 0.0005)
    };
    Ok(Rendered {
        cut: looped.is_none()
            && is_full
            && (patch.lasts_at_least().as_secs() > seconds || goes_on()),
        summary: file.report.to_string(),
        lufs: file.report.lufs,
        warnings: file.report.warnings,
        bytes: file.bytes,
    })
}

/// The kinds of sound, the presets and the wires, as JSON.
#[wasm_bindgen]
pub fn reference() -> String {
    let kinds = SoundKind::ALL.iter().map(|kind| format!("{kind:?}"));
    let presets = Preset::ALL
        .iter()
        .map(|preset| (preset.name().into(), preset.text().into()));
    let wires = Signature::everything().map(|wire| {
        json!({
            "name": wire.name(),
            "isMethod": wire.is_method(),
            "parameters": Vec::from_iter(wire.parameters().iter().map(|parameter| parameter.name())),
            "summary": wire.summary(),
            "example": wire.example(),
        })
    });
    json!({ "kinds": Vec::from_iter(kinds), "presets": Value::Object(presets.collect()), "wires": Vec::from_iter(wires) }).to_string()
}

/// A new patch of a kind.
#[wasm_bindgen]
pub fn generate(kind: usize, seed: u32) -> String {
    SoundKind::ALL[kind].generate(seed.into())
}

/// A near variation.
#[wasm_bindgen]
pub fn mutate(text: &str, files: &str, seed: u32) -> Result<String, String> {
    let patch = parse(text, files)?.map_err(|error| error.to_string())?;
    let mutated = patch.mutated(seed.into(), MUTATION);
    Ok(mutated
        .ok_or("this patch has no number that can vary")?
        .text()
        .into())
}

/// A patch from another tool's file.
#[wasm_bindgen]
pub fn imported(file: &[u8]) -> Result<String, String> {
    import::patch(file).map_err(|error| error.to_string())
}

/// The text of a `.wire` file, as `Patch::load` would read it.
#[wasm_bindgen]
pub fn decoded(file: &[u8]) -> String {
    encoding_rs::UTF_8.decode(file).0.into()
}

fn main() {}
