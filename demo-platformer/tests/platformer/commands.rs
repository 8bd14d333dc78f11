use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::Value;

/// What the command printed, or its error.
fn run(folder: &Path, line: &str) -> Result<String, String> {
    let line = line.replace("ROOT", env!("CARGO_MANIFEST_DIR"));
    let mut command = Command::new(env!("CARGO_BIN_EXE_demo-platformer"));
    let output = command
        .current_dir(folder)
        .args(line.split(' '))
        .output()
        .unwrap();
    let [printed, error] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    if output.status.success() {
        Ok(printed)
    } else {
        Err(error)
    }
}

/// The width and height in a PNG's header.
fn size(path: &Path) -> [u32; 2] {
    let bytes = fs::read(path).unwrap();
    [16, 20].map(|at| u32::from_be_bytes(*bytes[at..].first_chunk().unwrap()))
}

#[test]
fn each_level_is_finished_and_its_replay_verifies() {
    let folder = tempfile::tempdir().unwrap();
    for (level, seconds, finished) in [
        (1, 120, true),
        (2, 120, true),
        (3, 120, true),
        (3, 5, false),
    ] {
        let played = run(
            folder.path(),
            &format!("simulate --level {level} --seconds {seconds} --record a.replay --json"),
        )
        .unwrap();
        let report: Value = serde_json::from_str(&played).unwrap();
        assert!(
            report["steps"] == seconds * 120 && report["finished"] == finished,
            "{level}: {played}"
        );
        assert_eq!(run(folder.path(), "verify a.replay --json"), Ok(played));
    }
}

#[test]
fn a_screenshot_is_of_the_screen_and_a_drawing_is_of_the_map() {
    let folder = tempfile::tempdir().unwrap();
    run(folder.path(), "simulate --seconds 0 --screenshot a.png").unwrap();
    run(
        folder.path(),
        "draw ROOT/../host/tests/data/small.tmx -o b.png",
    )
    .unwrap();
    assert_eq!(
        ["a.png", "b.png"].map(|name| size(&folder.path().join(name))),
        [[1152, 648], [32, 32]]
    );
}

#[test]
fn mistakes_are_named_and_nothing_is_written() {
    let folder = tempfile::tempdir().unwrap();
    let wide = crate::rules::map_text(&[&"#".repeat(513)]);
    fs::write(
        folder.path().join("slanted.tmx"),
        wide.replace("orthogonal", "staggered"),
    )
    .unwrap();
    fs::write(folder.path().join("wide.tmx"), wide).unwrap();
    let cases = [
        ("simulate --level 4 --seconds 1", "4 is not in 1..=3"),
        ("simulate --seconds -1", "from 0 to 3600"),
        (
            "simulate --seconds 1 --record a.replay --screenshot none/a.png",
            "a folder that exists",
        ),
        ("verify wide.tmx", "\"wide.tmx\": "),
        (
            "verify ROOT/../demo-asteroids/tests/data/rules-1.replay",
            "asteroids 1",
        ),
        ("draw gone.tmx -o a.png", "gone.tmx: there is no such file"),
        (
            "draw slanted.tmx -o a.png",
            "slanted.tmx: line 1: the map is staggered",
        ),
        ("draw wide.tmx -o a.png", "limit of 8192 pixels"),
    ];
    for (line, cause) in cases {
        let error = run(folder.path(), line).unwrap_err();
        assert!(error.contains(cause), "{line}: {error}");
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
}
