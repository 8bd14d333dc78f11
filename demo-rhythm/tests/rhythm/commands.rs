use std::fs;
use std::process::Command;

use serde_json::{Value, json};
use tempfile::TempDir;

pub const GAME: &str = env!("CARGO_BIN_EXE_demo-rhythm");

/// A folder with `song.sm`, whose first chart is 240 taps and whose second has each kind of note.
fn folder() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    let taps = vec!["1000\n0100\n0010\n0001"; 60].join(",");
    let text = format!(
        "#TITLE:Red \x1b[31m;#OFFSET:-0.5;#BPMS:0=240;#NOTES:dance-single::Easy:2::{taps};#NOTES:dance-single::Hard:9::0201\nM3F0;"
    );
    fs::write(folder.path().join("song.sm"), text).unwrap();
    folder
}

/// The status, the standard output and the standard error.
fn run(folder: &TempDir, arguments: &str) -> (i32, String, String) {
    let output = Command::new(GAME)
        .args(arguments.split(' '))
        .current_dir(folder.path())
        .env_remove("DISPLAY")
        .output()
        .unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (
        output.status.code().unwrap(),
        text(output.stdout),
        text(output.stderr),
    )
}

fn json(folder: &TempDir, arguments: &str) -> Value {
    let (status, output, errors) = run(folder, &format!("{arguments} --json"));
    assert_eq!((status, &*errors), (0, ""));
    serde_json::from_str(&output).unwrap()
}

#[test]
fn check_lists_the_notes_and_convert_keeps_them() {
    let folder = folder();
    let checked = json(&folder, "check song.sm");
    let hard = &checked["charts"][1];
    assert_eq!(
        json!(["difficulty", "lanes", "taps", "holds", "mines", "notes"].map(|key| &hard[key])),
        json!(["Hard", 4, 1, 1, 1, [[0.5, 1, 1.0], [0.5, 3, null]]])
    );
    let table = run(&folder, "check song.sm").1;
    assert!(
        table.contains("0      Easy        2      4 lanes  1:00    240 taps, 0 holds, 0 mines")
            && !table.contains('\x1b'),
        "{table}"
    );

    assert_eq!(run(&folder, "convert song.sm -o song.toml").0, 0);
    assert_eq!(json(&folder, "check song.toml"), checked);
    assert_eq!(
        run(&folder, "convert song.sm").1,
        fs::read_to_string(folder.path().join("song.toml")).unwrap()
    );
}

#[test]
fn check_counts_a_catch_charts_fruit() {
    let folder = folder();
    let text = "osu file format v14\n[General]\nMode:2\n[Difficulty]\nSliderMultiplier:1\n[TimingPoints]\n0,150\n[HitObjects]\n0,0,0,2,0,L|500:0,1,200";
    fs::write(folder.path().join("a.osu"), text).unwrap();
    let checked = json(&folder, "check a.osu");
    assert_eq!(
        json!(["mode", "fruits", "droplets", "tiny_droplets"].map(|key| &checked[key])),
        json!(["catch", 2, 1, 2])
    );
    assert_eq!(json(&folder, "autoplay a.osu")["score"], 1_000_000);
}

#[test]
fn autoplay_earns_what_its_skill_should_at_any_frame_rate() {
    let folder = folder();
    let summary = |result: Value| {
        json!(["score", "grade", "max_combo", "full_combo", "failed"].map(|key| &result[key]))
    };
    assert_eq!(
        summary(json(&folder, "autoplay song.sm")),
        json!([1_000_000, "S+", 240, true, false])
    );
    // Each three notes cost 3 of the 50 life, so the 17th miss is the end.
    assert_eq!(
        summary(json(&folder, "autoplay song.sm --miss-every 3")),
        json!([141_667, "D", 2, false, true])
    );

    let loose = json(&folder, "autoplay song.sm --error-ms 70 --fps 30");
    assert!(
        (600_000..=990_000).contains(&loose["score"].as_u64().unwrap())
            && loose["full_combo"] == true
    );
    assert_eq!(
        json(&folder, "autoplay song.sm --error-ms 70 --fps 1000"),
        loose
    );
    assert_ne!(
        json(&folder, "autoplay song.sm --error-ms 70 --seed 1"),
        loose
    );
    assert!(
        run(&folder, "autoplay song.sm")
            .1
            .contains("score        1000000")
    );
}

#[test]
fn autoplay_holds_a_note_for_a_day() {
    let folder = folder();
    let notes = "[{ beat = 0, lane = 0, hold = 86000 }, { beat = 43000, lane = 1 }]";
    let text = format!("title = \"Day\"\nbpm = 60\n[[charts]]\nlanes = 4\nnotes = {notes}");
    fs::write(folder.path().join("day.toml"), text).unwrap();
    let result = json(&folder, "autoplay day.toml");
    assert_eq!(
        json!([
            result["score"],
            result["counts"]["ok"],
            result["counts"]["perfect"]
        ]),
        json!([1_000_000, 1, 2])
    );
}

#[test]
fn verify_finds_the_replays_chart_and_refuses_what_was_not_earned() {
    let folder = folder();
    for options in [
        "--chart 1 --error-ms 100",
        "--miss-every 3",
        "--error-ms 200",
    ] {
        let played = json(
            &folder,
            &format!("autoplay song.sm {options} --record run.json"),
        );
        assert_eq!(
            json(&folder, "verify run.json --chart-file song.sm"),
            played
        );
    }
    let rewrite = |from: &str, to: &str, old: &str, new: &str| {
        fs::write(
            folder.path().join(to),
            fs::read_to_string(folder.path().join(from))
                .unwrap()
                .replace(old, new),
        )
        .unwrap()
    };
    rewrite("run.json", "proud.json", "\"score\":", "\"score\":1");
    rewrite("song.sm", "other.sm", "0=240", "0=241");
    for (arguments, cause) in [
        (
            "proud.json --chart-file song.sm",
            "not what its presses earn",
        ),
        ("run.json --chart-file other.sm", "another chart"),
        ("song.sm --chart-file song.sm", "not a rhythm replay"),
    ] {
        let (status, output, errors) = run(&folder, &format!("verify {arguments} --json"));
        assert!(
            (status, &*output) == (1, "") && errors.contains(cause),
            "{errors}"
        );
    }
}

#[test]
fn bad_input_is_status_1_bad_usage_is_2_and_the_chart_is_never_overwritten() {
    let folder = folder();
    let cases = [
        ("check gone.sm --json", 1, "gone.sm: cannot read it"),
        ("autoplay song.sm --chart 2", 1, "0 to 1"),
        (
            "autoplay song.sm --record ./song.sm",
            1,
            "the chart file itself",
        ),
        ("convert song.sm -o song.sm", 1, "must end in .toml"),
        (
            "convert song.sm -o no/folder.toml",
            1,
            "cannot write no/folder.toml",
        ),
        ("autoplay song.sm --fps 0", 2, "from 1 to 10000"),
        ("autoplay song.sm --error-ms nan", 2, "from 0 to 10000"),
        ("verify", 2, "<FILE>"),
        (
            "no-such-folder",
            1,
            if cfg!(feature = "window") {
                "is not a folder"
            } else {
                "no window"
            },
        ),
    ];
    for (arguments, expected, cause) in cases {
        let (status, output, errors) = run(&folder, arguments);
        assert!(
            (status, &*output) == (expected, "") && errors.contains(cause),
            "{arguments}: {errors}"
        );
    }
    assert_eq!(json(&folder, "check song.sm")["charts"][0]["taps"], 240);
}

/// If this fails, the rules have changed. `docs/compatibility.md` says what to do.
#[test]
fn stored_replays_of_both_rulesets_give_their_golden_digests() {
    let folder = folder();
    for (replay, chart, digest) in [
        (
            include_str!("../data/lanes-replay.json"),
            "mania.osu",
            "bbfd41b3bcb95691",
        ),
        (
            include_str!("../data/catch-replay.json"),
            "catch.osu",
            "564a801e5012b027",
        ),
    ] {
        let stored = format!(
            "{}/../rhythm/tests/data/{chart}",
            env!("CARGO_MANIFEST_DIR")
        );
        fs::copy(stored, folder.path().join(chart)).unwrap();
        fs::write(folder.path().join("replay.json"), replay).unwrap();
        assert_eq!(
            json(&folder, &format!("verify replay.json --chart-file {chart}"))["digest"],
            digest
        );
    }
}
