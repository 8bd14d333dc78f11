use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use wirework::prelude::*;
use wirework::replay::{Digest, Playback, Recorder, Replay, ReplayError};

const DT: Time = Time::from_rate(120).unwrap();

fn game() -> Wire![f64 => f64] {
    chance(0.5) >> integral(0.0)
}

fn record(steps: u32) -> (Replay<f64>, Vec<Option<f64>>) {
    let (mut runner, mut recorder) = (Runner::seeded(game(), 9), Recorder::new("test 1", 9, DT));
    let outputs = (0..steps)
        .map(|step| f64::from(step / 50 + 1))
        .map(|input| {
            let output = runner.step(DT, input);
            recorder.record(&input, output.as_ref());
            output
        });
    let outputs = outputs.collect();
    (recorder.finish(), outputs)
}

#[test]
fn a_saved_replay_plays_the_same_game() {
    for steps in [0, 1, 120, 1000] {
        let (replay, outputs) = record(steps);
        let loaded = Replay::from_bytes("test 1", &replay.to_bytes()).unwrap();
        assert_eq!(
            Playback::new(&loaded, game()).collect::<Result<Vec<_>, _>>(),
            Ok(outputs)
        );
    }
}

#[test]
fn a_mismatch_names_the_first_steps_that_differ() {
    let (replay, _) = record(1000);
    for (from, steps) in [(0, 1..=120), (400, 361..=480), (970, 961..=1000)] {
        let drifting = game() + (after_steps(from) >> constant(1e-9)).or(constant(0.0));
        let mut playback = Playback::new(&replay, drifting);
        for _ in 0..2 {
            assert_eq!(
                playback.seek(1000),
                Err(ReplayError::Mismatch(steps.clone()))
            );
        }
    }
}

#[test]
fn seeking_starts_from_a_snapshot() {
    let ((replay, outputs), stepped) = (record(20_000), Arc::new(AtomicU64::new(0)));
    let count = on(|input: &f64| {
        stepped.fetch_add(1, Relaxed);
        *input
    });
    let mut playback = Playback::new(&replay, count >> game());
    playback.seek(u64::MAX).unwrap();
    assert_eq!(
        (playback.position(), stepped.swap(0, Relaxed)),
        (20_000, 20_000)
    );
    for position in [12_345, 0, 19_999, 313, 314] {
        playback.seek(position).unwrap();
        assert!(stepped.swap(0, Relaxed) <= 20_000 / 64 + 2);
        assert_eq!(playback.next(), Some(Ok(outputs[position as usize])));
    }
}

#[test]
fn every_cut_and_every_changed_byte_is_refused() {
    let bytes = record(300).0.to_bytes();
    let read = |bytes: &[u8]| Replay::<f64>::from_bytes("test 1", bytes).unwrap_err();
    for at in 1..bytes.len() {
        assert_eq!(read(&bytes[..at]), ReplayError::Cut);
        let mut changed = bytes.clone();
        changed[at] ^= 2;
        match (at, read(&changed)) {
            (..16, ReplayError::NotAReplay)
            | (16..20, ReplayError::Newer(_))
            | (20..28, ReplayError::Cut) => {}
            (20.., ReplayError::Altered) => {}
            other => panic!("{other:?}"),
        }
    }
    assert_eq!(read(&[&bytes[..], b"\n"].concat()), ReplayError::Altered);
    assert!(matches!(
        Replay::<f64>::from_bytes("test 2", &bytes),
        Err(ReplayError::OtherRules { .. })
    ));
}

/// `()` is no bytes in postcard, and this is XXH3's published hash of no bytes.
#[test]
fn the_digest_is_xxh3_and_sees_every_byte_of_a_long_value() {
    let of = |bytes: &[u8]| {
        let mut digest = Digest::default();
        digest.add(&bytes);
        digest
    };
    let mut empty = Digest::default();
    empty.add(&());
    assert_eq!(empty.to_string(), "2d06800538d394c2");
    for at in 0..2100 {
        let mut bytes = [0; 2100];
        bytes[at] = 1;
        assert_ne!(of(&bytes), of(&[0; 2100]));
    }
}

#[test]
fn inputs_that_are_equal_but_not_the_same_are_both_kept() {
    let mut recorder = Recorder::new("test 1", 0, DT);
    [0.0, -0.0_f64]
        .iter()
        .for_each(|input| recorder.record(input, Some(input)));
    assert_eq!(
        Playback::new(&recorder.finish(), identity()).seek(2),
        Ok(())
    );
}
