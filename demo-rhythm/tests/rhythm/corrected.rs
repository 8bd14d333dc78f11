//! Scores and replays that the release stored, on charts that it read wrongly.

use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::Value;

use crate::commands::GAME;
use crate::rig::{Rig, write};

fn stored() -> &'static Path {
    Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/misread"))
}

#[test]
fn the_best_score_stays_with_its_song_and_its_replay_is_watched() {
    let folder = tempfile::tempdir().unwrap();
    for part in ["songs", "data", "data/replays"] {
        for file in fs::read_dir(stored().join(part)).unwrap().flatten() {
            if let Ok(bytes) = fs::read(file.path()) {
                write(
                    &folder.path().join(part),
                    file.file_name().to_str().unwrap(),
                    bytes,
                );
            }
        }
    }
    let mut rig = Rig::new(folder.path());
    rig.search("spinner");
    rig.sees(&["1000000", "Plays: 1"]);
    rig.tap("Escape");
    rig.search("long cut");
    rig.sees(&["Odd Rows (Long Cut)", "775000", "850000"]);
    rig.tap("Escape");
    rig.search("sudden");
    rig.start("F3");
    rig.sees(&["as it was read before a correction"]);
    rig.finish();
    rig.sees(&["0775000"]);
}

#[test]
fn each_replay_still_verifies_and_says_if_its_chart_has_changed() {
    for (replay, chart, score, has_changed) in [
        ("f24015e4f61f41f5", "rows.sm", 775_000, false),
        ("e7b78eba8ed0f1d4", "rows.sm", 850_000, true),
        ("2ad6f523b64774d7", "rows.sm", 850_000, true),
        ("6a0ce6eb3fe1508f", "tempo.ssc", 775_000, true),
        ("aa1e034ccc66d12d", "spinner.osu", 1_000_000, true),
    ] {
        let (replay, chart) = (
            format!("data/replays/{replay}.json"),
            format!("songs/{chart}"),
        );
        let mut verify = Command::new(GAME);
        verify.args(["verify", &replay, "--chart-file", &chart, "--json"]);
        let output = verify.current_dir(stored()).output().unwrap();
        let result: Value = serde_json::from_slice(&output.stdout).unwrap();
        assert_eq!(result["score"], score);
        let said = String::from_utf8_lossy(&output.stderr);
        assert_eq!(said.contains("before a correction"), has_changed, "{said}");
    }
}
