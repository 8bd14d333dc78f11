use wirework_rhythm::catch::FruitKind;
use wirework_rhythm::prelude::*;
use wirework_rhythm::{NoteId, Scroll};

use crate::tools::*;

const PLAIN: &str = r#"title = "Night Drive"
artist = "Wirework"
audio = "night-drive.ogg"            # or a .wire patch; relative to this file
bpm = 120
offset = 1.0
tempo = [{ beat = 64, bpm = 180 }]

[[charts]]
difficulty = "Easy"
level = 2
lanes = 4
notes = [{ beat = 0, lane = 0 }, { beat = 1.5, lane = 3, hold = 2 }, { beat = 67, lane = 1, hold = 0 }]
"#;
const PLAIN_NOTES: &str = "0@1 3@1.75-2.75 1@34";

#[test]
fn the_fixed_keys_are_read() {
    let song = import("a.toml", PLAIN);
    assert_eq!(
        (&*song.title, &*song.artist, song.audio.as_deref()),
        ("Night Drive", "Wirework", Some("night-drive.ogg"))
    );
    assert_eq!(
        (
            &*song.charts[0].name,
            song.charts[0].level,
            listed(&song, 0)
        ),
        ("Easy", 2, PLAIN_NOTES.into())
    );
}

#[test]
fn a_stored_file_of_version_1_opens_whole() {
    let song = import("all.toml", include_str!("../data/every-key.toml"));
    assert_eq!(
        (
            song.preview,
            song.length,
            song.sync,
            song.background.as_deref()
        ),
        (
            Some(secs(4.0)),
            Some(secs(30.0)),
            secs(0.009),
            Some("sky.png")
        )
    );
    assert_eq!(listed(&song, 0), "0@0 1@0.25-2r 2@1 3@1.5m 0@2.5f 2@7-8");
    let chart = lanes_of(&song, 0).chart();
    let slow = chart.get(NoteId(2)).unwrap();
    assert_eq!(
        (
            slow.head(),
            chart.groups()[slow.group()].properties["Colour"].as_str()
        ),
        (Scroll::new(0.5), Some("red"))
    );
    assert_eq!(
        (
            chart.tempo().beats_per_measure(),
            chart.groups()[0].scroll.speed_at(secs(0.25))
        ),
        (3, 1.25)
    );
    assert_eq!(
        (
            chart.chain(NoteId(0)).len(),
            chart.children(NoteId(0)).count()
        ),
        (2, 1)
    );

    let catch = catch_of(&song, 1);
    let fruit: Vec<_> = catch
        .chart()
        .iter()
        .map(|note| (note.start(), note.kind().x, note.kind().kind))
        .collect();
    assert_eq!(
        (catch.size(), &fruit[..]),
        (
            4.0,
            &[
                (secs(2.0), 100.0, FruitKind::Fruit),
                (secs(3.0), 512.0, FruitKind::Banana)
            ][..]
        )
    );
}

#[test]
fn a_file_as_people_save_it_reads_the_same() {
    let folder = tempfile::tempdir().unwrap();
    let utf16: Vec<u8> = format!("\u{feff}{PLAIN}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let texts = [
        format!("\u{feff}{PLAIN}"),
        PLAIN.replace('\n', "\r\n"),
        PLAIN.replace('\n', "\r"),
        PLAIN.trim().replace(" = ", "\t=\t"),
        PLAIN.to_uppercase(),
    ];
    for bytes in texts.map(String::into_bytes).into_iter().chain([utf16]) {
        let path = folder.path().join("Ночь 夜.TOML");
        std::fs::write(&path, bytes).unwrap();
        assert_eq!(listed(&Song::load(&path).unwrap(), 0), PLAIN_NOTES);
    }
}

#[test]
fn each_mistake_names_the_file_and_the_line_or_the_chart_and_beat() {
    let cases: &[(&str, &str, &[&str])] = &[
        ("bpm = 120", "bpm = 0", &["line 4", "above zero, not 0"]),
        ("bpm = 120", "bpm = -120", &["line 4", "not -120"]),
        ("bpm = 120", "bpm = nan", &["line 4", "not NaN"]),
        ("bpm = 120", "bpm = 120,5", &["line 4", "120,5"]),
        ("bpm = 120", "", &["no `bpm`"]),
        ("bpm = 120", "bpm = 120\nBPM = 90", &["given twice"]),
        ("bpm = 180", "bpm = 0", &["line 6", "beat 64", "above zero"]),
        ("bpm = 180", "bpm = inf", &["line 6", "beat 64"]),
        (
            "bpm = 180",
            "stop = -1",
            &["line 6", "`stop` cannot be negative"],
        ),
        (
            "bpm = 180",
            "bpm = 180, over = 4, ease = \"in-wobble\"",
            &["line 6", "wobble", "sine"],
        ),
        ("offset = 1.0", "offset = nan", &["line 5", "`offset`"]),
        ("{ beat = 0, lane = 0 }", "0", &["line 12", "a note like"]),
        ("{ beat = 64, bpm = 180 }", "180", &["line 6", "a row like"]),
        ("offset", "ofset", &["line 5", "unknown field `ofset`"]),
        ("level", "levle", &["line 10", "unknown field `levle`"]),
        ("hold = 2", "held = 2", &["line 12", "unknown field `held`"]),
        (
            "lane = 3",
            "lane = 4",
            &["line 12", "chart \"Easy\"", "beat 1.5", "lane 4", "0 to 3"],
        ),
        (
            "lane = 3",
            "lane = -1",
            &["chart \"Easy\"", "beat 1.5", "lane -1"],
        ),
        (
            "lane = 3",
            "lane = 259",
            &["chart \"Easy\"", "beat 1.5", "lane 259"],
        ),
        (
            "beat = 0, lane = 0",
            "beat = 2, lane = 3",
            &["chart \"Easy\"", "beat 2", "overlaps", "lane 3"],
        ),
        (
            "beat = 0, lane = 0",
            "beat = 67, lane = 1",
            &["chart \"Easy\"", "beat 67", "overlaps"],
        ),
        (
            "beat = 0,",
            "beat = nan,",
            &["line 12", "chart \"Easy\"", "`beat`"],
        ),
        ("beat = 0,", "beat = 1e30,", &["chart \"Easy\"", "24 hours"]),
        (
            "beat = 0,",
            "beat = 0, group = \"back\",",
            &["chart \"Easy\"", "beat 0", "\"back\""],
        ),
        (
            "hold = 2",
            "hold = -2",
            &["chart \"Easy\"", "beat 1.5", "`hold` cannot be negative"],
        ),
        (
            "hold = 2",
            "hold = 2, kind = \"mine\"",
            &["chart \"Easy\"", "beat 1.5", "mine"],
        ),
        ("lanes = 4", "lanes = 19", &["chart \"Easy\"", "1 to 18"]),
        ("lanes = 4", "lanes = 0", &["chart \"Easy\"", "1 to 18"]),
        ("lanes = 4", "", &["chart \"Easy\"", "`lanes`"]),
        ("\"Easy\"", "“Easy”", &["line 9", "“Easy”"]),
        (
            "title",
            "version = 2\nnovelty = 1\ntitle",
            &["version 2", "newer"],
        ),
    ];
    for (old, new, parts) in cases {
        assert_refused("my song.toml", &PLAIN.replacen(old, new, 1), parts);
    }
    assert_refused(
        "c.toml",
        "bpm = 60\n[[charts]]\nmode = \"catch\"\ndifficulty = \"Cup\"\nnotes = [{ beat = 2, x = 513 }]",
        &["\"Cup\"", "beat 2", "513"],
    );
}

#[test]
fn a_file_that_is_no_chart_says_so() {
    assert_refused(
        "notes.txt",
        PLAIN,
        &["not a chart", ".toml, .osu, .sm or .ssc"],
    );
    assert_refused(
        "Cargo.toml",
        "[package]\nname = \"x\"",
        &["line 1", "unknown field `package`"],
    );
    assert_refused("a.toml", "bpm = 100", &["no charts"]);
    for name in ["a.toml", "a.osu", "a.sm", "a.ssc"] {
        assert_refused(name, "", &["not a"]);
        assert_refused(name, "Dear diary,\ntoday I wrote no chart.", &["line 1"]);
    }
    assert!(
        Song::load("no/such.sm")
            .unwrap_err()
            .to_string()
            .starts_with("no/such.sm: cannot read it")
    );
}

#[test]
fn inherited_timing_counts_against_the_limit() {
    let tempo: String = (0..1000)
        .map(|beat| format!("{{ beat = {beat}, bpm = 100, over = 1 }},"))
        .collect();
    assert_refused(
        "a.toml",
        &format!(
            "bpm = 60\ntempo = [{tempo}]\n{}",
            "[[charts]]\nlanes = 1\noffset = 1\n".repeat(500)
        ),
        &["limit of 1000000 tempo"],
    );
}

#[test]
fn an_inherited_scroll_change_stays_on_its_beat() {
    let song = import(
        "a.toml",
        "bpm = 120\nscroll = [{ beat = 4, speed = 2 }]\n[[charts]]\nlanes = 1\nbpm = 60\ngroups = [{ name = \"a\", offset = 1 }]",
    );
    assert!(
        song.charts[0]
            .mode
            .groups()
            .iter()
            .map(|group| group.scroll.changes()[0].at)
            .eq([secs(4.0), secs(5.0)])
    );
}

#[test]
fn a_bad_chart_or_optional_field_is_a_warning_beside_a_good_chart() {
    for (bad, cause) in [
        ("lanes = 2\nnotes = [{ beat = 0, lane = 2 }]", "lane 2"),
        ("lanse = 2\nnotes = [{ beat = 0, lane = 0 }]", "`lanse`"),
        ("lanes = 2\nnotes = [{ time = 1e6, lane = 0 }]", "24 hours"),
    ] {
        let song = import("a.toml", &format!("{PLAIN}\n[[charts]]\n{bad}"));
        assert_eq!(
            (song.charts.len(), listed(&song, 0)),
            (1, PLAIN_NOTES.into())
        );
        assert_warns(&song, &[cause, "the chart is left out", "1 note"]);
    }
    for field in ["preview = \"soon\"", "length = nan", "background = 7"] {
        let song = import("a.toml", &format!("{field}\n{PLAIN}"));
        assert_eq!(listed(&song, 0), PLAIN_NOTES);
        assert_warns(&song, &["line 1", "left out"]);
    }
}
