//! MIDI and sfxr. jsfxr's own renders are compared in the site's tests.

use std::fs;

use wirework::Random;
use wirework_synth::{Patch, import};

use crate::measure::*;

type Track = Vec<(u32, Vec<u8>)>;

/// A file of 480 ticks to a beat, from events at their ticks.
fn midi(tracks: &[Track]) -> Vec<u8> {
    let mut file = [
        &b"MThd\0\0\0\x06\0\x01\0"[..],
        &[tracks.len() as u8, 1, 224],
    ]
    .concat();
    for track in tracks {
        let (mut events, mut bytes, mut last) = (track.clone(), Vec::new(), 0);
        events.sort_by_key(|&(tick, _)| tick);
        for (tick, event) in events {
            let wait = tick - std::mem::replace(&mut last, tick);
            bytes.extend([
                (wait >> 14) as u8 | 128,
                (wait >> 7) as u8 | 128,
                wait as u8 & 127,
            ]);
            bytes.extend(event);
        }
        bytes.extend([0, 255, 47, 0]);
        file.extend([&b"MTrk"[..], &(bytes.len() as u32).to_be_bytes(), &bytes].concat());
    }
    file
}

fn tempo(tick: u32, microseconds: u32) -> (u32, Vec<u8>) {
    (
        tick,
        [&[255, 81, 3], &microseconds.to_be_bytes()[1..]].concat(),
    )
}

/// The time and value of each note, when the piano is swapped for a function that gives one sample.
fn notes(file: &[u8], value: &str) -> Vec<(f64, f32)> {
    let text = import::patch(file).unwrap();
    let text = format!("{}piano_1", &text[..text.rfind("mix([").unwrap()]);
    let patch = Patch::parse(&text)
        .unwrap()
        .set("piano", &format!("|hz, length| {value} >> once()"))
        .unwrap();
    let samples = at(10_000)
        .samples(patch.mono())
        .unwrap()
        .into_iter()
        .enumerate();
    samples
        .filter(|&(_, sample)| sample != 0.0)
        .map(|(at, sample)| (at as f64 / 10_000.0, sample))
        .collect()
}

#[test]
fn every_onset_is_within_a_millisecond_through_changes_of_tempo() {
    let random = &mut Random::new(1);
    let tempos: Vec<_> = (0..40)
        .map(|index| (index * 1111, 300_000 + random.below(900_000) as u32))
        .collect();
    let played: Vec<_> = (0..300)
        .map(|index| {
            (
                index * 150 + random.below(100) as u32,
                20 + random.below(100) as u8,
            )
        })
        .collect();
    let track = played.iter().flat_map(|&(tick, velocity)| {
        [
            (tick, vec![0x90, 69, velocity]),
            (tick + 40, vec![0x90, 69, 0]),
        ]
    });
    let file = midi(&[
        tempos
            .iter()
            .map(|&(tick, each)| tempo(tick, each))
            .collect(),
        track.collect(),
    ]);

    let found = notes(&file, "hz / 440");
    assert_eq!(found.len(), played.len());
    for ((seconds, gain), (tick, velocity)) in found.into_iter().zip(played) {
        let exact: f64 = (0..tick)
            .map(|tick| f64::from(tempos[(tick as usize / 1111).min(39)].1) / 480e6)
            .sum();
        assert!((seconds - exact).abs() < 0.0004, "{seconds} for {exact}");
        assert!((gain - f32::from(velocity) / 127.0 * 100.0 / 127.0).abs() < 0.006);
    }
}

#[test]
fn the_pedal_holds_a_note_until_it_lifts_or_the_key_is_struck_again() {
    let key = |key: u8, tick: u32| {
        [
            (tick, vec![0x90, key, 127]),
            (tick + 240, vec![0x80, key, 0]),
        ]
    };
    let controls = [
        (0, vec![0xb0, 7, 127]),
        (400, vec![0xb0, 64, 127]),
        (2400, vec![0xb0, 64, 0]),
    ];
    let keys = [key(60, 0), key(62, 480), key(64, 960), key(62, 1440)].concat();
    let found = notes(&midi(&[[&controls[..], &keys].concat()]), "length");
    assert_eq!(found, [(0.0, 0.25), (0.5, 1.0), (1.0, 1.5), (1.5, 1.0)]);
}

#[test]
fn what_programs_really_write_is_read() {
    // A swell from nothing, running status across a marker, and padding at the end.
    let swell = vec![
        (0, vec![0xb0, 11, 0]),
        (0, vec![0x90, 60, 127]),
        (0, vec![255, 6, 0]),
        (240, vec![64, 127]),
        (300, vec![0xb0, 11, 127]),
        (300, vec![7, 127]),
        (480, vec![0xb0, 123, 0]),
    ];
    let file = [midi(&[swell]), vec![0; 3]].concat();
    assert_eq!(notes(&file, "1"), [(0.0, 1.0), (0.25, 1.0)]);
}

#[test]
fn tracks_and_drums_are_named_and_a_name_stays_text() {
    let name = b"Lead \"x\";\nuse";
    let lead = vec![
        (0, [&[255, 3, name.len() as u8], &name[..]].concat()),
        (0, vec![0xc0, 80]),
        (0, vec![0x90, 5, 99]),
        (480, vec![0x80, 5, 0]),
    ];
    let drums = vec![
        (0, vec![0x99, 36, 99]),
        (240, vec![0x99, 42, 99]),
        (480, vec![0x99, 38, 99]),
    ];
    let text = import::patch(&midi(&[lead, drums])).unwrap();
    assert!(
        text.contains("mix([lead_x_use_1, hat_2, kick_3, snare_4])") && text.contains("F0^-12"),
        "{text}"
    );
    assert!(Patch::parse(&text).unwrap().warnings().is_empty());
}

#[test]
fn an_sfs_file_has_its_pitch_length_and_level() {
    // Version 102: a sine at half volume, of base frequency 0.3, sustain 0.5 and decay 0.1.
    let file = fs::read("tests/data/import/sine.sfs").unwrap();
    let samples = at(44_100)
        .samples(parsed(&import::patch(&file).unwrap()))
        .unwrap();
    assert!(samples.len().abs_diff(25_000 + 1000) < 5);
    // The period is 100 / (0.3² + 0.001) eighths of a sample.
    let rises = samples[..22_050]
        .windows(2)
        .filter(|pair| pair[0] < 0.0 && pair[1] >= 0.0);
    assert_eq!(rises.count(), 22_050 * 8 / 1098);
    assert!((peak(&samples) - 0.4).abs() < 0.005);
}

#[test]
fn a_damaged_file_gives_a_patch_or_an_error() {
    let random = &mut Random::new(0);
    for entry in fs::read_dir("tests/data/import").unwrap() {
        let whole = fs::read(entry.unwrap().path()).unwrap();
        assert!(import::patch(&whole).is_ok() && import::patch(&whole[..whole.len() - 9]).is_err());
        for _ in 0..100 {
            let mut file = whole.clone();
            file[random.below(whole.len())] = random.bits() as u8;
            if let Ok(text) = import::patch(&file) {
                Patch::parse(&text).unwrap();
            }
        }
    }
    let odd_rate = import::patch(b"MThd\0\0\0\x06\0\0\0\x01\x80\x40").unwrap_err();
    assert!(odd_rate.to_string().contains("128 frames a second"));
    for (file, told) in [
        ("hello", "not a MIDI file"),
        ("{\"a\": 1}", "wave_type"),
        ("{\"wave_type\": 7}", "0 to 3"),
        ("{\"wave_type\": 0, \"p_env_decay\": 1e9}", "env_decay"),
        (&format!("{{\"a\": {}", "[".repeat(9000)), "flat"),
    ] {
        assert!(
            import::patch(file.as_bytes())
                .unwrap_err()
                .to_string()
                .contains(told),
            "{told}"
        );
    }
}
