//! The real window and sound device, on a private display and sound server.

use std::fs;
use std::path::Path;
use std::process::Command;

use wirework::prelude::*;
use wirework_synth::{Preset, Render};

const GAME: &str = env!("CARGO_BIN_EXE_demo-asteroids");

/// The middle of what is the ship's colour, in the game's units, away from the lives and the text.
fn ship_in(file: &Path, width: usize) -> Option<Vec2> {
    let bytes = fs::read(file).unwrap();
    assert_eq!(bytes.len(), width * width * 3 / 4 * 3, "{file:?}");
    let cyan = bytes
        .chunks(3)
        .enumerate()
        .filter(|(_, rgb)| rgb[1] > 110 && rgb[0] < rgb[1] / 2);
    let places =
        cyan.map(|(at, _)| vec2((at % width) as f32, (at / width) as f32) * 800.0 / width as f32);
    let places: Vec<_> = places.filter(|at| at.x > 120.0 && at.y < 520.0).collect();
    (places.len() > 20).then(|| places.iter().sum::<Vec2>() / places.len() as f32)
}

/// How like the start of `pew` the first sound in a recording is, up to 1.
fn likeness_to_pew(file: &Path) -> f32 {
    let bytes = fs::read(file).unwrap();
    let heard: Vec<_> = bytes
        .as_chunks()
        .0
        .iter()
        .map(|sample| f32::from_le_bytes(*sample))
        .collect();
    let pew = Render::new()
        .seconds(0.05)
        .samples(Preset::named("pew").unwrap().patch().mono())
        .unwrap();
    let onset = heard
        .iter()
        .position(|sample| sample.abs() > 0.05)
        .expect("the recording is silent");
    assert!(onset > 100, "there was a sound before the shot");
    let dot = |a: &[f32], b: &[f32]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f32>();
    let parts = heard[onset - 20..].windows(pew.len()).take(40);
    parts
        .map(|part| dot(part, &pew) / (dot(part, part) * dot(&pew, &pew)).sqrt())
        .fold(0.0, f32::max)
}

#[test]
fn keys_change_the_picture_and_the_sound_through_resizes_a_stall_and_a_lost_device() {
    let (root, folder) = (
        Path::new(env!("CARGO_MANIFEST_DIR")),
        tempfile::tempdir().unwrap(),
    );
    let mut play = Command::new(root.join("../scripts/with-desktop"));
    let played = play
        .arg(root.join("tests/play.sh"))
        .arg(GAME)
        .arg(folder.path())
        .status()
        .unwrap();
    let file = |name: &str| folder.path().join(name);
    let messages = fs::read_to_string(file("messages.txt")).unwrap_or_default();
    assert!(played.success(), "{messages}");

    let ship = |name: &str, width| {
        ship_in(&file(name), width).unwrap_or_else(|| panic!("no ship in {name}"))
    };
    let middle = vec2(400.0, 300.0);
    assert!(ship("start.rgb", 800).distance(middle) < 5.0);
    let moved = ship("thrust.rgb", 800) - middle;
    assert!(moved.y < -20.0 && moved.x.abs() < 5.0, "{moved}");
    for (name, width) in [
        ("rewound.rgb", 800),
        ("large.rgb", 1200),
        ("refocused.rgb", 1200),
    ] {
        assert!(ship(name, width).distance(middle) < 5.0, "{name}");
    }

    for name in ["shot.f32", "shot-after-stall.f32", "shot-again.f32"] {
        assert!(
            likeness_to_pew(&file(name)) > 0.9,
            "{name}: {}",
            likeness_to_pew(&file(name))
        );
    }
    // Only a debug build reloads its sounds.
    assert_eq!(
        likeness_to_pew(&file("edited.f32")) < 0.5,
        cfg!(debug_assertions)
    );
    let warnings: Vec<_> = messages
        .lines()
        .filter(|line| line.contains("sound") || line.contains("ALSA"))
        .collect();
    assert!(
        matches!(warnings[..], [only] if only.contains("the sound device stopped")),
        "{messages}"
    );
}

#[test]
fn no_display_is_a_message() {
    let output = Command::new(GAME)
        .env_remove("DISPLAY")
        .env_remove("WAYLAND_DISPLAY")
        .env_remove("WAYLAND_SOCKET")
        .output()
        .unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("is there a display?"));
}
