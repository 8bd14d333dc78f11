use std::path::Path;
use std::process::{Command, Stdio};
use std::{env, fs, thread};

use demo_rhythm::store::{Scores, Settings, Stored};
use wirework::prelude::*;
use wirework::replay::Digest;
use wirework_host::files;
use wirework_rhythm::prelude::*;
use wirework_rhythm::{Recording, lanes::LaneNote};

use crate::rig::*;

#[test]
fn two_games_that_are_open_at_once_keep_each_others_scores_and_settings() {
    let folder = tempfile::tempdir().unwrap();
    drill(folder.path(), 4);
    let games = [(4, "F1 Right Escape"), (2, "F1 Down Down Left Escape")]
        .map(|(hits, keys)| (Rig::new(folder.path()), hits, keys));
    for (mut rig, hits, keys) in games {
        rig.tap(keys);
        rig.search("drill");
        rig.start("Enter");
        rig.queue(Time::ZERO, DFJK, &drilled(hits, 0.0));
        rig.finish();
    }
    let mut rig = Rig::new(folder.path());
    rig.search("drill");
    rig.sees(&["Plays: 2", "1000000"]);
    rig.tap("F1");
    rig.sees(&["speed|110%", "Music volume|75%"]);
}

fn one_note() -> Lanes {
    Lanes::new(
        1,
        Chart::new([], [Note::short(Beat::ZERO, LaneNote::tap(0))]).unwrap(),
    )
    .unwrap()
}

/// Saves a play that differs from any other, as the game does.
fn save(file: &Path, number: i64) {
    let presses = [Press {
        time: Time::from_ticks(number),
        button: 0,
        down: true,
    }];
    let played = demo_rhythm::store::Played::new(
        one_note().digest(),
        "a".into(),
        Recording::new(&one_note(), presses),
    );
    Scores::prepare(&played, file).unwrap();
    files::update(file, Scores::VERSION, |scores: &mut Scores| {
        scores.apply(&played)
    })
    .unwrap();
}

fn saved(file: &Path, chart: Digest) -> usize {
    let scores: Scores = files::peek(file, Scores::VERSION).unwrap();
    for score in scores.of(chart) {
        Recording::from_json(&fs::read(score.replay_path(file)).unwrap()).unwrap();
    }
    scores.of(chart).len()
}

#[test]
fn saves_at_the_same_instant_lose_none() {
    let folder = tempfile::tempdir().unwrap();
    let file = &folder.path().join("scores.json");
    thread::scope(|scope| {
        (0..4).for_each(|game| {
            _ = scope.spawn(move || (0..10).for_each(|play| save(file, 10 * game + play)))
        })
    });
    assert_eq!(saved(file, one_note().digest()), 40);
}

/// The test runs itself again as the process to kill, which reports each save that it finishes.
#[test]
fn a_kill_while_saving_loses_none() {
    use std::io::{BufRead, BufReader};
    if let (Some(file), Ok(round)) = (env::var_os("SAVE_TO"), env::var("ROUND")) {
        for number in 0..10_000 {
            save(
                file.as_ref(),
                10_000 * round.parse::<i64>().unwrap() + number,
            );
            eprintln!("saved");
        }
    }
    let (folder, mut finished) = (tempfile::tempdir().unwrap(), 0);
    let file = folder.path().join("scores.json");
    for round in 0..12 {
        let mut child = Command::new(env::current_exe().unwrap());
        child
            .args(["a_kill_while_saving", "--nocapture"])
            .env("SAVE_TO", &file)
            .env("ROUND", round.to_string());
        let mut child = child
            .stdout(Stdio::null())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let mut reports = BufReader::new(child.stderr.take().unwrap()).lines();
        assert_eq!(reports.next().unwrap().unwrap(), "saved");
        thread::sleep(std::time::Duration::from_micros(700 * round));
        child.kill().unwrap();
        child.wait().unwrap();
        finished += 1 + reports.count();
        assert!(saved(&file, one_note().digest()) >= finished);
    }
}

#[test]
fn stored_files_of_version_1_open_whole() {
    let folder = tempfile::tempdir().unwrap();
    drill(folder.path(), 4);
    write(
        folder.path(),
        "config/settings.json",
        format!(
            "\u{feff}{}",
            include_str!("../data/settings.json").replace('\n', "\r\n")
        ),
    );
    write(
        folder.path(),
        "data/scores.json",
        include_str!("../data/scores.json"),
    );
    write(
        folder.path(),
        "data/replays/drill.json",
        include_str!("../data/replay.json"),
    );
    let mut rig = Rig::new(folder.path());
    rig.tap("F1");
    rig.sees(&[
        "|150%",
        "|up",
        "|60%",
        "|35%",
        "|+12 ms",
        "|-8 ms",
        "|1024 frames",
        "|Z X Comma Period",
    ]);
    rig.tap("Escape");
    rig.search("drill");
    rig.sees(&["675000 D", "Song offset: -20 ms"]);
    rig.start("F3");
    rig.finish();
    rig.sees(&["0675000", "Perfect|2|Great|1|Good|0|Miss|1"]);
}

#[test]
fn a_damaged_file_is_kept_a_newer_one_is_left_alone_and_a_failed_save_is_tried_again() {
    let folder = tempfile::tempdir().unwrap();
    let (settings, newer) = (
        folder.path().join("config/settings.json"),
        "{ \"version\": 2 }",
    );
    write(
        folder.path(),
        "config/settings.json",
        "{ \"version\": 1, \"dails\": { }",
    );
    Rig::new(folder.path()).sees(&["settings.json.damaged-1", "dails"]);
    assert!(
        fs::read_to_string(folder.path().join("config/settings.json.damaged-1"))
            .unwrap()
            .contains("dails")
    );

    fs::write(&settings, newer).unwrap();
    let mut rig = Rig::new(folder.path());
    rig.tap("F1 Right");
    rig.sees(&[
        "speed|110%",
        "Settings cannot be kept: the file is from a newer version",
    ]);
    assert_eq!(fs::read_to_string(&settings).unwrap(), newer);
    fs::remove_file(&settings).unwrap();
    rig.tap("Down Right");
    let mut rig = Rig::new(folder.path());
    rig.tap("F1");
    rig.sees(&["speed|110%", "direction|up"]);
}

#[test]
fn settings_that_were_edited_by_hand_read_the_same_or_name_the_cause() {
    let folder = tempfile::tempdir().unwrap();
    let peek = |bytes: &[u8]| {
        fs::write(folder.path().join("settings.json"), bytes).unwrap();
        files::peek::<Settings>(folder.path().join("settings.json"), 1)
            .map_err(|error| error.to_string())
    };
    let text = include_str!("../data/settings.json");
    let clean = Ok(peek(text.as_bytes()).unwrap());
    let notepad = format!("\u{feff}{}", text.replace('\n', "\r\n").replace("  ", "\t"));
    assert_eq!(
        peek(
            &notepad
                .encode_utf16()
                .flat_map(u16::to_le_bytes)
                .collect::<Vec<_>>()
        ),
        clean
    );
    let capitals = ["version", "dials", "music", "lanes"]
        .iter()
        .fold(text.to_owned(), |text, word| {
            text.replace(word, &word.to_uppercase())
        });
    assert_eq!(peek(capitals.as_bytes()), clean);
    for (from, to, cause) in [
        ("\"keys\"", "“keys”", "not curly"),
        ("150", "150,5", "not a comma"),
        ("\"version\": 1", "\"version\": \"1\"", "as a whole number"),
        ("\"keys\"", "// my keys\n\"keys\"", "\"// my keys\""),
    ] {
        let message = peek(text.replace(from, to).as_bytes()).unwrap_err();
        assert!(message.contains(cause), "{message}");
    }
}
