//! What holds for a chart file of any format.

use wirework_rhythm::Song;

use crate::tools::{import, listed};

const SONG: &str = include_str!("../data/every-key.toml");
const MANIA: &str = include_str!("../data/mania.osu");
const CATCH: &str = include_str!("../data/catch.osu");
const SM: &str = include_str!("../data/steps.sm");
const SSC: &str = include_str!("../data/steps.ssc");

fn refusal(extension: &str, text: &str) -> String {
    Song::parse(format!("a.{extension}"), text)
        .unwrap_err()
        .to_string()
}

#[test]
fn stored_charts_open() {
    assert_eq!(
        listed(&import("a.osu", MANIA), 0),
        "0@0.5 1@1-1.75 2@1.5 3@2.5"
    );
    // A beat is 0.5 s, with a stop of 0.25 s after beat 2. From beat 4, it is 60 / 180.5 s.
    assert_eq!(
        listed(&import("a.sm", SM), 0),
        "0@0.5 1@1-2.25 2@1.5m 3@2.25 0@2.75-3.4148r 2@3.0824 3@3.7472"
    );
}

#[test]
fn each_format_reads_the_same_however_it_was_saved() {
    for (extension, text) in [
        ("toml", SONG),
        ("osu", MANIA),
        ("osu", CATCH),
        ("sm", SM),
        ("ssc", SSC),
    ] {
        let clean = Song::parse(format!("a.{extension}"), text)
            .unwrap()
            .to_toml();
        let windows = format!("\u{feff}{}", text.trim_end().replace('\n', "\r\n"));
        for bytes in [
            windows.clone().into_bytes(),
            windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            windows.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            text.replace('\n', "\t\n\t").into_bytes(),
        ] {
            let song =
                Song::from_bytes(format!("夜 é.{}", extension.to_uppercase()), &bytes).unwrap();
            assert_eq!(song.to_toml(), clean);
        }
    }
}

#[test]
fn a_form_that_is_ambiguous_is_named() {
    for (extension, text, cause) in [
        ("toml", SONG.replace("0.009", "0,009"), "not a comma"),
        (
            "toml",
            SONG.replace("beat = 0.5", "beat = 0,5"),
            "not a comma",
        ),
        (
            "toml",
            SONG.replace("\"Wirework\"", "“Wirework”"),
            "not curly",
        ),
        (
            "toml",
            SONG.replace("bpm = 120", "bpm =\u{a0}120"),
            "non-breaking",
        ),
        (
            "toml",
            SONG.replace("sky.png", r"C:\Users\sky.png"),
            "backslash",
        ),
        (
            "osu",
            CATCH.replace("[HitObjects]", "9,333,33,4,1,0,100,1,0\n[HitObjects]"),
            "not a comma",
        ),
        ("osu", CATCH.replace("1.4", "1,4"), "not a comma"),
        ("sm", SM.replace("-0.500", "-0,500"), "not a comma"),
        ("ssc", SSC.replace("180.500", "180,500"), "a point"),
    ] {
        let message = refusal(extension, &text);
        assert!(
            message.contains(cause) && message.contains("line "),
            "{message}"
        );
    }
    let song = Song::parse("a.sm", &SM.replace("START:1.000", "START:1,5")).unwrap();
    assert!(song.warnings[0].contains("not a comma"));
    // With no sliders, no note depends on the tempo.
    let song = Song::parse("a.osu", &MANIA.replace("333.33", "333,33")).unwrap();
    assert!(song.warnings[0].contains("not a comma"));
}

#[test]
fn a_file_that_is_not_utf8_plays_and_says_so() {
    for (name, text) in [("a.sm", SM), ("a.osu", MANIA), ("a.toml", SONG)] {
        let (before, after) = text.split_once("Wirework").unwrap();
        // 夜, in Shift JIS.
        let bytes = [before.as_bytes(), b"\x96\xe9", after.as_bytes()].concat();
        let [clean, garbled] =
            [text.as_bytes(), &bytes].map(|bytes| Song::from_bytes(name, bytes).unwrap());
        assert_eq!(
            garbled.charts[0].mode.digest(),
            clean.charts[0].mode.digest()
        );
        assert!(
            garbled.warnings[0].contains("not UTF-8") && garbled.warnings[1..] == clean.warnings
        );
    }
}

#[test]
fn what_would_take_too_much_memory_is_refused() {
    let slider = |points: &str| format!("0,0,9000,2,0,{points},1,10\n");
    for (extension, text, limit) in [
        (
            "toml",
            format!("a = [{}]", "{},".repeat(250_001)),
            "250000 notes",
        ),
        ("toml", "a.a.a.a.a.a = 1\n".repeat(50_001), "250000 notes"),
        ("toml", "\n".repeat((8 << 20) + 1), "8388608 bytes"),
        (
            "toml",
            format!("bpm = 1\n{}", "[[charts]]\n".repeat(1001)),
            "1000 charts",
        ),
        (
            "sm",
            format!("{SM}{}", "#NOTES:dance-single::E:1::1000;".repeat(1000)),
            "1000 charts",
        ),
        ("sm", "#:;".repeat(500_001), "1000000 tags"),
        (
            "osu",
            CATCH.to_owned() + &slider(&format!("B{}", "|1:1|2:2".repeat(2501))),
            "5000 control",
        ),
        (
            "osu",
            CATCH.to_owned() + &slider(&format!("C{}", "|1:1|2:9".repeat(2000))),
            "curves",
        ),
    ] {
        let message = refusal(extension, &text);
        assert!(message.contains(limit), "{message}");
    }
}
