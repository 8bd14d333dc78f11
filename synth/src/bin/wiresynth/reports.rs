//! Telling what was written, in words and as JSON.

use std::collections::HashMap;
use std::path::Path;

use tinyjson::JsonValue;
use wirework_synth::delivery::Report;

use crate::{Result, print, say};

pub type Object = HashMap<String, JsonValue>;

pub fn tell(path: &Path, report: &Report) {
    // In one piece, since other threads have theirs to tell.
    let warnings = report
        .warnings
        .iter()
        .map(|warning| format!("\nwarning: {warning}"));
    say(format_args!(
        "wrote {path:?}: {report}{}",
        warnings.collect::<String>()
    ));
}

pub fn object<const N: usize>(fields: [(&str, JsonValue); N]) -> Object {
    fields
        .into_iter()
        .map(|(key, value)| (key.into(), value))
        .collect()
}

pub fn list<T: Into<JsonValue>>(items: impl IntoIterator<Item = T>) -> JsonValue {
    items.into_iter().map(Into::into).collect::<Vec<_>>().into()
}

pub fn path(path: &Path) -> JsonValue {
    path.to_string_lossy().into_owned().into()
}

/// `others` are the warnings of its patch.
pub fn json(file: &Path, report: &Report, others: &[String]) -> Object {
    let number = |value: f64| {
        if value.is_finite() {
            ((value * 1e6).round() / 1e6).into()
        } else {
            JsonValue::Null
        }
    };
    object([
        ("file", path(file)),
        ("seconds", number(report.seconds())),
        ("frames", number(report.frames as f64)),
        ("rate", number(report.rate.into())),
        ("channels", number(report.channels as f64)),
        ("peak", number(report.peak.into())),
        ("clipped", number(report.clipped as f64)),
        ("lufs", report.lufs.map_or(JsonValue::Null, number)),
        ("true_peak_db", number(report.true_peak)),
        ("dc", number(report.dc)),
        (
            "warnings",
            list(others.iter().chain(&report.warnings).cloned()),
        ),
    ])
}

pub fn print_json(object: Object) -> Result<()> {
    print(JsonValue::from(object).stringify()? + "\n")
}

/// The outcome of several sounds.
pub fn verdict(failed: usize, all: usize) -> Result<()> {
    match failed {
        0 => Ok(()),
        _ => Err(format!("{failed} of {all} sounds failed").into()),
    }
}
