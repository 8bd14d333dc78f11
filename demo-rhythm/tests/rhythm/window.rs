//! The real window and sound device, on a private display and sound server.

use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::Value;

use crate::commands::GAME;
use crate::rig::{replays, write};

#[test]
fn real_key_presses_are_in_the_saved_replay_and_the_song_is_heard() {
    let (root, folder) = (
        Path::new(env!("CARGO_MANIFEST_DIR")),
        tempfile::tempdir().unwrap(),
    );
    // Chords 250 ms apart leave no moment out of a window, so each press hits however late it is.
    let notes: String = (0..32)
        .map(|beat| format!("{{ beat = {beat}, lane = 0 }}, {{ beat = {beat}, lane = 3 }},"))
        .collect();
    write(
        folder.path(),
        "songs/drill.toml",
        format!(
            "title = \"Drill\"\naudio = \"TONE.wire\"\nbpm = 240\noffset = 3\npreview = 100\n[[charts]]\nlanes = 4\nnotes = [{notes}]"
        ),
    );
    write(
        folder.path(),
        "songs/tone.wire",
        "(0 >> lasting(2.5)).then(sine(440) * 0.5 >> lasting(3))",
    );

    let mut play = Command::new(root.join("../scripts/with-desktop"));
    let played = play
        .arg(root.join("tests/play.sh"))
        .arg(GAME)
        .arg(folder.path())
        .status()
        .unwrap();
    assert!(
        played.success(),
        "{}",
        fs::read_to_string(folder.path().join("messages.txt")).unwrap_or_default()
    );

    let [replay] = &replays(&folder.path().join("wirework/rhythm"))[..] else {
        panic!("there should be one replay")
    };
    let verified = Command::new(GAME)
        .arg("verify")
        .arg(replay)
        .arg("--chart-file")
        .arg(folder.path().join("songs/drill.toml"))
        .arg("--json")
        .output()
        .unwrap();
    let result: Value = serde_json::from_slice(&verified.stdout).unwrap();
    let hits: u64 = ["perfect", "great", "good"]
        .iter()
        .filter_map(|key| result["counts"][key].as_u64())
        .sum();
    assert!(hits >= 16 && result["failed"] == true, "{result}");
    let saved: Value = serde_json::from_slice(&fs::read(replay).unwrap()).unwrap();
    let lanes: std::collections::BTreeSet<_> = saved["presses"]
        .as_array()
        .unwrap()
        .iter()
        .map(|press| press[1].as_u64().unwrap())
        .collect();
    assert_eq!(lanes, [0, 3].into());

    let heard = fs::read(folder.path().join("song.f32")).unwrap();
    let loud = heard
        .as_chunks()
        .0
        .iter()
        .filter(|sample| f32::from_le_bytes(**sample).abs() > 0.2)
        .count();
    // The tone is over half of its peak for two thirds of its three seconds.
    assert!((90_000..105_000).contains(&loud), "{loud}");
}
