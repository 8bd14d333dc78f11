//! Replays to send.

use demo_asteroids::rules::{Keys, RULES, arcade};
use demo_platformer::{assets, read_level, recordings, route};
use wirework::prelude::*;
use wirework::replay::{Recorder, Replay};
use wirework_host::STEP;
use wirework_rhythm::Recording;
use wirework_rhythm::prelude::*;

/// Ten taps, one each half second from second 3. Each that is hit is a tenth of a million.
pub const DRILL: &str = r#"
title = "Drill <b>&"
bpm = 120
offset = 3
[[charts]]
difficulty = "Easy"
lanes = 4
notes = [
    { beat = 0, lane = 0 }, { beat = 1, lane = 0 }, { beat = 2, lane = 0 }, { beat = 3, lane = 0 },
    { beat = 4, lane = 0 }, { beat = 5, lane = 0 }, { beat = 6, lane = 0 }, { beat = 7, lane = 0 },
    { beat = 8, lane = 0 }, { beat = 9, lane = 0 },
]
"#;

pub fn mode_of(song: &str) -> Mode {
    Song::parse("song.toml", song)
        .unwrap()
        .charts
        .remove(0)
        .mode
}

pub fn drill_board() -> String {
    demo_rhythm::board_of(&mode_of(DRILL))
}

/// Presses that hit its first so many notes. `late`, in microseconds, tells one run from another.
pub fn presses(hits: u32, late: u32) -> Vec<Press> {
    let press = |note: u32, after: f64, down| Press {
        time: Time::from_secs(3.0 + f64::from(note) / 2.0 + f64::from(late) * 1e-6 + after),
        button: 0,
        down,
    };
    let taps = (0..hits).map(|note| [press(note, 0.0, true), press(note, 0.05, false)]);
    taps.flatten().collect()
}

pub fn recording(song: &str, presses: Vec<Press>) -> Recording {
    let Mode::Lanes(lanes) = mode_of(song) else {
        unreachable!()
    };
    Recording::new(&lanes, presses)
}

/// A fair play of the drill.
pub fn drill(hits: u32, late: u32) -> Vec<u8> {
    let recording = recording(DRILL, presses(hits, late));
    recording.with_aids([]).to_json().into()
}

/// Asteroids' pilot's keys.
pub fn flown(seed: u64, seconds: usize) -> Vec<Keys> {
    let flight = demo_asteroids::flight(seed).take(120 * seconds);
    flight.map(|(keys, _)| keys).collect()
}

/// The replay, which says nothing of aids, and its last score.
pub fn asteroids(seed: u64, dt: Time, keys: &[Keys]) -> (Replay<Keys>, u32) {
    let mut game = Runner::seeded(arcade(), seed);
    let (mut recorder, mut score) = (Recorder::new(RULES, seed, dt), 0);
    for keys in keys {
        let scene = game.step(dt, keys.clone()).unwrap();
        recorder.record(keys, Some(&scene));
        score = scene.world.tally.score;
    }
    (recorder.finish(), score)
}

/// So many steps of Wick's first route, and the step that finished the level if one did.
pub fn wick(steps: usize) -> (Vec<u8>, Option<usize>) {
    let level = read_level(&assets(), 1).unwrap();
    let mut game = Runner::new(demo_platformer::rules::play(level.clone(), level.start));
    let (mut recorder, mut end) = (Recorder::new(&recordings::rules(1), 0, STEP), None);
    for (step, keys) in (1..=steps).zip(route::keys(1)) {
        let world = game.step(STEP, keys.clone()).unwrap();
        recorder.record(&keys, Some(&world));
        end = end.or(world.finished.then_some(step));
    }
    (recorder.finish().with_aids([]).to_bytes(), end)
}
