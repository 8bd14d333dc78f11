use std::fs;
use std::path::Path;
use std::process::Command;

use demo_asteroids::rules::{Keys, RULES};
use serde_json::Value;
use wirework::replay::Recorder;
use wirework_host::{Image, STEP};

/// Its status, and what it printed: the output on success, and otherwise the message.
fn run(folder: &Path, arguments: &str) -> (i32, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_demo-asteroids"));
    let output = command
        .current_dir(folder)
        .args(arguments.split(' '))
        .output()
        .unwrap();
    let (said, other) = if output.status.success() {
        (output.stdout, output.stderr)
    } else {
        (output.stderr, output.stdout)
    };
    assert_eq!(String::from_utf8_lossy(&other), "");
    (
        output.status.code().unwrap(),
        String::from_utf8(said).unwrap(),
    )
}

#[test]
fn a_simulation_writes_a_replay_a_picture_and_a_sound_and_verifies() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let simulated = run(
        folder,
        "simulate --seed 4 --seconds 12 --record r --screenshot s.png --wav w.wav --json",
    );
    let report: Value = serde_json::from_str(&simulated.1).unwrap();
    assert!(
        report["steps"] == 1440
            && report["score"].as_u64() > Some(0)
            && report["wave"].as_u64() >= Some(1)
    );
    assert_eq!(run(folder, "verify r --json"), simulated);
    assert_eq!(
        run(folder, "simulate --seed 4 --seconds 12 --json"),
        simulated
    );
    assert!(
        !run(folder, "simulate --seed 5 --seconds 12")
            .1
            .contains(report["digest"].as_str().unwrap())
    );

    assert_eq!(
        Image::from_bytes(&fs::read(folder.join("s.png")).unwrap())
            .unwrap()
            .size()
            .to_array(),
        [800.0, 600.0]
    );
    let sound = hound::WavReader::open(folder.join("w.wav")).unwrap();
    assert_eq!((sound.duration(), sound.spec().channels), (12 * 48_000, 2));
    assert!(
        sound
            .into_samples::<i16>()
            .any(|sample| sample.unwrap() > 3000)
    );
}

#[test]
fn a_bad_replay_is_refused_with_its_cause() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    run(folder, "simulate --seconds 3 --record good");
    let good = fs::read(folder.join("good")).unwrap();
    let changed = |at: usize| [&good[..at], &[good[at] + 1], &good[at + 1..]].concat();
    let forged = |rules| {
        let mut recorder = Recorder::new(rules, 0, STEP);
        (0..200).for_each(|_| recorder.record(&Keys::default(), Some(&0)));
        recorder.finish().to_bytes()
    };
    let cases = [
        (good[..good.len() / 2].to_vec(), "cut short"),
        (changed(30), "altered"),
        (changed(16), "version 2, which is newer"),
        (Vec::new(), "not a Wirework replay"),
        (forged("breakout 1"), "breakout 1"),
        (forged(RULES), "steps 1 to 120"),
    ];
    for (bytes, cause) in cases {
        fs::write(folder.join("bad"), bytes).unwrap();
        let (status, message) = run(folder, "verify bad --json");
        assert!(status == 1 && message.contains(cause), "{message}");
    }
    assert_eq!(run(folder, "verify missing").0, 1);
    for other in ["no/such/folder", "./good"] {
        assert_eq!(
            run(
                folder,
                &format!("simulate --seconds 1 --record good --screenshot {other}")
            )
            .0,
            1
        );
        assert_eq!(fs::read(folder.join("good")).unwrap(), good);
    }
    assert_eq!(
        ["-1", "nan", "1e9"].map(|seconds| run(folder, &format!("simulate --seconds {seconds}")).0),
        [2; 3]
    );
}

/// If this fails, the rules have changed. `docs/compatibility.md` says what to do.
#[test]
fn a_stored_replay_gives_its_golden_digest() {
    let data = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data");
    let golden = (
        0,
        "10800 steps, score 12040, wave 5, digest 2a86c18f5c4be480\n".into(),
    );
    assert_eq!(run(&data, "verify rules-1.replay"), golden);
    assert_eq!(run(&data, "simulate --seed 11 --seconds 90"), golden);
}
