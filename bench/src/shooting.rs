//! Whether a wire that restarts gets slower with use.

use std::hint::black_box;

use wirework::prelude::*;

use crate::race::race;

const DT: Time = Time::from_rate(120).unwrap();
/// Long enough for the cool-down, so that every press fires.
const STEPS_PER_SHOT: usize = 10;

fn is_shooting() -> Wire![bool => bool] {
    let cool_down = multicast((after(0.05), as_soon_as(|held: &bool| !held)));
    as_soon_as(|held: &bool| *held).rearm_after(cool_down)
}

#[inline(never)]
fn fire(runner: &mut Runner<impl Node<In = bool>>, shots: usize) {
    let steps = (0..shots * STEPS_PER_SHOT).map(|step| step % STEPS_PER_SHOT == 0);
    assert_eq!(
        steps
            .filter_map(|held| runner.step(DT, black_box(held)))
            .count(),
        shots
    );
}

pub fn run() {
    const SHOTS: usize = 1000;
    let [new, worn] = [1, 1_000_000].map(|shots| {
        let mut runner = Runner::new(is_shooting());
        fire(&mut runner, shots);
        runner
    });
    let allocations = allocation_counter::measure(|| fire(&mut worn.clone(), SHOTS)).count_total;
    let times = race([&mut || fire(&mut new.clone(), SHOTS), &mut || {
        fire(&mut worn.clone(), SHOTS)
    }]);
    let [new, worn] = times.map(|time| time / (SHOTS * STEPS_PER_SHOT) as f64);
    println!("| After one shot | After a million | Ratio | Allocations |\n|---|---|---|---|");
    println!(
        "| {new:.2} ns | {worn:.2} ns | {:.2} | {allocations} |",
        worn / new
    );
}
