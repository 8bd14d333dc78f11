//! Recordings of the whole game.

use std::fs;
use std::path::Path;
use std::process::Command;

use demo_asteroids::rules::{Action, Keys, arcade};
use demo_asteroids::{Report, game, import};
use wirework::recording::{Reader, Recording};
use wirework_host::Frame;

const GAME: &str = env!("CARGO_BIN_EXE_demo-asteroids");

fn inputs(recording: &Recording) -> Vec<Keys> {
    let (mut reader, mut inputs) = (Reader::new(recording), Vec::new());
    while reader
        .play(|step| {
            inputs.push(step.input);
            None::<Frame>
        })
        .is_some()
    {}
    inputs
}

#[test]
fn a_killed_game_is_resumed_to_the_same_digest() {
    let (scripts, folder) = (
        Path::new(env!("CARGO_MANIFEST_DIR")).join("../scripts"),
        tempfile::tempdir().unwrap(),
    );
    let mut play = Command::new(scripts.join("with-desktop"));
    play.arg(scripts.join("kill-and-resume"))
        .args([GAME, "Asteroids"])
        .arg(folder.path());
    let played = play.output().unwrap();
    assert!(
        played.status.success(),
        "{}",
        String::from_utf8_lossy(&played.stderr)
    );

    let read =
        |name: &str| Recording::from_bytes(&fs::read(folder.path().join(name)).unwrap()).unwrap();
    let (killed, resumed) = (read("killed.replay"), read("resumed.replay"));
    let (steps, mut report) = (killed.steps() as usize, Report::default());
    let scenes = resumed.play(arcade()).unwrap().take(steps);
    scenes.for_each(|scene| report.add(scene.unwrap().as_ref()));
    let verified = fs::read_to_string(folder.path().join("killed.json")).unwrap();
    assert_eq!(serde_json::to_string(&report).unwrap(), verified.trim());

    let keys = inputs(&resumed);
    // The shot came a second before the kill. The key that was then held is not stuck.
    assert!(keys[..steps].iter().any(|keys| keys.pressed(Action::Fire)));
    assert!(keys[steps - 1].held(Action::Right) && keys[steps].released(Action::Right));
    assert!(keys[steps..].iter().any(|keys| keys.pressed(Action::Left)));
}

#[test]
fn a_stored_recording_still_plays_and_a_released_replay_can_be_shown() {
    let file = include_bytes!("../data/window.replay");
    let recording = Recording::from_bytes(file).unwrap();
    assert!(recording.steps() > 240 && Report::verify(file).is_ok());
    assert!(
        recording
            .play(game(None))
            .unwrap()
            .all(|frame| frame.is_ok())
    );

    let (released, mut report) = (include_bytes!("../data/rules-1.replay"), Report::default());
    let scenes = import(released).unwrap().play(arcade()).unwrap();
    scenes.for_each(|scene| report.add(scene.unwrap().as_ref()));
    assert_eq!(
        report.to_string(),
        Report::verify(released).unwrap().to_string()
    );
}

#[test]
fn files_that_cannot_be_used_are_named_before_a_window_opens_and_none_is_lost() {
    let folder = tempfile::tempdir().unwrap();
    let stored = include_bytes!("../data/window.replay");
    fs::write(folder.path().join("run.replay"), stored).unwrap();
    fs::write(folder.path().join("notes"), "hello").unwrap();
    let other =
        wirework::recording::Writer::<char>::new("Wick", 0, wirework_host::STEP).take_bytes();
    fs::write(folder.path().join("wick"), other).unwrap();
    for (arguments, status, message) in [
        ("--replay gone", 1, "cannot play \"gone\""),
        ("--resume notes", 1, "not a Wirework replay"),
        ("--resume wick", 1, "a recording of \"Wick\""),
        ("--record gone/run.replay", 1, "a folder that exists"),
        ("--record run.mp4", 1, "would not be a .mp4"),
        (
            "--replay run.replay --record ./run.replay",
            1,
            "being shown",
        ),
        (
            "--replay run.replay --resume run.replay",
            2,
            "cannot be used with",
        ),
        ("--record run.replay", 1, "is there a display?"),
    ] {
        let mut command = Command::new(GAME);
        command
            .args(arguments.split(' '))
            .current_dir(folder.path());
        let output = command
            .env_remove("DISPLAY")
            .env_remove("WAYLAND_DISPLAY")
            .output()
            .unwrap();
        let printed = String::from_utf8_lossy(&output.stderr);
        assert!(
            output.status.code() == Some(status) && printed.contains(message),
            "{arguments}: {printed}"
        );
    }
    assert_eq!(fs::read(folder.path().join("run.replay")).unwrap(), stored);
}
