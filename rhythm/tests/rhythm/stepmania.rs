//! One small file for each rule of `.sm` and `.ssc`. Unless it says otherwise, a beat is a second.

use wirework_rhythm::prelude::*;

use crate::tools::*;

/// A tap on each of beats 0 to 11, in lanes 0, 1, 2, 3, 0…
pub const TWELVE: &str = "1000 0100 0010 0001 , 1000 0100 0010 0001 , 1000 0100 0010 0001";

pub fn sm_text(tags: &str, rows: &str) -> String {
    format!(
        "#BPMS:0=60;\n{tags}\n#NOTES:dance-single:me:Hard:7:0,0,0:\n{}\n;",
        rows.replace(' ', "\n")
    )
}

pub fn sm(tags: &str, rows: &str) -> String {
    listed(&import("a.sm", &sm_text(tags, rows)), 0)
}

pub fn ssc(song: &str, chart: &str, rows: &str) -> String {
    listed(
        &import(
            "a.ssc",
            &format!(
                "#VERSION:0.83;#BPMS:0=60;{song}\n#NOTEDATA:;{chart}#NOTES:\n{};",
                rows.replace(' ', "\n")
            ),
        ),
        0,
    )
}

#[test]
fn tags_take_any_case_many_lines_comments_escapes_and_a_lost_semicolon() {
    let text = "// a comment; #TITLE:no;\n#title:A\\;B\\\\ \\// C: D // not this\n#Artist:Me #1;\n#MUSIC:a.ogg\n  #bpms:0=30,\n1=60\n;\
        #NOTES:dance-single::Hard:7::\n1000 // 0100\n0001\n;";
    let song = import("a.sm", text);
    assert_eq!(
        (
            &*song.title,
            &*song.artist,
            song.audio.as_deref(),
            listed(&song, 0)
        ),
        ("A;B\\ // C: D", "Me #1", Some("a.ogg"), "0@0 3@3".into())
    );
}

#[test]
fn a_bom_crlf_utf16_and_a_title_that_is_not_utf8_all_load() {
    let (folder, text) = (
        tempfile::tempdir().unwrap(),
        sm_text("#TITLE:x;", "1000 0100"),
    );
    let utf16 = format!("\u{feff}{text}")
        .encode_utf16()
        .flat_map(u16::to_be_bytes)
        .collect();
    let latin = text
        .bytes()
        .map(|byte| if byte == b'x' { 0xe9 } else { byte })
        .collect();
    for bytes in [
        format!("\u{feff}{}", text.replace('\n', "\r\n")).into_bytes(),
        utf16,
        latin,
    ] {
        std::fs::write(folder.path().join("a.SM"), bytes).unwrap();
        assert_eq!(
            listed(&Song::load(folder.path().join("a.SM")).unwrap(), 0),
            "0@0 1@2"
        );
    }
}

#[test]
fn charts_keep_their_names_even_old_or_repeated_and_their_own_lanes() {
    let charts = [
        ("dance-single", "Maniac", "1000"),
        ("dance-double", "Maniac", "00000001"),
        ("pump-single", "Basic", ""),
    ];
    let sm: String = charts
        .iter()
        .map(|(style, name, row)| format!("#NOTES:{style}::{name}:9::\n{row};"))
        .collect();
    let ssc: String = charts
        .iter()
        .map(|(style, name, row)| {
            format!("#NOTEDATA:;#STEPSTYPE:{style};#DIFFICULTY:{name};#METER:9;#NOTES2:{row};")
        })
        .collect();
    for song in [
        import("a.sm", &format!("#BPMS:0=60;{sm}")),
        import("a.ssc", &format!("#BPMS:0=60;{ssc}")),
    ] {
        let found = (0..3).map(|index| {
            (
                &*song.charts[index].name,
                song.charts[index].level,
                lanes_of(&song, index).count(),
            )
        });
        assert!(found.eq([("Maniac", 9, 4), ("Maniac", 9, 8), ("Basic", 9, 5)]));
    }
}

#[test]
fn a_measure_is_four_beats_whatever_its_rows_or_the_time_signature() {
    assert_eq!(
        sm(
            "#TIMESIGNATURES:0=3=4;",
            "1000 0100 0010 , , 0000 1000 0000 0000 0000 0001"
        ),
        "0@0 1@1.3333 2@2.6667 0@8.6667 3@11.3333"
    );
}

#[test]
fn each_mark_has_its_meaning() {
    assert_eq!(
        sm(
            "",
            "24ML 00FK 3300 1[12]0{tipsy:2}13"
                .replace(':', "\\:")
                .as_str()
        ),
        "0@0-2 1@0-2r 2@0m 3@0 2@1f 0@3 2@3"
    );
    assert_eq!(sm("", "2000 3000 & 0000 0001"), "0@0-2 3@2");
}

#[test]
fn what_a_real_game_would_let_pass_is_repaired_with_a_warning() {
    let song = import(
        "a.sm",
        &sm_text("", "2204 M000 0100 3300 & 0010 & 0010 0?00"),
    );
    assert_eq!(listed(&song, 0), "0@0-3 1@0-2 2@0 3@0 1@2");
    for cause in [
        "beat 0 has no end",
        "left out the note at beat 1",
        "shortened the hold at beat 0",
        "left out the note at beat 0",
        "line 12",
    ] {
        assert!(
            song.warnings
                .iter()
                .any(|warning| warning.contains(cause) && warning.contains("\"Hard\"")),
            "{cause}: {:?}",
            song.warnings
        );
    }
}

#[test]
fn beat_zero_is_at_minus_the_offset_and_lists_are_sorted_and_rounded() {
    assert_eq!(
        sm(
            "#OFFSET:-0.25;#BPMS:2.005=240,0=60,1=120;",
            "1000 0100 0010 0001"
        ),
        "0@0.25 1@1.25 2@1.75 3@2"
    );
}

#[test]
fn a_note_comes_before_its_stop_and_after_its_delay() {
    for (tags, notes) in [
        ("#STOPS:1=0.5;", "1@1 2@2.5"),
        ("#FREEZES:1=0.5;", "1@1 2@2.5"),
        ("#DELAYS:1=0.5;", "1@1.5 2@2.5"),
        ("#STOPS:1=2;#DELAYS:1=0.5;", "1@1.5 2@4.5"),
    ] {
        assert_eq!(sm(tags, "0000 0100 0010 0000"), notes);
    }
}

#[test]
fn a_warp_takes_no_time_and_hides_its_notes_except_on_a_pause() {
    assert_eq!(ssc("#WARPS:2=8;", "", TWELVE), "0@0 1@1 2@2 3@3");
    assert_eq!(
        ssc("#VERSION:0.58;#WARPS:2=10;", "", TWELVE),
        "0@0 1@1 2@2 3@3"
    );
    assert_eq!(ssc("#WARPS:2=5,3=1,6=4;", "", TWELVE), "0@0 1@1 2@2 3@3");
    assert_eq!(
        ssc("#WARPS:2=8;#STOPS:4=0.5;#DELAYS:7=0.25;", "", TWELVE),
        "0@0 1@1 0@2 2@2.75 3@2.75 3@3.75"
    );
}

#[test]
fn negative_tempos_and_stops_warp_until_their_time_is_repaid() {
    let eight_skipped = "0@0 1@1 2@2 3@3";
    assert_eq!(sm("#BPMS:0=60,2=-60,6=60;", TWELVE), eight_skipped);
    assert_eq!(sm("#STOPS:2=-8;", TWELVE), eight_skipped);
    assert_eq!(
        sm("#STOPS:2=-5,3=-3;", TWELVE),
        eight_skipped,
        "overlaps add up"
    );
    assert_eq!(sm("#BPMS:0=60,2=10000000,10=60;", TWELVE), eight_skipped);
    assert_eq!(
        sm(
            "#BPMS:0=60,2=-30,4=120;",
            &[TWELVE, "1000 0100 0000 0000"].join(",")
        ),
        "0@0 1@1 0@2 1@2.5"
    );
    assert_eq!(
        sm("#STOPS:1=-2,2=1.5;", "1000 0100 0010 0001"),
        "0@0 2@1 3@2.5"
    );
    assert_eq!(sm("#BPMS:0=60,1=0;", "1000 0001"), "0@0 3@2");
}

#[test]
fn a_fake_range_takes_time_and_nothing_in_it_is_judged() {
    assert_eq!(
        ssc("#FAKES:1=2;", "", "1000 0100 00M0 000M"),
        "0@0 1@1f 3@3m"
    );
    assert_eq!(
        ssc(
            "#FAKES:0=0.021;",
            "",
            &format!("1000 0100{}", " 0000".repeat(190))
        ),
        "0@0f 1@0.0208"
    );
}

#[test]
fn any_timing_tag_in_a_chart_replaces_the_songs_lists_but_keeps_its_offset() {
    let song = "#OFFSET:-1;#STOPS:0=5;";
    assert_eq!(ssc(song, "", "1000 0100"), "0@1 1@8");
    assert_eq!(ssc(song, "#BPMS:0=120;", "1000 0100"), "0@1 1@2");
    assert_eq!(ssc(song, "#OFFSET:0;#BPMS:0=120;", "1000 0100"), "0@0 1@1");
    assert_eq!(
        ssc(&format!("{song}#VERSION:0.6;"), "#BPMS:0=120;", "1000 0100"),
        "0@1 1@8"
    );
}

#[test]
fn scrolls_speeds_and_the_shown_tempo_change_only_the_picture() {
    let song = import(
        "a.ssc",
        "#BPMS:0=60,3=120;#STOPS:0=1;#SCROLLS:1=0,2=-2;#SPEEDS:0=3=0=0;#DISPLAYBPM:999;#NOTEDATA:;#NOTES:1000\n0100\n0010\n0001,\n1000;",
    );
    assert_eq!(listed(&song, 0), "0@0 1@2 2@3 3@4 0@4.5");
    assert!(
        lanes_of(&song, 0)
            .chart()
            .iter()
            .map(|note| note.head().get())
            .eq([0.0, 1.0, 1.0, -1.0, -3.0])
    );
}

#[test]
fn timing_that_cannot_be_read_is_an_error_on_its_line() {
    assert_refused(
        "a.sm",
        &sm_text("#BPMS:0=120,5;", "1000"),
        &["line 2", "#BPMS", "\"5\""],
    );
    assert_refused("a.sm", &sm_text("#BPMS:0=nan;", "1000"), &["line 2", "nan"]);
    assert_refused(
        "a.sm",
        &sm_text("#OFFSET:-0,5;", "1000"),
        &["line 2", "#OFFSET", "-0,5"],
    );
    assert_refused(
        "a.sm",
        &sm_text("#BPMS:0=0;", "1000"),
        &["no tempo above zero"],
    );
    assert_refused(
        "a.sm",
        "#BPMS:0=60;\n#NOTES:1000;",
        &["line 2", "#NOTES needs"],
    );
    let wide = sm_text("", &"1".repeat(19)).replace("dance-single", "piano");
    assert_refused("a.sm", &wide, &["over 18 lanes"]);
}

#[test]
fn a_slip_in_the_text_does_not_lose_notes_in_silence() {
    assert_eq!(sm("", "100 0100 0010 0001"), "0@0 1@1 2@2 3@3");
    let song = import("a.sm", &sm_text("#BPMS:0=120:4=240;", "1000"));
    assert_warns(&song, &["line 2", "0=120:4=240"]);

    let song = import("a.ssc", "#BPMS:0=60;#NOTEDATA:;#NOTES:1000;\n#NOTES:0001;");
    assert_eq!([listed(&song, 0), listed(&song, 1)], ["0@0", "3@0"]);
    assert_warns(&song, &["line 2", "#NOTEDATA"]);

    for stray in [";", ":"] {
        let song = import("a.sm", &sm_text("", &format!("1000{stray} 0110 , 0001")));
        assert_warns(&song, &["line 4", "stray", "3 notes"]);
    }
}
