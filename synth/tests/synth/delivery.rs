//! Loops, stems and edges. Loudness, Ogg and FLAC are checked with ffmpeg, in the site's tests.

use std::io::Cursor;

use hound::WavReader;
use wirework_synth::delivery::{Delivery, FileType, SoundFile};
use wirework_synth::{Patch, SoundKind, WavFormat};

use crate::command::Folder;
use crate::measure::*;

const RATE: usize = 8000;

fn files(text: &str, change: impl FnOnce(&mut Delivery)) -> Vec<SoundFile> {
    let mut delivery = Delivery::default();
    (delivery.rate, delivery.format) = (RATE as u32, WavFormat::F32);
    change(&mut delivery);
    delivery
        .files(&Patch::parse(text).unwrap(), FileType::Wav)
        .unwrap()
}

fn samples(file: &SoundFile) -> Vec<f32> {
    let reader = WavReader::new(Cursor::new(&file.bytes)).unwrap();
    reader.into_samples().map(Result::unwrap).collect()
}

fn looped(text: &str, seconds: f64) -> Vec<f32> {
    samples(&files(text, |delivery| delivery.looped = Some(seconds))[0])
}

#[test]
fn a_loop_is_what_is_heard_once_its_tails_have_come_round() {
    let bar = |times| {
        format!(
            "pattern(120, 1, \"(C4 . G3 E4)*{times}\", |hz| sine(hz) * 0.3 >> decay(1.2)) >> echo(0.3, 0.5)"
        )
    };
    let long = at(RATE as u32).samples(parsed(&bar(6))).unwrap();
    let steady = |index: usize| f64::from(long[8 * RATE + index]);
    assert_close(&looped(&bar(1), 2.0), steady, 1e-4);
    assert_close(&looped(&bar(40), 2.0), steady, 0.01);
    assert_eq!(looped("noise() >> decay(0.1)", 1.5).len(), 12_000);
}

#[test]
fn a_steady_tone_is_cross_faded_at_a_steady_level() {
    for (text, is_even) in [
        ("sine(100.25)", true),
        ("sine(100)", true),
        ("sine(100.5)", false),
        ("sine(100.25) >> lasting(1)", false),
    ] {
        let twice = looped(text, 1.0).repeat(2);
        assert_eq!(twice.len(), 2 * RATE);
        // A sine of 100 Hz moves by up to 0.079 in a sample.
        assert!(
            twice.windows(2).all(|pair| (pair[1] - pair[0]).abs() < 0.1),
            "{text}"
        );
        assert!(
            !is_even
                || twice
                    .chunks(160)
                    .all(|part| decibels(rms(part) / 0.5_f64.sqrt()).abs() < 0.3),
            "{text}"
        );
    }
    assert!(
        looped("noise()", 4.0)
            .chunks(1000)
            .all(|part| decibels(rms(part) * 3_f64.sqrt()).abs() < 0.7)
    );
}

#[test]
fn notes_over_a_drone_wrap_round_while_it_is_cross_faded() {
    let beats = "pattern(120, 1, \"xxxx\", |hz| sine(hz) * 0.5 >> decay(0.7))";
    let [both, notes, drone] = [
        &format!("mix([sine(55.1) * 0.3, {beats}])"),
        beats,
        "sine(55.1) * 0.3",
    ]
    .map(|text| looped(text, 2.0));
    assert_close(&both, |index| f64::from(notes[index] + drone[index]), 1e-4);
}

#[test]
fn a_longer_piece_is_not_stacked_on_itself() {
    let tune = |score| format!("pattern(120, 1, \"{score}\", |hz| sine(hz) * 0.3 >> decay(0.3))");
    let cut = &files(&tune("A4 . . . C5 . . ."), |delivery| {
        delivery.looped = Some(2.0)
    })[0];
    assert!(cut.report.warnings[0].contains("left out"));
    assert_eq!(samples(cut)[40..], looped(&tune("A4 . . ."), 2.0)[40..]);
    for text in [
        tune("(A4 . . .)*4") + " >> reverb(30, 4, 0.2)",
        "sine(220) * 0.3 >> lasting(10) >> reverb(30, 8, 0.5)".into(),
    ] {
        let plain = peak(&samples(&files(&text, |_| ())[0]));
        assert!(peak(&looped(&text, 2.0)) < plain * 1.2, "{text}");
    }
}

#[test]
fn the_report_has_the_standards_figures() {
    // BS.1770: a full sine of 997 Hz in one channel is -3.01 LUFS, and silence is gated out.
    let report = |text| {
        files(text, |delivery| delivery.rate = 48_000)
            .remove(0)
            .report
    };
    assert!((report("sine(997) >> lasting(2)").lufs.unwrap() + 3.01).abs() < 0.01);
    assert!(
        (report(
            "(sine(997) * 0.1 >> lasting(10)).then(sine(997) * 0.001 >> lasting(10)) >> width(1)"
        )
        .lufs
        .unwrap()
            + 20.0)
            .abs()
            < 0.1
    );
    // These samples all fall halfway between the crests.
    let between = report("phase_mod(12000, 0.785398) >> fade_in(0.1) >> fade_out(0.5, 0.1)");
    assert!(between.true_peak.abs() < 0.02 && (between.peak - 0.707).abs() < 0.001);
}

#[test]
fn stems_sum_to_the_whole_noise_included() {
    let tracks = "let hiss = noise() * 0.2 >> decay(1); let hat = |hz| noise() >> decay(0.1);
        let song = mix([hiss, pattern(120, 1, \"xxx\", hat) * 0.2 >> pan(0.5), sine(99) * 0.2 >> decay(0.3)]);";
    for (end, count) in [
        ("song", 3),
        ("song * 0.5 >> echo(0.1, 0.3)", 3),
        ("song >> saturate(3)", 4),
    ] {
        for lufs in [None, Some(-16.0)] {
            let files = files(&format!("{tracks} {end}"), |delivery| {
                (delivery.stems, delivery.lufs, delivery.looped) = (true, lufs, lufs.map(|_| 1.25));
                delivery.remove_dc = lufs.is_some();
            });
            let names: Vec<_> = files
                .iter()
                .filter_map(|file| file.stem.as_deref())
                .collect();
            assert_eq!(names, ["1-hiss", "2-hat", "3", "rest"][..count]);
            let stems: Vec<_> = files[1..].iter().map(samples).collect();
            assert!(stems.iter().all(|stem| peak(stem) > 0.01));
            assert_close(
                &samples(&files[0]),
                |index| stems.iter().map(|stem| f64::from(stem[index])).sum(),
                1e-4,
            );
        }
    }
}

#[test]
fn trimming_mono_and_dither_do_what_they_say() {
    let gap = "(0 >> lasting(0.5)).then(0.5 >> lasting(0.25)).then(0.0001 >> lasting(1)) >> pan(1)";
    let cut = samples(
        &files(gap, |delivery| {
            (delivery.trim, delivery.mono) = (true, true)
        })[0],
    );
    assert_eq!(cut.len(), RATE / 4);
    assert_close(&cut, |_| 0.25, 1e-6);

    // A quarter of a step is lost without dither. With it, the error is half a step.
    let file = &files("0.25 / 32768 >> lasting(4)", |delivery| {
        (delivery.format, delivery.dither) = (WavFormat::S16, true)
    })[0];
    let steps = WavReader::new(Cursor::new(&file.bytes))
        .unwrap()
        .into_samples::<i16>();
    let errors: Vec<_> = steps.map(|step| f32::from(step.unwrap()) - 0.25).collect();
    assert!(mean(&errors).abs() < 0.01 && (rms(&errors) - 0.5).abs() < 0.01);
}

#[test]
fn a_ready_sound_has_no_dc_and_still_starts_and_ends_quietly() {
    for kind in SoundKind::ALL {
        for seed in 0..6 {
            let file = &files(&kind.generate(seed), |delivery| {
                (delivery.ready, delivery.rate) = (true, 22_050)
            })[0];
            let samples = samples(file);
            assert!(
                mean(&samples).abs() < 1e-3 && (file.report.dc - mean(&samples)).abs() < 1e-6,
                "{kind:?} {seed}"
            );
            assert!(
                samples[0].abs() < 0.05 && samples[samples.len() - 1].abs() < 0.01,
                "{kind:?} {seed}"
            );
        }
    }
    let centred = samples(
        &files("0.3 + sine(80) * 0.5 >> lasting(2)", |delivery| {
            delivery.remove_dc = true
        })[0],
    );
    assert!((rms(&centred[RATE / 2..RATE]) - 0.125_f64.sqrt()).abs() < 0.002);
}

#[test]
fn what_cannot_be_done_is_named_and_leaves_no_file() {
    let folder = Folder::new();
    for (arguments, status, cause) in [
        ("step --lufs -8", 1, "too brief or too peaky"),
        ("-e 0>>lasting(1) --lufs -20", 1, "silent"),
        ("coin --lufs 16", 1, "from -60 to 0"),
        ("coin --loop 0", 1, "from 0.001"),
        ("coin --stems", 1, "final `mix"),
        ("coin --type ogg", 1, "what its name ends in"),
        ("coin --loop 1 --trim", 2, "--trim"),
    ] {
        let message = folder.render(&arguments.split(' ').collect::<Vec<_>>(), status);
        assert!(message.contains(cause) && folder.files() == 0, "{message}");
    }
    let plot = folder
        .command(&["plot", "blip", "-o", "-"])
        .output()
        .unwrap();
    assert!(plot.stdout.starts_with(b"\x89PNG") && folder.files() == 0);
    assert!(
        folder
            .render(&["-e", "noise() >> db(-6) >> decay(0.1)"], 0)
            .contains("warning: this is a number")
    );
}
