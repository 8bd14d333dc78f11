//! Asteroids against its time budgets, and its memory over an hour.

use std::hint::black_box;

use demo_asteroids::rules::{FIELD, Scene, Screen, arcade};
use demo_asteroids::scores::Board;
use demo_asteroids::{flight, present};
use wirework::prelude::*;
use wirework_host::{Picture, STEP};

use crate::race::race;

const MINUTE: usize = 60 * 120;
/// So many steps are timed, around the busiest.
const STEPS: usize = 60;

fn shapes(scene: &Scene) -> usize {
    present(scene, &Board::default()).shapes().len()
}

pub fn run() {
    times();
    println!();
    memory();
}

fn times() {
    let played = flight(0)
        .take(20 * MINUTE)
        .enumerate()
        .filter(|(_, (_, scene))| scene.screen == Screen::Playing);
    let (busiest, (_, scene)) = played
        .max_by_key(|(_, (_, scene))| shapes(scene))
        .expect("the pilot plays");
    let keys: Vec<_> = flight(0)
        .take(busiest + STEPS)
        .map(|(keys, _)| keys)
        .collect();
    let (before, during) = keys.split_at(busiest);
    let mut game = Runner::new(arcade().map(|scene| present(&scene, &Board::default())));
    before
        .iter()
        .for_each(|keys| _ = game.step(STEP, keys.clone()));

    let frame = present(&scene, &Board::default());
    let [mut small, mut large] = [1.0, 1.8].map(|scale| Picture::of(&frame, FIELD, scale));
    let [steps, snapshot, small, large] = race([
        &mut || {
            let mut game = game.clone();
            during
                .iter()
                .for_each(|keys| _ = black_box(game.step(STEP, keys.clone())));
        },
        &mut || _ = black_box(game.clone()),
        &mut || small.redraw(&frame),
        &mut || large.redraw(&frame),
    ]);
    println!(
        "The busiest step has {} rocks and {} shapes.\n",
        scene.world.rocks.len(),
        shapes(&scene)
    );
    println!("| Work | Time | Share |\n|---|---|---|");
    let rows = [
        (
            "A step, with its frame and rewind history",
            (steps - snapshot) / STEPS as f64,
            120,
        ),
        ("A snapshot, with ten seconds of history", snapshot, 120),
        ("Drawing at 800 × 600", small, 60),
        ("Drawing at 1440 × 1080", large, 60),
    ];
    for (work, time, rate) in rows {
        println!(
            "| {work} | {:.0} µs | {:.2}% of 1/{rate} s |",
            time / 1e3,
            time * f64::from(rate) / 1e7
        );
    }
}

fn memory() {
    let peak = |minutes: usize| {
        let bytes = allocation_counter::measure(|| flight(0).take(minutes * MINUTE).for_each(drop))
            .bytes_max;
        bytes as f64 / 1e6
    };
    let [early, hour] = [5, 60].map(peak);
    println!("| Peak heap in 5 minutes | In an hour | Ratio |\n|---|---|---|");
    println!("| {early:.1} MB | {hour:.1} MB | {:.2} |", hour / early);
}
