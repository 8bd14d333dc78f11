//! Sound files as other programs write them.

use std::fs;

use wirework_synth::prelude::*;

use crate::measure::*;
use crate::samples::data;

fn read(name: &str) -> Vec<u8> {
    fs::read(data(name)).unwrap()
}

fn mono(bytes: Vec<u8>) -> Vec<f32> {
    let sample = Sample::<f32>::from_bytes(bytes).unwrap();
    at(44_100).samples(play_sample(&sample, 1.0)).unwrap()
}

/// A WAV file at 44.1 kHz, from its format's code and channels, any more of the format, and its data.
fn wave([code, channels]: [u16; 2], more: &[u8], data: &[u8]) -> Vec<u8> {
    let chunk =
        |name: &[u8], body: &[u8]| [name, &(body.len() as u32).to_le_bytes(), body].concat();
    let halves = [code, channels, 44_100, 0, 0, 0, 2 * channels, 16];
    let format = [halves.map(u16::to_le_bytes).as_flattened(), more].concat();
    chunk(
        b"RIFF",
        &[
            &b"WAVE"[..],
            &chunk(b"fmt ", &format),
            &chunk(b"data", data),
        ]
        .concat(),
    )
}

#[test]
#[cfg(feature = "all-formats")]
fn each_further_format_gives_the_whole_tone() {
    // MP2 and AAC do not say how many frames their encoder put first.
    for (name, delay, tolerance) in [
        ("tone.aiff", 0, 2e-4),
        ("tone.caf", 0, 2e-4),
        ("tone-ima.wav", 0, 0.03),
        ("tone-ms.wav", 0, 0.03),
        ("tone.opus", 0, 0.05),
        ("tone.webm", 0, 0.05),
        ("tone.mp2", 481, 0.05),
        ("tone.m4a", 1024, 0.05),
    ] {
        let played = mono(read(name));
        assert!(played.len() >= 8820, "{name}: {}", played.len());
        // A lossy format blurs the tone's sudden end.
        let tone = |index| crate::samples::tone(index as f64 / 44_100.0);
        assert_close(&played[delay..][..8000], tone, tolerance);
    }
}

#[test]
fn a_wav_is_read_whatever_its_sizes_say() {
    let (clean, tone) = (mono(read("tone.wav")), read("tone.wav"));
    let with = |at: usize, size: u32| [&tone[..at], &size.to_le_bytes(), &tone[at + 4..]].concat();
    for bytes in [
        with(4, 0),
        with(4, 500),
        with(40, 0),
        with(40, 0x7fff_ffff),
        wave([1, 1], &[7; 6], &tone[44..]),
    ] {
        assert!(mono(bytes) == clean);
    }
    assert!(mono(wave([0x55, 1], &[0; 14], &read("tone.mp3"))) == mono(read("tone.mp3")));
}

#[test]
fn tags_at_the_end_are_not_sound() {
    let id3 = [&b"TAG"[..], &[b' '; 125]].concat();
    // Its picture looks like frames of another rate.
    let picture = [0xff, 0xf3, 0x48, 0x00].repeat(500);
    let footer = [2000, picture.len() as u32 + 32, 1, 0, 0, 0].map(u32::to_le_bytes);
    let ape = [&picture, &b"APETAGEX"[..], footer.as_flattened()].concat();
    for name in ["tone.flac", "tone.mp3", "bare.mp3"] {
        for tags in [id3.clone(), ape.clone(), [&*ape, &id3].concat()] {
            assert!(
                mono([read(name), tags].concat()) == mono(read(name)),
                "{name}"
            );
        }
    }
}

#[test]
fn an_mp3_plays_on_past_the_length_in_its_header() {
    let (tone, alone) = (read("tone.mp3"), mono(read("tone.mp3")));
    let count = tone.windows(4).position(|bytes| bytes == b"Info").unwrap() + 8;
    for frames in [0_u32, 3] {
        let played = mono([&tone[..count], &frames.to_be_bytes(), &tone[count + 4..]].concat());
        // The edit spoils the header's checksum, so the encoder's delay is no longer known.
        assert!(played[1105..][..8820] == alone);
    }
    // The second file keeps its encoder's delay, of 1,105 frames.
    let first_len = (8820_usize + 1105).next_multiple_of(1152);
    for second in ["tone.mp3", "tone-stereo.mp3"] {
        let played = mono([read("tone.mp3"), read(second)].concat());
        let tone = |index| crate::samples::tone(index as f64 / 44_100.0);
        assert_close(&played[first_len..][..8000], tone, 0.06);
    }
}

#[test]
fn surround_is_mixed_down_and_no_channel_is_lost() {
    // Each of the first six frames has one channel at a half: L, R, C, LFE, Ls, Rs.
    let samples = (0..60).map(|at| if at / 6 == at % 6 { 16_384_i16 } else { 0 });
    let data: Vec<_> = samples.flat_map(i16::to_le_bytes).collect();
    let sample = Sample::<Stereo>::from_bytes(wave([1, 6], &[], &data)).unwrap();
    let played = at(44_100).samples(play_sample(&sample, 1.0)).unwrap();
    let down = 0.5_f64.sqrt();
    let level = 0.5 / (1.0 + down + 0.5 + down);
    let (left, right): (Vec<_>, Vec<_>) = played[..6]
        .iter()
        .map(|frame| (frame.left, frame.right))
        .unzip();
    assert_close(
        &left,
        |at| level * [1.0, 0.0, down, 0.5, down, 0.0][at],
        1e-6,
    );
    assert_close(
        &right,
        |at| level * [0.0, 1.0, down, 0.5, 0.0, down][at],
        1e-6,
    );
}
