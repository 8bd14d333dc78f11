//! A step and a snapshot of a rhythm play, on a short chart and a long one.

use std::hint::black_box;

use wirework::prelude::*;
use wirework_host::STEP;
use wirework_rhythm::prelude::*;

use crate::charts::{note, rows};
use crate::race::race;

/// Fifty seconds, which is the middle 400 notes.
const STEPS: usize = 6000;

pub fn run() {
    let [short, long] = [1000, 100_000].map(|count| {
        let lanes = Lanes::new(4, Chart::new([], rows(count).iter().map(note)).unwrap()).unwrap();
        let start = Order::watch(Play::new(&lanes), autoplayer(&lanes, Skill::default()));
        let middle = Order::Seek(Time::from_secs(count as f64 / 16.0 - 25.0));
        let mut stage = Runner::new(stage());
        stage.step(STEP, Controls::default().with(start).with(middle));
        stage
    });
    let play = |stage: &Runner<_>| {
        let mut stage = stage.clone();
        (0..STEPS).for_each(|_| _ = black_box(stage.step(STEP, Controls::default())));
    };
    let steps = race([&mut || play(&short), &mut || play(&long)]).map(|nanos| nanos / STEPS as f64);
    let bytes = [&short, &long]
        .map(|stage| allocation_counter::measure(|| drop(stage.clone())).bytes_total);
    println!("| | 1,000 notes | 100,000 notes | Ratio |\n|---|---|---|---|");
    println!(
        "| A step | {:.0} ns | {:.0} ns | {:.2} |",
        steps[0],
        steps[1],
        steps[1] / steps[0]
    );
    println!(
        "| A snapshot | {} bytes | {} bytes | {:.2} |",
        bytes[0],
        bytes[1],
        bytes[1] as f64 / bytes[0] as f64
    );
}
