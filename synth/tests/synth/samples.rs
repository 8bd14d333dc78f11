use std::f64::consts::TAU;
use std::fs;
use std::path::Path;

use wirework_synth::prelude::*;

use crate::measure::*;

pub fn data(name: &str) -> std::path::PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests/data")
        .join(name)
}

/// What each `tone` file holds: 0.2 s of a 1 kHz sine that rises and falls.
pub fn tone(seconds: f64) -> f64 {
    0.8 * (TAU * 1000.0 * seconds).sin() * (TAU * seconds / 0.4).sin().powi(2)
}

#[test]
fn each_format_gives_its_sound_on_time_at_any_sample_rate() {
    for (format, tolerance) in [("wav", 2e-4), ("flac", 2e-4), ("ogg", 0.03), ("mp3", 0.06)] {
        let sample = Sample::<f32>::load(data(&format!("tone.{format}"))).unwrap();
        for rate in [22_050, 44_100, 48_000, 96_000] {
            let played = at(rate).samples(play_sample(&sample, 1.0)).unwrap();
            assert!(
                played.len().abs_diff(rate as usize / 5) <= 1,
                "{format} at {rate} Hz: {}",
                played.len()
            );
            assert_close(
                &played,
                |index| tone(index as f64 / f64::from(rate)),
                tolerance,
            );
        }
    }
}

#[test]
fn rate_changes_speed_and_pitch_and_a_loop_has_no_seam() {
    let sample = Sample::<f32>::from_bytes(fs::read(data("tone.wav")).unwrap()).unwrap();
    assert_close(
        &second(play_sample(&sample, 0.7)),
        |index| tone(index as f64 * 0.7 / 48_000.0),
        2e-4,
    );
    for rate in [1.3, -1.0] {
        let looped = second(loop_sample(&sample, rate));
        assert_eq!(looped.len(), 48_000);
        assert_close(&looped, |index| tone(index as f64 * rate / 48_000.0), 2e-4);
    }
}

#[test]
fn what_a_lower_rate_cannot_hold_is_filtered_out() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("high.wav");
    Render::new()
        .save(sine(15_000.0) >> attack_decay(0.1, 0.1), &path)
        .unwrap();
    assert!(
        peak(
            &at(22_050)
                .samples(play_sample(&Sample::<f32>::load(path).unwrap(), 1.0))
                .unwrap()
        ) < 1e-3
    );
}

#[test]
fn a_patch_finds_its_samples_beside_it_and_points_at_bad_ones() {
    let folder = tempfile::tempdir().unwrap();
    let file = |name: &str| folder.path().join(name);
    let load = |name: &str| {
        fs::write(
            file("p.wire"),
            format!("// Plays a file.\nplay_sample(\"{name}\", 1)"),
        )
        .unwrap();
        Patch::load(file("p.wire"))
    };
    Render::new()
        .save(noise() >> decay(0.1) >> pan(1.0), file("wide é.wav"))
        .unwrap();
    let wide = load("wide é.wav").unwrap();
    assert!(
        wide.is_stereo()
            && Render::new()
                .samples(wide.stereo())
                .unwrap()
                .iter()
                .all(|frame| frame.left == 0.0)
    );

    fs::write(file("text.wav"), "not a sound").unwrap();
    for format in ["wav", "flac"] {
        let whole = fs::read(data(&format!("tone.{format}"))).unwrap();
        fs::write(file(&format!("cut.{format}")), &whole[..whole.len() / 2]).unwrap();
    }
    for (name, cause) in [
        ("missing.wav", "cannot read"),
        ("text.wav", "damaged"),
        ("cut.wav", "damaged"),
        ("cut.flac", "damaged"),
    ] {
        let message = load(name).expect_err(name).to_string();
        assert!(
            message.contains("p.wire:2:14") && message.contains(cause),
            "{message}"
        );
    }
}

#[test]
fn files_that_do_not_state_their_length_are_read_to_their_ends() {
    let length = |bytes: Vec<u8>| Sample::<f32>::from_bytes(bytes).unwrap().length().as_secs();
    let read = |name| fs::read(data(name)).unwrap();
    // With no header, the encoder's delay and padding stay.
    assert!((2.2..2.3).contains(&length(read("bare.mp3"))));
    assert_eq!(length([read("tone.ogg"), read("clicks.ogg")].concat()), 2.2);
    let mut piped = read("tone.wav");
    piped[4..8].fill(0xff);
    piped[40..44].fill(0xff);
    assert_eq!(length(piped), 0.2);
}
