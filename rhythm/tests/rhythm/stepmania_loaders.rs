//! Rules that StepMania's own loaders have for unusual files. A beat is a second.

use wirework_rhythm::prelude::*;

use crate::stepmania::{TWELVE, sm, sm_text, ssc};
use crate::tools::*;

const FOUR: &str = "1000 0100 0010 0001";
const ON_THE_BEATS: &str = "0@0 1@1 2@2 3@3";

#[test]
fn in_an_ssc_any_tempo_above_zero_is_only_a_tempo() {
    let song = import(
        "a.ssc",
        "#BPMS:0=60,1=60000000,3=60;#NOTEDATA:;#NOTES:1000\n0100\n0010\n0001;",
    );
    let notes = lanes_of(&song, 0).chart().in_order();
    let micros = notes
        .iter()
        .map(|note| (note.start().as_secs() * 1e6).round());
    assert!(micros.eq([0.0, 1e6, 1e6 + 1.0, 1e6 + 2.0]));
}

#[test]
fn each_format_ignores_the_others_kinds_of_timing() {
    for tags in [
        "#STOPS:1=-2;",
        "#BPMS:1=-60,2=0;",
        "#STOPS:-1=3;",
        "#FREEZES:1=2;",
    ] {
        assert_eq!(ssc(tags, "", FOUR), ON_THE_BEATS, "{tags}");
    }
    for tags in ["#WARPS:0=2;", "#FAKES:0=2;", "#VERSION:new;"] {
        assert_eq!(sm(tags, FOUR), ON_THE_BEATS, "{tags}");
    }
    assert_warns(
        &import("a.sm", &sm_text("#WARPS:0=2;", FOUR)),
        &["line 2", "#WARPS is ignored"],
    );
}

#[test]
fn a_repeated_list_adds_up_in_an_ssc_and_the_last_wins_in_an_sm() {
    let twice = "#STOPS:0=1;#STOPS:2=1;";
    assert_eq!(ssc(twice, "", FOUR), "0@0 1@2 2@3 3@5");
    assert_eq!(sm(twice, FOUR), "0@0 1@1 2@2 3@4");
    assert_eq!(sm("#STOPS:0=1;#FREEZES:2=1;", FOUR), "0@0 1@1 2@2 3@4");
    assert_eq!(sm("#STOPS:96r=1,2=0;", FOUR), "0@0 1@1 2@2 3@4");
}

#[test]
fn rows_are_rounded_to_48ths_of_a_beat() {
    // Row 1 of 7 is 27.43 48ths, and the stop is at 27.36: both are 27.
    let text = sm_text("#STOPS:0.57=5;", "0000 1000 0100 0000 0000 0000 0000");
    let song = import("a.sm", &text);
    assert_eq!(listed(&song, 0), "0@0.5625 1@6.1458");
    assert_warns(&song, &["moved", "2 notes"]);

    // Rows 0 and 1 of 500 are one, and so are rows 2 and 3.
    let song = import(
        "a.sm",
        &sm_text("", &format!("4000 3000 0100 0100{}", " 0000".repeat(496))),
    );
    assert_eq!(listed(&song, 0), "0@0 1@0.0208");
    assert_warns(&song, &["no length", "1 note"]);
    assert_warns(&song, &["starts with another", "1 note"]);
}

#[test]
fn commas_with_nothing_between_them_make_no_measure() {
    assert_eq!(sm("", "1000,,,0100 , , 0010"), "0@0 1@4 2@12");
    assert_eq!(sm("", " , 0100"), "1@0");
    assert_eq!(ssc("", "", ", 0100"), "1@4");
}

#[test]
fn the_type_of_steps_gives_the_lanes() {
    let song = |style: &str| {
        import(
            "a.sm",
            &sm_text("", "10001M 001000").replace("dance-single", style),
        )
    };
    let three = song("Dance-ThreePanel");
    assert_eq!(
        (lanes_of(&three, 0).count(), listed(&three, 0)),
        (3, "0@0 2@2".into())
    );
    assert_warns(&three, &["past the last lane", "2 notes"]);
    assert_eq!(lanes_of(&song("pnm-nine"), 0).count(), 9);
    assert_eq!(lanes_of(&song("another-game"), 0).count(), 6);
}

#[test]
fn a_stepf2_cell_fills_one_lane() {
    assert_eq!(
        ssc(
            "",
            "",
            "{2|n|0|0}01{1|v|1|0} 0{M|n|0|0}00 {3|n|0|0}0{M|n|1|0}1 0000"
        ),
        "0@0-2 2@0 3@0f 1@1m 3@2"
    );
}

#[test]
fn each_note_that_is_lost_is_counted() {
    for (tags, rows, parts) in [
        (
            "#STOPS:2=-8;",
            TWELVE,
            ["beat 2, which a warp skips", "8 notes"],
        ),
        ("", "1[0]000 0K[1]00 0010", ["keysound", "2 notes"]),
        ("", "X000 0Y0Z", ["unknown mark", "3 notes"]),
        ("", "2000 2400", ["no end", "3 notes"]),
    ] {
        assert_warns(&import("a.sm", &sm_text(tags, rows)), &parts);
    }
    // Warnings after the first hundred still count their notes.
    let chart = "#NOTES:dance-single::Hard:1::1000\n0110;";
    let song = import(
        "a.sm",
        &format!("#BPMS:0=60;#STOPS:1=-2;{}", chart.repeat(130)),
    );
    assert_warns(&song, &["30 more warnings", "60 notes"]);
}

#[test]
fn a_bad_chart_leaves_the_good_ones() {
    let good = "#NOTEDATA:;#DIFFICULTY:Good;#NOTES:1000;";
    for (bad, cause) in [
        ("#NOTES:dance-single:\n0110;", "#NOTES needs"),
        ("#NOTES:lights-cabinet::Hard:1::000011;", "lights"),
        ("#NOTEDATA:;#BPMS:0=60,5;#NOTES:0110;", "a point"),
        ("#NOTEDATA:;#DELAYS:0=90000;#NOTES:0110;", "24 hours"),
    ] {
        let song = import("a.ssc", &format!("#BPMS:0=60;{bad}{good}"));
        assert_eq!((song.charts.len(), &*song.charts[0].name), (1, "Good"));
        assert_warns(&song, &[cause, "the chart is left out", "2 notes"]);
    }
}

#[test]
fn a_bad_tag_is_read_as_far_as_it_can_be() {
    for (tags, notes, cause) in [
        ("#OFFSET:-1s;", "0@1 1@3", "read as -1"),
        ("#OFFSET:soon;", "0@0 1@2", "read as 0"),
        ("#STOPS:oops,1=0.5;", "0@0 1@2.5", "oops"),
        ("#BPMS:0=120bpm;", "0@0 1@1", "120bpm"),
        ("#SAMPLESTART:x;", "0@0 1@2", "#SAMPLESTART"),
    ] {
        let song = import("a.sm", &sm_text(tags, "1000 0100"));
        assert_eq!(listed(&song, 0), notes);
        assert_warns(&song, &["line 2", cause]);
    }
}

#[test]
fn a_subtitle_and_a_charts_own_music_survive_conversion() {
    let text = "#TITLE:Rain;#SUBTITLE:[Live];#MUSIC:a.ogg;#BPMS:0=60;\
        #NOTEDATA:;#MUSIC:;#NOTES:1000;#NOTEDATA:;#MUSIC:b.ogg;#NOTES:1000;";
    let song = Song::parse("a.toml", &import("a.ssc", text).to_toml()).unwrap();
    assert_eq!(song.full_title(), "Rain [Live]");
    let own: Vec<_> = song
        .charts
        .iter()
        .map(|chart| chart.audio.as_deref())
        .collect();
    assert_eq!(own, [None, Some("b.ogg")]);
}
