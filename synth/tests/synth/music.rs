use wirework::prelude::*;
use wirework_synth::Preset;
use wirework_synth::prelude::*;

use crate::measure::*;

#[test]
fn note_names_are_equal_tempered() {
    for (name, hz) in [
        ("C4", 261.6256),
        ("a#0", 29.1352),
        ("Bb0", 29.1352),
        ("E2", 82.4069),
        ("C8", 4186.009),
        ("Cb4", 246.9417),
    ] {
        assert!((note(name).unwrap() - hz).abs() < 1e-3, "{name}");
    }
    assert_eq!(["", "C", "4", " 4", "C10", "C##4"].map(note), [None; 6]);
}

#[test]
fn after_ten_minutes_at_133_bpm_every_note_is_on_its_sample() {
    let score = "(x)*5320".parse().unwrap();
    let clicks = pattern(133.0, 4.0, &score, |_, _| once() >> constant(1.0_f32));
    let samples = at(44_100).samples(clicks).unwrap();
    let onsets = samples
        .iter()
        .enumerate()
        .filter(|(_, sample)| **sample != 0.0)
        .map(|(index, _)| index);
    assert!(onsets.eq((0..5320).map(|note| (note * 44_100 * 15_usize).div_ceil(133))));
    assert_eq!(samples.len(), 600 * 44_100);
}

#[test]
fn rests_ties_chords_and_groups_mean_what_they_say() {
    let played = |score: &str, instrument: &str| {
        at(1)
            .samples(parsed(&format!(
                "pattern(60, 1, \"{score}\", {instrument})"
            )))
            .unwrap()
    };
    let held = "|hz, length| hz / 110 >> lasting(length)";
    assert_eq!(
        played("A2 - . [A3 A4] - | (a2 (.)*2)*2", held),
        [1.0, 1.0, 0.0, 6.0, 6.0, 1.0, 0.0, 0.0, 1.0, 0.0, 0.0]
    );
    assert_eq!(played(". - x", held), [0.0, 0.0, 4.0]);
    assert_eq!(
        played("xxx", "|hz| 1 >> lasting(2.5)"),
        [1.0, 2.0, 3.0, 2.0, 1.0]
    );
    assert_eq!(peak(&played("(x)*20", "|hz| 1 >> lasting(99)")), 8.0);
}

#[test]
fn each_note_has_its_own_noise_and_a_patch_plays_as_rust_does() {
    let score = "x x".parse().unwrap();
    let hits = second(pattern(120.0, 1.0, &score, |_, _| noise() >> decay(0.1)));
    assert_ne!(hits[..4800], hits[24_000..28_800]);
    assert_eq!(
        second(parsed(
            "pattern(120, 1, \"x x\", |hz| noise() >> decay(0.1))"
        )),
        hits
    );
}

#[test]
fn functions_take_numbers_wires_text_and_functions() {
    let same = |with_functions: &str, plain: &str| {
        assert_eq!(
            second(parsed(with_functions)),
            second(parsed(plain)),
            "{with_functions}"
        )
    };
    same(
        "let hz = 1; let f = |hz, gain| sine(hz) * gain; f(440, hz / 2)",
        "sine(440) * 0.5",
    );
    same(
        "let twice = |effect| effect >> effect; noise() >> twice(lowpass(500, 1))",
        "noise() >> lowpass(500, 1) >> lowpass(500, 1)",
    );
    same(
        "let both = |f, name| f(note(name)) + f(220); let g = |by| both(|hz| saw(hz * by), \"A4\"); g(2)",
        "saw(880) + saw(440)",
    );
    same(
        "let sine = |hz| sine(hz * 2); let saw = saw(5); sine(100) + saw(5)",
        "sine(200) + saw(5)",
    );
}

#[test]
fn the_piece_is_a_minute_of_stereo_in_about_sixty_lines() {
    let piece = Preset::named("night_drive").unwrap();
    let summary = at(22_050).measure(piece.patch().stereo()).unwrap();
    assert!(
        piece.patch().is_stereo()
            && summary.length() == Time::from_secs(60.0)
            && piece.text().lines().count() <= 62
    );
}

#[test]
fn back_to_back_notes_neither_overlap_nor_leave_a_gap() {
    let score = "(C4 E4 - G4)*20".parse().unwrap();
    for (bpm, hz) in [(97.0, 48_000), (173.3, 44_100), (120.0, 8000)] {
        let notes = pattern(bpm, 3.0, &score, |_, length| {
            constant(1.0_f32) >> lasting(length)
        });
        let samples = at(hz).samples(notes).unwrap();
        let exact = 80.0 * 60.0 / (bpm * 3.0) * f64::from(hz);
        assert!(samples.iter().all(|sample| *sample == 1.0), "{bpm}");
        assert!((samples.len() as f64 - exact).abs() < 2.0);
    }
}

#[test]
fn a_sound_that_outlasts_its_note_keeps_every_sample() {
    let score = "(C4)*30".parse().unwrap();
    let counting = |_, _| scan(0.0_f32, |count, ()| count + 1.0) >> lasting_steps(1000);
    let samples = at(8000)
        .samples(pattern(173.3, 4.0, &score, counting))
        .unwrap();
    let total: f64 = samples.iter().copied().map(f64::from).sum();
    assert_eq!(total, 30.0 * 1000.0 * 1001.0 / 2.0);
}
