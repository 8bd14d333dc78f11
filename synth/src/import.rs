//! Patches from other tools' files: MIDI, jsfxr and sfxr.
//!
//! ```
//! # use wirework_synth::{Patch, Render, import};
//! let json = r#"{ "wave_type": 2, "p_env_sustain": 0.21, "p_env_decay": 0.42 }"#;
//! let patch = Patch::parse(&import::patch(json.as_bytes())?)?;
//! let length = Render::new().measure(patch.mono())?.length();
//! assert!((length.as_secs() - 0.5).abs() < 0.001);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod midi;
mod sfxr;

/// The largest file that is imported, in bytes.
pub const MAX_FILE_SIZE: u64 = 4 << 20;

/// Why a file was not imported.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ImportError(String);

/// The text of a patch that plays a MIDI file, jsfxr's JSON, share string or link, or sfxr's `.sfs`.
/// The contents tell which it is.
///
/// # Errors
///
/// If it is none of those, is damaged, or passes a limit.
pub fn patch(file: &[u8]) -> Result<String, ImportError> {
    let text = match file {
        _ if file.len() as u64 > MAX_FILE_SIZE => Err(format!(
            "a file to import may be up to {} MiB",
            MAX_FILE_SIZE >> 20
        )),
        [b'M', b'T', b'h', b'd', ..]
        | [
            b'R',
            b'I',
            b'F',
            b'F',
            _,
            _,
            _,
            _,
            b'R',
            b'M',
            b'I',
            b'D',
            ..,
        ] => midi::patch(file),
        [1..=255, 0, 0, 0, ..] => sfxr::Settings::from_sfs(file).map(|settings| settings.patch()),
        _ => sfxr::Settings::from_text(&encoding_rs::UTF_8.decode(file).0)
            .map(|settings| settings.patch()),
    };
    text.map_err(ImportError)
}

/// With up to so many decimals, and no needless zeros.
fn decimal(value: f64, decimals: usize) -> String {
    let rounded: f64 = format!("{value:.decimals$}").parse().unwrap_or(value);
    // Adding zero turns -0 into 0.
    (rounded + 0.0).to_string()
}
