//! The same game in `wire!` and in `circuit`.

use std::hint::black_box;

use wirework::prelude::*;
use wirework_host::STEP;

use crate::race::race;

const STEPS: usize = 100_000;

fn gun() -> Wire![f32 => f32] {
    when(|push: &f32| *push > 0.0).throttle(0.25)
}

fn shot(at: f32) -> Wire![() => f32] {
    constant(100.0) >> integral(at) >> lasting(1.0)
}

fn notated() -> Wire![f32 => usize] {
    wire!(|dt, push: f32| {
        let at = step!(integral(0.0), push)?;
        let shots = part!(Pool::of(shot));
        shots.extend(step!(gun(), push).map(|_| at));
        shots.step(dt, ());
        let total = state!(0);
        *total += shots.len();
        Some(*total)
    })
}

fn listed() -> Wire![f32 => usize] {
    let parts = (integral(0.0), Pool::of(shot), gun());
    circuit(parts, 0, |(body, shots, gun), total, dt, push: f32| {
        let at = body.step(dt, push)?;
        shots.extend(gun.step(dt, push).map(|_| at));
        shots.step(dt, ());
        *total += shots.len();
        Some(*total)
    })
}

fn play(game: Wire![f32 => usize]) {
    let mut game = Runner::new(game);
    (0..STEPS).for_each(|_| _ = black_box(game.step(STEP, black_box(1.0))));
}

pub fn run() {
    let [notated, listed] =
        race([&mut || play(notated()), &mut || play(listed())]).map(|nanos| nanos / STEPS as f64);
    println!("| | `wire!` | `circuit` | Ratio |\n|---|---|---|---|");
    println!(
        "| A step | {notated:.1} ns | {listed:.1} ns | {:.2} |",
        notated / listed
    );
}
