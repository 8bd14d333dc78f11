//! Velocity, tuplets, swing, tempo and slides.

use wirework::prelude::*;
use wirework_synth::prelude::*;

use crate::measure::*;

/// The millisecond of each note of a score at one step a second, and its velocity times its pitch over A4's.
fn notes(score: &str) -> Vec<(usize, f32)> {
    let samples = at(1000)
        .samples(parsed(&format!(
            "pattern(60, 1, {score}, |hz| hz / 440 >> once())"
        )))
        .unwrap();
    let sounding = samples
        .into_iter()
        .enumerate()
        .filter(|&(_, sample)| sample != 0.0);
    sounding
        .map(|(at, sample)| (at, (sample * 1000.0).round() / 1000.0))
        .collect()
}

fn onsets(score: &str) -> Vec<usize> {
    notes(score).into_iter().map(|(at, _)| at).collect()
}

#[test]
fn velocities_and_transpositions_multiply() {
    let levels: Vec<_> = notes(r#""x@0.5 x! (x@.5 x)@0.5 [x@0.25 A5] A3^12 (x)*2^-24""#)
        .into_iter()
        .map(|(_, level)| level)
        .collect();
    assert_eq!(levels, [0.5, 1.4, 0.25, 0.5, 2.25, 1.0, 0.25, 0.25]);
}

#[test]
fn tuplets_swing_and_lateness_move_notes() {
    assert_eq!(
        onsets(r#""(x x x):2 x .:2.5 x x+0.25""#),
        [0, 667, 1334, 2000, 5500, 6750]
    );
    assert_eq!(
        onsets(r#""swing=75 xxxx swing=50 xx""#),
        [0, 1500, 2000, 3500, 4000, 5000]
    );
    let lengths = at(10)
        .samples(parsed(
            r#"pattern(60, 1, "x_0.5 (x x):1 -", |hz, length| length >> once())"#,
        ))
        .unwrap();
    assert_eq!([lengths[0], lengths[10], lengths[15]], [0.5, 0.5, 1.5]);
}

#[test]
fn a_tempo_map_steps_and_ramps_and_is_shared() {
    assert_eq!(
        onsets(r#""x x bpm=120 x x bpm=30 x x""#),
        [0, 1000, 2000, 2500, 3000, 5000]
    );
    // From 60 to 120 over 4 steps, step s comes at 4 ln(1 + s/4) seconds.
    let ramp = [0.0, 1.0, 2.0, 3.0, 4.0]
        .map(|step: f64| (4000.0 * (1.0 + step / 4.0).ln()).ceil() as usize);
    assert_eq!(onsets(r#""xxxxx".with(".:4 bpm>120")"#), ramp);
}

#[test]
fn sections_join_in_order_in_patches_and_in_rust() {
    assert_eq!(
        notes(r#"{ let a = "x ."; a * 2 + a.transposed(12) + "x" }"#),
        [(0, 1.0), (2000, 1.0), (4000, 2.0), (6000, 1.0)]
    );
    let score = |text: &str| text.parse::<Score>().unwrap();
    assert_eq!(
        score("x .") * 2 + score("A3 bpm=90").transposed(12.0),
        score("(x .)*2 x bpm=90")
    );
}

#[test]
fn joined_notes_are_one_sound_which_is_told_its_velocity() {
    let heard = |instrument| {
        at(2)
            .samples(parsed(&format!(
                r#"perform(60, 1, "A2@0.5 > A4 ~ A3 A2", {instrument})"#
            )))
            .unwrap()
    };
    assert_eq!(
        heard("|hz, length| hz >> lasting(length)"),
        [55.0, 110.0, 220.0, 220.0, 110.0, 110.0, 110.0, 110.0]
    );
    assert_eq!(
        heard("|hz, length, velocity| velocity >> once()"),
        [0.25, 0.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0]
    );
}

#[test]
fn a_ninth_overlapping_note_fades_the_oldest_out() {
    let score = "(x)*20".parse().unwrap();
    let swells = pattern(600.0, 1.0, &score, |_, _| {
        constant(1.0_f32) >> fade_in(0.05)
    });
    let samples = Render::new().seconds(2.0).samples(swells).unwrap();
    // The steepest thing is the fade, of 1 in 480 samples.
    assert!(
        samples
            .windows(2)
            .all(|pair| (pair[1] - pair[0]).abs() < 1.0 / 470.0)
    );
    assert_eq!(samples[samples.len() - 1], 8.0);
}

#[test]
fn a_wrong_sign_is_named_where_it_is() {
    assert_eq!(
        include_str!("../data/every-sign.score")
            .parse::<Score>()
            .unwrap()
            .steps(),
        14
    );
    let changes = format!("(x)*1000000{}", "^1".repeat(20));
    for (text, place, told) in [
        ("C4@80", "@80", "from 0 to 2"),
        ("@0.5 C4", "@0.5", "velocity"),
        ("C4 > .", ".", "two single notes"),
        ("[C4 E4] ~ C4", "~", "two single notes"),
        ("C4 >", ">", "two single notes"),
        ("x bpm=0", "bpm=0", "tempo"),
        ("swing=0.6", "swing=0.6", "percentage"),
        ("x:0", ":0", "tuplet"),
        ("x:2000000", ":2000000", "over 1000000"),
        ("(bpm=90)*2000000", "*2000000", "over 1000000"),
        (&changes, "^1", "changes"),
    ] {
        let error = text.parse::<Score>().unwrap_err();
        assert!(
            &text[error.span()] == place && error.to_string().contains(told),
            "{text}: {error}"
        );
    }
}
