//! The real window and sound device, on a private display and sound server.

use std::fs;
use std::io::{Cursor, Write};
use std::path::Path;
use std::process::Command;

use demo_rhythm::{KEY_NAMES, Places, game};
use serde_json::Value;
use wirework::prelude::*;
use wirework::recording::{Reader, Recording};
use wirework_synth::prelude::*;

use crate::commands::GAME;
use crate::rig::{replays, write};

#[test]
fn an_osz_is_heard_and_played_with_real_keys_to_its_results() {
    let (root, folder) = (
        Path::new(env!("CARGO_MANIFEST_DIR")),
        tempfile::tempdir().unwrap(),
    );
    // Chords 250 ms apart leave no moment out of a window, so each press hits however late it is.
    let notes: String = (0..32)
        .map(|chord| format!("0,0,{0},1,0\n511,0,{0},1,0\n", 3000 + 250 * chord))
        .collect();
    let chart = format!(
        "osu file format v14\n[General]\nAudioFilename: TONE.wav\nPreviewTime: 100000\nMode: 3\n\
        [Difficulty]\nCircleSize:4\n[HitObjects]\n{notes}"
    );
    let tone = (constant(0.0) >> lasting(2.5)).then((sine(440.0) * 0.5) >> lasting(3.0));
    let (tone, _) = Render::new().wav(tone).unwrap();
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in [("drill.osu", chart.as_bytes()), ("tone.wav", &tone)] {
        archive
            .start_file(name, zip::write::SimpleFileOptions::default())
            .unwrap();
        archive.write_all(bytes).unwrap();
    }
    write(
        folder.path(),
        "songs/drill.osz",
        archive.finish().unwrap().into_inner(),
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
        .arg(folder.path().join("songs/drill.osz"))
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
    check_recording(folder.path());
}

/// With its playheads and replies, the window's recording gives the same frames, and saves nothing.
fn check_recording(folder: &Path) {
    let places = Places {
        songs: folder.join("songs"),
        settings: folder.join("again/settings.json"),
        scores: folder.join("again/scores.json"),
    };
    let recording =
        Recording::from_bytes(&fs::read(folder.join("window.replay")).unwrap()).unwrap();
    let actions: Vec<_> = KEY_NAMES.split(' ').collect();
    let (mut game, mut reader) = (
        recording.start(game(places)),
        Reader::among(&recording, &actions),
    );
    let mut playheads = 0;
    while let Some(frame) = reader.play(|step| {
        playheads += u32::from(step.input.playhead().is_some());
        step.run(&mut game, recording.dt())
    }) {
        assert!(frame.is_some());
    }
    assert!(playheads > 600 && !folder.join("again").exists());
    assert_eq!(reader.difference(), None);
}

#[test]
fn a_setting_is_kept_however_the_game_is_closed_just_after() {
    let (root, folder) = (
        Path::new(env!("CARGO_MANIFEST_DIR")),
        tempfile::tempdir().unwrap(),
    );
    let mut close = Command::new(root.join("../scripts/with-desktop"));
    close
        .arg(root.join("tests/close.sh"))
        .arg(GAME)
        .arg(folder.path());
    assert!(close.status().unwrap().success());
    let saved = fs::read(folder.path().join("wirework/rhythm-settings.json")).unwrap();
    // Each of three runs raised it twice by 10.
    let saved: Value = serde_json::from_slice(&saved).unwrap();
    assert_eq!(saved["dials"]["scroll_speed_percent"], 160);
}
