//! One small file for each rule of `.osu`.

use wirework_rhythm::NoteId;
use wirework_rhythm::catch::FruitKind::{self, *};
use wirework_rhythm::prelude::*;

use crate::tools::*;

/// A slider moves 100 in a beat, and has a tick on each.
fn text(version: u32, mode: u32, points: &str, objects: &str) -> String {
    format!(
        "osu file format v{version}\n[General]\nMode: {mode}\n[Difficulty]\nCircleSize:4\nSliderMultiplier:1\nSliderTickRate:1\n[TimingPoints]\n{}\n[HitObjects]\n{}",
        points.replace(' ', "\n"),
        objects.replace(' ', "\n")
    )
}

fn mania(points: &str, objects: &str) -> String {
    listed(&import("a.osu", &text(14, 3, points, objects)), 0)
}

/// The milliseconds and places of one kind of note.
fn caught(kind: FruitKind, version: u32, points: &str, objects: &str) -> Vec<(f64, f64)> {
    let song = import("a.osu", &text(version, 2, points, objects));
    let notes = catch_of(&song, 0)
        .chart()
        .in_order()
        .into_iter()
        .filter(|note| note.kind().kind == kind);
    notes
        .map(|note| {
            (
                (note.start().as_secs() * 1e5).round() / 100.0,
                note.kind().x,
            )
        })
        .collect()
}

fn times(notes: Vec<(f64, f64)>) -> Vec<f64> {
    notes.into_iter().map(|(time, _)| time).collect()
}

#[test]
fn a_bom_crlf_comments_blank_lines_any_case_and_missing_keys_are_accepted() {
    let text = "\u{feff}\r\n\r\nosu file format v14\r\n// hello\r\n[general]\r\nMODE:3\r\n[HitObjects]\r\n// 0,0,1,1,0\r\n511,0,500,1,0";
    let song = import("Untitled one.OSU", text);
    assert_eq!(
        (&*song.title, &*song.charts[0].name, listed(&song, 0)),
        ("Untitled one", "", "4@0.5".into())
    );
}

#[test]
fn a_value_is_split_at_its_first_colon_only() {
    let more = "\n[Metadata]\nTitle:Re: a // b\nVersion:To:\n[General]\nAudioFilename: a b.mp3\nPreviewTime: 1500\n[Events]\n0,0,\"sky.jpg\",0,0";
    let song = import("a.osu", &(text(14, 3, "", "0,0,0,1,0") + more));
    assert_eq!(
        (&*song.title, &*song.charts[0].name, song.preview),
        ("Re: a // b", "To:", Some(secs(1.5)))
    );
    assert_eq!(
        (song.audio.as_deref(), song.background.as_deref()),
        (Some("a b.mp3"), Some("sky.jpg"))
    );
}

#[test]
fn standard_is_converted_to_catch_and_taiko_is_refused() {
    let song = import("a.osu", &text(14, 0, "0,500", "100,0,0,1,0"));
    assert!(
        catch_of(&song, 0).chart().len() == 1 && song.warnings[0].contains("converted to catch")
    );
    assert_refused(
        "a.osu",
        &text(14, 1, "0,500", "100,0,0,1,0"),
        &["line 3", "mode is 1"],
    );
}

#[test]
fn times_may_be_fractional_or_negative_and_old_files_are_24_ms_later() {
    assert_eq!(
        mania("0,500", "0,0,-250,1,0 0,0,100.5,1,0"),
        "0@-0.25 0@0.1005"
    );
    assert_eq!(
        listed(
            &import("a.osu", &text(4, 3, "0,500", "0,0,1000,128,0,2000")),
            0
        ),
        "0@1.024-2.024"
    );
    assert_eq!(
        listed(&import("a.osu", &text(5, 3, "0,500", "0,0,1000,1,0")), 0),
        "0@1"
    );
}

#[test]
fn a_timing_point_gives_the_tempo_and_starts_a_measure() {
    let song = import(
        "a.osu",
        &text(
            14,
            3,
            "1000,500,3 2200,250 2300,-50,4,1,0,100,0,0",
            "0,0,0,1,0",
        ),
    );
    let tempo = lanes_of(&song, 0).chart().tempo();
    let found = [1.5, 2.2, 2.7]
        .map(|time| tempo.meter_at(secs(time)))
        .map(|meter| (meter.measure, meter.in_measure.get(), meter.bpm.get()));
    assert_eq!(found, [(0, 1.0, 120.0), (1, 0.0, 240.0), (1, 2.0, 240.0)]);
}

#[test]
fn scroll_speed_is_sv_times_the_tempo_over_the_longest_lasting_tempo() {
    let sv = |time, length| format!("{time},{length},4,1,0,100,0,0");
    let points = [
        "0,250".into(),
        sv(500, "-50"),
        "1000,500".into(),
        sv(2000, "-200"),
        "2000,500".into(),
        sv(3000, "NaN"),
        sv(4000, "-1"),
        sv(5000, "-99999"),
    ];
    let song = import(
        "a.osu",
        &text(14, 3, &points.join(" "), "0,0,700,1,0 0,0,9000,1,0"),
    );
    let scroll = &lanes_of(&song, 0).chart().groups()[0].scroll;
    assert_eq!(
        [0.1, 0.6, 1.1, 2.1, 3.1, 4.1, 5.1].map(|time| scroll.speed_at(secs(time))),
        [2.0, 4.0, 1.0, 0.5, 1.0, 10.0, 0.01]
    );
    assert_eq!(listed(&song, 0), "0@0.7 0@9", "timing points move no note");
}

#[test]
fn objects_are_sorted_and_combo_bits_are_ignored() {
    let song = import(
        "a.osu",
        &text(
            14,
            3,
            "0,500",
            "0,0,2000,117,0 128,0,1000,132,0,5000:0:0:0:0:",
        ),
    );
    assert_eq!(
        (listed(&song, 0), *lanes_of(&song, 0).chart().span().end()),
        ("1@1-5 0@2".into(), secs(5.0))
    );
}

#[test]
fn a_lane_comes_from_x_and_is_clamped() {
    assert_eq!(
        mania(
            "",
            "-9,0,0,1,0 127,0,1000,1,0 128,0,2000,1,0 512,0,3000,1,0 900,0,4000,1,0"
        ),
        "0@0 0@1 1@2 3@3 3@4"
    );
}

#[test]
fn mania_has_1_to_18_keys_rounded_to_even() {
    for (size, keys) in [("17", 17), ("18", 18), ("30", 18), ("0", 1), ("6.5", 6)] {
        let file = text(14, 3, "", "511,0,0,1,0").replace("Size:4", &format!("Size:{size}"));
        let song = import("a.osu", &file);
        assert_eq!(
            (lanes_of(&song, 0).count(), listed(&song, 0)),
            (keys, format!("{}@0", keys - 1))
        );
    }
}

#[test]
fn a_setting_that_cannot_be_read_is_left_out() {
    for line in [
        "[General]\nPreviewTime: 12.25",
        "[Difficulty]\nApproachRate: fast",
        "[Difficulty]\nSliderTickRate: 0,5",
    ] {
        let song = import("a.osu", &(text(14, 3, "", "0,0,500,1,0") + "\n" + line));
        assert_eq!(listed(&song, 0), "0@0.5");
        assert_warns(&song, &["line 13", "left out"]);
    }
}

#[test]
fn the_first_tempo_counts_from_time_0_for_the_main_one() {
    // 60 BPM lasts 7 s from time 0, and 240 BPM lasts 5 s.
    let song = import(
        "a.osu",
        &text(14, 3, "6000,1000 7000,250", "0,0,6000,1,0 0,0,12000,1,0"),
    );
    let scroll = &lanes_of(&song, 0).chart().groups()[0].scroll;
    assert_eq!(
        [6.5, 8.0].map(|time| scroll.speed_at(secs(time))),
        [1.0, 4.0]
    );
}

#[test]
fn bananas_times_are_summed_in_32_bits() {
    // The gap is 6007 / 64 = 93.859375 ms. From 2^18 ms, a 32-bit sum keeps only 32nds, so each gap
    // rounds to 93.875, and the 65th banana would fall 1 ms past the end.
    let bananas = times(caught(Banana, 14, "0,500", "256,192,270000,8,0,276007"));
    assert_eq!((bananas.len(), bananas[8]), (64, 270_751.0));
    assert_eq!(caught(Banana, 14, "0,500", "256,192,0,8,0,6007").len(), 65);
}

#[test]
fn keysounds_are_counted_in_a_warning() {
    let objects =
        "0,0,0,1,0,0:0:0:0:kick.wav 0,0,500.5,1,0,0:0:0:0: 0,0,900,128,0,950:0:0:0:0:b.ogg";
    assert_warns(
        &import("a.osu", &text(14, 3, "", objects)),
        &["keysound", "2 notes"],
    );
}

#[test]
fn in_mania_sliders_and_spinners_are_holds() {
    assert_eq!(
        mania("0,500", "0,0,0,2,0,L|300:0,2,150 0,0,2000,8,0,3000"),
        "0@0-1.5 2@2-3"
    );
}

#[test]
fn overlaps_and_bad_lines_are_repaired_with_warnings() {
    let song = import(
        "a.osu",
        &text(
            14,
            3,
            "0,500",
            "0,0,0,128,0,2000: 0,0,1000,1,0 0,0,1000,1,0 0,0,soon,1,0",
        ),
    );
    assert_eq!(
        (listed(&song, 0), song.warnings.len()),
        ("0@0-1 0@1".into(), 3)
    );
    assert!(
        song.warnings[0].starts_with("line 14: left out this object"),
        "{:?}",
        song.warnings
    );
}

#[test]
fn a_slider_gives_fruit_at_each_end_of_each_span_by_its_stated_length() {
    assert_eq!(
        caught(
            Fruit,
            14,
            "0,500",
            "50,0,0,1,0 100,0,1000,2,0,L|500:0,2,200"
        ),
        [
            (0.0, 50.0),
            (1000.0, 100.0),
            (2000.0, 300.0),
            (3000.0, 100.0)
        ]
    );
    let song = import(
        "a.osu",
        &text(14, 2, "0,500", "100,0,1000,2,0,L|500:0,1,200"),
    );
    assert_eq!(
        catch_of(&song, 0).chart().children(NoteId(0)).count() + 1,
        catch_of(&song, 0).chart().len()
    );
}

#[test]
fn sv_sets_a_sliders_speed_between_a_tenth_and_ten() {
    for (length, end) in [("-50", 250.0), ("-1", 50.0), ("-5000", 5000.0)] {
        assert_eq!(
            times(caught(
                Fruit,
                14,
                &format!("0,500 0,{length},4,1,0,100,0,0"),
                "0,0,0,2,0,L|500:0,1,100"
            )),
            [0.0, end]
        );
    }
}

#[test]
fn ticks_are_a_beat_apart_follow_sv_from_v8_and_keep_10_ms_from_the_end() {
    let (fast, slider) = ("0,500 0,-50,4,1,0,100,0,0", "0,0,0,2,0,L|500:0,1,400");
    assert_eq!(caught(Droplet, 8, fast, slider), [(500.0, 200.0)]);
    assert_eq!(
        times(caught(Droplet, 7, fast, slider)),
        [250.0, 500.0, 750.0]
    );
    assert_eq!(
        [101.9, 102.1].map(|length| caught(
            Droplet,
            14,
            "0,500",
            &format!("0,0,0,2,0,L|500:0,1,{length}")
        )
        .len()),
        [0, 1]
    );
}

#[test]
fn tiny_droplets_fill_gaps_of_over_80_ms_up_to_36_ms_before_the_end() {
    let tiny = |length: f64| {
        caught(
            Tiny,
            14,
            "0,1000",
            &format!("100,0,0,2,0,L|500:0,1,{length}"),
        )
    };
    assert_eq!(times(tiny(43.65)), [100.0, 200.0, 300.0]);
    assert_eq!(
        (times(tiny(13.85)), times(tiny(11.65))),
        (vec![51.0], vec![])
    );
    assert!(
        tiny(43.65)
            .iter()
            .all(|(time, x)| (x - 100.0 - time / 10.0).abs() <= 20.1)
    );
}

#[test]
fn a_spinner_gives_bananas_where_osus_generator_puts_them() {
    // Marsaglia's xorshift128 from 1337, 842502087, 3579807591 and 273326509: every fourth draw.
    assert_eq!(
        caught(Banana, 14, "0,500", "256,192,1000,8,0,1150"),
        [(1000.0, 65.6), (1075.0, 482.9), (1150.0, 164.8)]
    );
}

#[test]
fn sliders_that_would_make_too_many_notes_are_refused() {
    assert_refused(
        "a.osu",
        &text(14, 2, "0,500", &"0,0,0,2,0,L|9:0,9000,1 ".repeat(200)),
        &["limit of 1000000 notes"],
    );
    assert_refused(
        "a.osu",
        &text(14, 2, "0,500", "0,0,0,8,0,2000000000"),
        &["limit of 1000000 notes"],
    );
}
